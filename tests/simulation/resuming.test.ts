import { describe, expect, test } from 'vitest';
import { journalFile } from '../../shared/store/journal';
import { adapter } from './lan';
import type { Person } from './person';
import { agreed, FIVE, game, play, Scene, seconds, timed } from './scene';

const CLAIM = { kind: 'claim' } as const;
const SIDES = ['host', 'guest'] as const;
const VICTIMS = [['host'], ['guest'], ['host', 'guest']] as const;

async function begun(settings = timed(5)) {
  const table = await game(settings);
  await play('h8 h9', table.host, table.guest);
  return table;
}

const resume = (person: Person): Promise<void> => person.do('resume', person.state.unfinished[0].id);

describe('a crash', () => {
  test.each(VICTIMS.map((victims) => [victims]))('of %j keeps position, chat, score and clocks', async (victims) => {
    const table = await game(timed(5));
    const { scene, time, host, guest } = table;
    await host.say('one');
    await play(FIVE, host, guest);
    await host.offer('rematch');
    await guest.offer('rematch', 'accept');
    await guest.say('two');
    await time.pass(20_000);
    await guest.move('h8');
    await time.pass(30_500);
    const before = agreed(host);
    for (const who of victims) table[who].machine.kill();
    await time.pass(100_000);
    for (const who of victims) await table[who].start();
    await scene.together(host, guest);
    for (const person of [host, guest]) {
      expect([agreed(person), person.chat]).toEqual([before, ['one', 'two']]);
      expect(seconds(person)).toEqual([expect.closeTo(270, -0.5), 280]);
    }
  });

  test('at any step of the handshake still ends in one game', async () => {
    for (const victims of VICTIMS) {
      for (let fuse = 1; fuse <= 20; fuse++) {
        const scene = new Scene(fuse);
        const people = { host: await scene.person('Hana'), guest: await scene.person('Gus') };
        const { host, guest } = people;
        for (const who of victims) people[who].machine.fuse = fuse;
        for (let round = 0; round < 60; round++) {
          for (const person of [host, guest]) if (!person.machine.alive) await person.start();
          if (!guest.state.session) await guest.call('invite', { address: host.address });
          const [invitation] = host.state.invitations;
          if (invitation) await host.call('answer', { id: invitation.id, accept: true });
          await scene.time.pass(100);
          if (round === 20) for (const { machine } of [host, guest]) machine.fuse = Infinity;
        }
        await scene.together(host, guest);
        await play('h8 h9', host, guest);
        expect(agreed(guest)).toEqual(agreed(host));
      }
    }
  });

  test('at any step of a rematch keeps the score, and never brings the old game back', async () => {
    for (const victims of VICTIMS) {
      for (let fuse = 1; fuse <= 12; fuse++) {
        const table = await begun();
        const { scene, time, host, guest } = table;
        await guest.do('act', { kind: 'resign' });
        await guest.offer('rematch');
        for (const who of victims) table[who].machine.fuse = fuse;
        await host.offer('rematch', 'accept');
        for (const who of victims) await table[who].start();
        await time.pass(2000);
        await scene.together(host, guest);
        if (host.table.offer) await host.offer('rematch', 'accept');
        await play('a1 a2', host, guest);
        await guest.do('leave', 'leave');
        await host.do('leave', 'leave');
        for (const person of [host, guest]) expect((await person.start()).state.session).toBeNull();
        expect([...(await host.results()), ...(await guest.results())]).toEqual(['won', 'won', 'lost', 'lost']);
      }
    }
  });

  test('a guest who missed the end of a game hears it before the next', async () => {
    const { scene, host, guest } = await begun();
    await guest.ask('act', { kind: 'offer', offer: 'rematch' });
    guest.machine.kill();
    await host.do('act', { kind: 'resign' });
    await host.say('well played');
    await host.offer('rematch', 'accept');
    await host.start();
    await guest.start();
    await scene.together(host, guest);
    expect([guest.table.header.number, guest.chat, await guest.results()]).toEqual([2, ['well played'], ['won']]);
  });

  test.each(SIDES)('with the %s’s journal cut anywhere, both go on from the host’s record', async (who) => {
    for (let share = 0; share < 1; share += 1 / 16) {
      const table = await begun();
      const { scene, host, guest } = table;
      await guest.say('你好');
      await play('a1 a2', host, guest);
      const { disk } = table[who].machine;
      const file = journalFile(host.table.id);
      const content = Buffer.from(disk.read(file) ?? '');
      const opening = content.indexOf('\n');
      disk.cut(file, opening + Math.floor(share * (content.length - opening)));
      await table[who].start();
      await scene.time.pass(2000);
      await scene.together(host, guest);
      expect(agreed(guest)).toEqual(agreed(host));
      expect(guest.moves).toEqual(['h8', 'h9', 'a1', 'a2'].slice(0, who === 'guest' ? 4 : host.moves.length));
      expect(guest.notices).toEqual(host.moves.length < 4 ? ['record-differs'] : []);
    }
  });

  test.each(SIDES)('a full disk at the %s is reported, play goes on, and the record is made good', async (who) => {
    const table = await begun();
    const { host, guest } = table;
    table[who].machine.disk.failure = 'ENOSPC';
    await play('a1 a2', host, guest);
    expect(table[who].notices).toEqual(['unsaved']);
    table[who].machine.disk.failure = null;
    await host.move('a3');
    expect((await table[who].start()).moves).toHaveLength(5);
  });

  test.each(SIDES)('a game that ends on the %s’s full disk is saved once there is room', async (who) => {
    const table = await game();
    const { time, host, guest } = table;
    table[who].machine.disk.failure = 'ENOSPC';
    await play(FIVE, host, guest);
    const { id } = host.table;
    await host.offer('rematch');
    await guest.offer('rematch', 'accept');
    expect((await table[who].ask('openGame', id)).steps).toHaveLength(9);
    table[who].machine.disk.failure = null;
    await time.pass(3000);
    await table[who].start();
    expect([(await table[who].ask('openGame', id)).steps.length, await table[who].results()]).toEqual([
      9,
      [who === 'host' ? 'won' : 'lost'],
    ]);
  });

  test('a game adjourned on a full disk is saved on quitting, if there is room by then', async () => {
    const { host, guest } = await game();
    host.machine.disk.failure = 'ENOSPC';
    await play('h8 h9', host, guest);
    await host.do('leave', 'adjourn');
    host.machine.disk.failure = null;
    await host.quit('adjourn');
    expect((await host.start()).state.unfinished).toMatchObject([{ moves: 2 }]);
  });

  test('an app that stops on a full disk leaves no timer to keep it alive', async () => {
    const { time, host, guest } = await begun();
    for (const { machine } of [host, guest]) machine.disk.failure = 'ENOSPC';
    await play('a1 a2', host, guest);
    await time.finish(Promise.all([host.app.stop('leave'), guest.app.stop('adjourn')]));
    await time.pass(10_000);
    expect(time.waiting).toBe(0);
  });

  test('closes a game with the classic program, which cannot be resumed', async () => {
    const ann = await new Scene().person('Ann');
    await ann.do('playClassic', { address: '192.168.1.99', wish: 'first' });
    await ann.move('h8');
    await ann.start();
    expect([ann.app.context.archive.current, await ann.results()]).toEqual([[], ['unfinished']]);
  });
});

