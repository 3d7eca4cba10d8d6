import { describe, expect, test } from 'vitest';
import { worthAsking } from '../../shared/features/all';
import { journalFile } from '../../shared/store/journal';
import { agreed, begun, FIVE, game, play, Scene, SIDES, seconds, timed } from './scene';

const VICTIMS = [['host'], ['guest'], ['host', 'guest']] as const;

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

  test('closes a game with the classic program, which cannot be resumed', async () => {
    const ann = await new Scene().person('Ann');
    await ann.do('playClassic', { address: '192.168.1.99', wish: 'first' });
    await ann.move('h8');
    await ann.start();
    expect([ann.app.archive.current, await ann.results()]).toEqual([[], ['unfinished']]);
  });
});

describe('no room to write', () => {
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
});

describe('deleting', () => {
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

test('an app that stops while it asks for a result leaves no timer either', async () => {
  const { time, host, guest } = await begun();
  await time.pass(2000);
  host.machine.kill();
  await time.finish(guest.app.stop('leave'));
  await time.pass(1500);
  expect(time.waiting).toBe(0);
});

test('closing is worth asking about while the disk refuses something, and no longer', async () => {
  const scene = new Scene();
  const ann = await scene.person('Ann');
  ann.machine.disk.failure = 'ENOSPC';
  await ann.do('prefer', { sound: false });
  expect(worthAsking(ann.state)).toBe(true);
  ann.machine.disk.failure = null;
  await scene.time.pass(4000);
  expect(worthAsking(ann.state)).toBe(false);
});
