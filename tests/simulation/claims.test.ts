import { describe, expect, test } from 'vitest';
import { agreed, begun, FIVE, game, handOver, play, resume, SIDES } from './scene';

const CLAIM = { kind: 'claim' } as const;

describe('ending a game out of touch', () => {
  test.each(SIDES)('when both have adjourned, the %s cannot claim by coming back first', async (who) => {
    const table = await begun();
    const { scene, time, host, guest } = table;
    const [first, second] = who === 'host' ? [host, guest] : [guest, host];
    await handOver(first);
    for (const player of [host, guest]) await player.do('leave', 'adjourn');
    await time.pass(1000);
    await resume(first);
    await time.pass(61_000);
    expect(first.app.state().session?.claimInMs).toBeUndefined();
    expect(await first.refusal('act', CLAIM)).toBe('no-claim');

    await resume(second);
    await scene.together(host, guest);
    second.host.plugged = false;
    await time.pass(65_000);
    await first.do('act', CLAIM);
    expect(first.table.outcome).toEqual({ winners: [first.table.seat], reason: 'claim' });
  });

  test.each([
    [['host'], { winners: [0], reason: 'claim' }],
    [['guest'], { winners: [1], reason: 'claim' }],
    [['host', 'guest'], { winners: [], reason: 'claims' }],
  ] as const)('claims by %j, allowed after 60 s, end alike on both sides', async (claimants, outcome) => {
    const table = await begun();
    const { scene, time, host, guest } = table;
    guest.host.plugged = false;
    await handOver(host);
    await time.pass(55_000);
    for (const who of claimants) {
      expect(await table[who].refusal('act', CLAIM)).toBe('no-claim');
      expect(table[who].app.state().session?.claimInMs).toBeCloseTo(5000, -3.5);
    }
    await time.pass(6000);
    for (const who of claimants) await table[who].do('act', CLAIM);
    guest.host.plugged = true;
    await scene.together(host, guest);
    expect([host.table.outcome, guest.table.outcome]).toEqual([outcome, outcome]);
  });

  test('a claim that both have seen cannot be answered with another', async () => {
    const { scene, time, host, guest } = await begun();
    host.host.plugged = false;
    await time.pass(65_000);
    await guest.do('act', CLAIM);
    host.host.plugged = true;
    await scene.together(host, guest);
    guest.host.plugged = false;
    await time.pass(65_000);
    expect(await host.refusal('act', CLAIM)).toBe('game-over');
    expect(host.table.outcome).toEqual({ winners: [1], reason: 'claim' });
  });

  test.each([
    [{ kind: 'move', text: 'e1' }, 'won', 'lost'],
    [CLAIM, 'drawn', 'drawn'],
  ] as const)('a guest who claimed and went home learns of the host’s %j', async (act, ...results) => {
    const { time, host, guest } = await game();
    await play(FIVE.slice(0, -3), host, guest);
    guest.host.plugged = false;
    if (act === CLAIM) await handOver(host);
    await time.pass(65_000);
    await host.do('act', act);
    await guest.do('act', CLAIM);
    await guest.do('leave', 'leave');
    await time.pass(6000);
    guest.host.plugged = true;
    await time.pass(5000);
    await guest.start();
    expect([...(await host.results()), ...(await guest.results())]).toEqual(results);
  });

  test('a claim against a host who adjourned reaches them at Home', async () => {
    const { time, host, guest } = await begun();
    await host.do('leave', 'adjourn');
    await time.pass(61_000);
    await guest.do('act', CLAIM);
    await time.pass(1000);
    expect([await host.results(), await guest.results(), host.state.unfinished]).toEqual([['lost'], ['won'], []]);
  });

  test('a claim against a host whose own clock slept too ends alike on both sides', async () => {
    const { scene, time, host, guest } = await begun();
    host.machine.sleep(70_000, false);
    await time.pass(65_000);
    await guest.do('act', CLAIM);
    await time.pass(8000);
    await scene.together(host, guest);
    expect(agreed(guest)).toEqual(agreed(host));
  });

  test.each(SIDES)('the %s leaves unheard, and the other learns it when they next meet', async (who) => {
    const table = await begun();
    const other = table[who === 'host' ? 'guest' : 'host'];
    table[who].host.plugged = false;
    await table[who].quit('leave');
    table[who].host.plugged = true;
    await table[who].start();
    await table.time.until(() => other.link === 'closed');
    expect([await table[who].results(), await other.results()]).toEqual([['lost'], ['won']]);
  });
});
