import { describe, expect, test } from 'vitest';
import { adapter } from './lan';
import { agreed, begun, game, resume, SIDES, seconds, timed } from './scene';

describe('out of touch', () => {
  test('shows as reconnecting within 5 s, stops the clocks, and a waiting move then lands', async () => {
    const { scene, time, host, guest } = await begun();
    await host.move('a1');
    guest.host.plugged = false;
    await time.pass(5000);
    expect([host.link, guest.link]).toEqual(['reconnecting', 'reconnecting']);
    await guest.move('a2');
    expect([guest.state.session?.pending, guest.moves.length]).toEqual(['a2', 3]);
    await time.pass(100_000);
    guest.host.plugged = true;
    await scene.together(host, guest);
    expect([host.moves.at(-1), guest.state.session?.pending, seconds(guest)]).toEqual(['a2', null, [300, 300]]);
  });

  test('both may change address at once, though a stranger now has the host’s', async () => {
    const { scene, host, guest } = await begun();
    await scene.person('Cy', {}, scene.host([adapter(host.host.ip)]));
    host.host.adapters = [adapter('192.168.1.77')];
    guest.host.adapters = [adapter('192.168.1.78')];
    await scene.time.pass(10_000);
    await scene.together(host, guest);
    await host.move('a1');
    expect(guest.moves).toHaveLength(3);
  });

  test.each(SIDES)('the %s adjourns, is called back, and resumes from Home', async (who) => {
    const table = await begun();
    const { scene, time, host, guest } = table;
    await table[who].quit('adjourn');
    await time.pass(20_000);
    await table[who].start();
    await time.pass(3000);
    expect(table[who].state).toMatchObject({ session: null, unfinished: [{ moves: 2, awaited: true }] });
    await resume(table[who]);
    await scene.together(host, guest);
    expect([agreed(guest), seconds(guest)]).toEqual([agreed(host), [300, 300]]);
  });

  test('a guest who adjourns just as a restart is agreed can resume the new game', async () => {
    const { scene, host, guest } = await begun();
    await guest.offer('rematch');
    await host.ask('act', { kind: 'accept', offer: 'rematch' });
    await guest.do('leave', 'adjourn');
    await resume(guest);
    await scene.together(host, guest);
    expect(guest.table).toMatchObject({ header: { number: 2 }, over: false });
  });

  test('what arrives late on an abandoned link is not recorded twice', async () => {
    const { scene, host, guest } = await begun();
    const sent = scene.record();
    const { tap } = scene;
    const { id } = guest.app.sessions.current.connection.link;
    scene.tap = (datagram) => (tap(datagram)?.text.includes(id) ? null : datagram);
    await host.move('a1');
    await guest.do('leave', 'adjourn');
    await resume(guest);
    for (const datagram of sent.filter(({ text }) => text.includes('Put'))) guest.host.receive(datagram);
    await guest.move('a2');
    await guest.start();
    expect([guest.moves.length, guest.notices]).toEqual([4, []]);
  });

  test.each([500, 2000, 3400])('being cut off with %i ms left does not lose on time', async (leftMs) => {
    const { scene, time, host, guest } = await game(timed(1));
    await host.move('h8');
    await time.pass(60_000 - leftMs);
    guest.host.plugged = false;
    await guest.move('h9');
    await time.pass(10_000);
    guest.host.plugged = true;
    await scene.together(host, guest);
    expect([host.table.outcome, host.moves]).toEqual([null, ['h8', 'h9']]);
  });

  test.each([
    { kind: 'talk', text: 'still there?' },
    { kind: 'offer', offer: 'draw' },
  ] as const)('nor does it if the other sends %j meanwhile', async (act) => {
    const { scene, time, host, guest } = await game(timed(1));
    await host.move('h8');
    await time.pass(58_000);
    guest.host.plugged = false;
    await time.pass(2100);
    await host.do('act', act);
    await time.pass(8000);
    guest.host.plugged = true;
    await scene.together(host, guest);
    expect([host.table.outcome, agreed(guest)]).toEqual([null, agreed(host)]);
  });

  test('a guest who left unheard, and invites again, is back in the game that the host still has', async () => {
    const { scene, time, host, guest } = await game();
    await host.move('h8');
    guest.host.plugged = false;
    await guest.quit('leave');
    await guest.start();
    guest.host.plugged = true;
    await guest.do('invite', { address: host.address });
    await time.pass(1000);
    await scene.together(host, guest);
    await guest.move('h9');
    expect([agreed(guest), guest.table.over]).toEqual([agreed(host), false]);
  });

  test('an invitation to another game is not answered with the unfinished one', async () => {
    const { host, guest } = await game();
    await guest.do('leave', 'adjourn');
    await guest.do('prefer', { game: timed(1) });
    await guest.do('invite', { address: host.address });
    expect(guest.fault).toBe('still-playing');
  });

  test('a resumption that is refused in mid-game sets nobody calling', async () => {
    const { scene, time, host } = await begun();
    const sent = scene.record();
    expect(await host.refusal('resume', host.table.id)).toBe('busy-here');
    await time.pass(3000);
    expect(sent.filter(({ text }) => text.startsWith('Hello'))).toEqual([]);
  });

  test('a guest with the wrong secret is not given the seat', async () => {
    const { time, host, guest } = await begun();
    const { id } = guest.table;
    await guest.do('leave', 'adjourn');
    guest.app.archive.open(id)?.update({ secret: '0'.repeat(32) });
    await resume(guest);
    await time.pass(1000);
    expect([guest.fault, host.link]).toEqual(['unknown-game', 'reconnecting']);
  });
});