describe('out of touch', () => {
  test('shows as reconnecting within 5 s, stops the clocks, and a waiting move then lands', async () => {
    const { scene, time, host, guest } = await begun();
    await host.move('a1');
    guest.host.plugged = false;
    await time.pass(5000);
    expect([host.link, guest.link]).toEqual(['reconnecting', 'reconnecting']);
    await guest.move('a2');
    expect([guest.state.session?.pending, guest.moves.length]).toEqual(['a2', 3]);
    expect(await guest.refusal('act', { kind: 'resign' })).toBe('not-connected');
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
    expect(table[who].state).toMatchObject({ session: null, unfinished: [{ moves: 2, knocking: true }] });
    await resume(table[who]);
    await scene.together(host, guest);
    expect([agreed(guest), seconds(guest)]).toEqual([agreed(host), [300, 300]]);
  });

  test.each(SIDES)('when both have adjourned, the %s cannot claim by coming back first', async (who) => {
    const table = await begun();
    const { scene, time, host, guest } = table;
    const [first, second] = who === 'host' ? [host, guest] : [guest, host];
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
    expect(first.table.outcome).toEqual({ winner: first.table.seat, reason: 'claim' });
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
    const { id } = (guest.app.seating.session as unknown as { link: { id: string } }).link;
    scene.tap = (datagram) => (tap(datagram)?.text.includes(id) ? null : datagram);
    await host.move('a1');
    await guest.do('leave', 'adjourn');
    await resume(guest);
    for (const datagram of sent.filter(({ text }) => text.includes('Put'))) guest.host.receive(datagram);
    await guest.move('a2');
    await guest.start();
    expect([guest.moves.length, guest.notices]).toEqual([4, []]);
  });

  test.each([
    [['host'], { winner: 0, reason: 'claim' }],
    [['guest'], { winner: 1, reason: 'claim' }],
    [['host', 'guest'], { winner: null, reason: 'claims' }],
  ] as const)('claims by %j, allowed after 60 s, end alike on both sides', async (claimants, outcome) => {
    const table = await begun();
    const { scene, time, host, guest } = table;
    guest.host.plugged = false;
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
    expect(host.table.outcome).toEqual({ winner: 1, reason: 'claim' });
  });

  test.each([
    [{ kind: 'move', text: 'e1' }, 'won', 'lost'],
    [CLAIM, 'drawn', 'drawn'],
  ] as const)('a guest who claimed and went home learns of the host’s %j', async (act, ...results) => {
    const { time, host, guest } = await game();
    await play(FIVE.slice(0, -3), host, guest);
    guest.host.plugged = false;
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

  test('a game that is left and deleted at once stays deleted', async () => {
    const { time, guest } = await begun();
    const { id } = guest.table;
    guest.host.plugged = false;
    await guest.do('leave', 'leave');
    await guest.do('deleteGame', id);
    guest.host.plugged = true;
    await time.pass(6000);
    expect([await guest.results(), guest.machine.disk.read(journalFile(id)), guest.notices]).toEqual([[], null, []]);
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
    guest.app.context.archive.open(id)?.note({ secret: '0'.repeat(32) });
    await resume(guest);
    await time.pass(1000);
    expect([guest.fault, host.link]).toEqual(['unknown-game', 'reconnecting']);
  });

  test.each(SIDES.flatMap((who) => [[who, 1] as const, [who, 2] as const]))(
    'if the %s deletes game %i, the other is told, and keeps theirs',
    async (who, number) => {
      const table = await game();
      const { time, host, guest } = table;
      const other = table[who === 'host' ? 'guest' : 'host'];
      if (number === 2) for (const player of [host, guest]) await player.offer('rematch');
      await play('h8 h9', host, guest);
      const { id } = other.table;
      await table[who].do('leave', 'adjourn');
      await table[who].do('deleteGame', id);
      await time.pass(3000);
      expect([other.fault, other.moves.length, other.table.over]).toEqual(['unknown-game', 2, false]);
      expect(table[who].machine.disk.read(journalFile(id))).toBeNull();
    },
  );
});
