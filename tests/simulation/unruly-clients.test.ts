import { describe, expect, test } from 'vitest';
import { caller, stranger, WATCH, weigh } from './caller';
import { Club, place } from './club';

const open = (...config: Parameters<Club['open']>): Promise<Club> => new Club().open(...config);

describe('unruly clients', () => {
  const weight = (club: Club): number => weigh(club.running.hall, [club.machine.world, club.machine.hallDisk]);

  test('an unanswered greeting leaves no state, and draws no larger reply', async () => {
    const club = await open();
    await club.time.pass(1000);
    const before = [weight(club), club.time.waiting];
    const stranger = club.host().raw();
    for (let count = 0; count < 500; count++) {
      const id = count.toString(16).padStart(16, '0');
      const greeting = [
        `Hello|${id}|2|${id}|${'A'.repeat(43)}=`,
        `Hello|${id}|9|${id}`,
        `Ping|${id}|0`,
        `Seq|${id}|1|`,
      ][count % 4];
      stranger.send(greeting, club.address);
      await club.time.pass(4);
      expect(stranger.heard.splice(0).map(({ length }) => length <= greeting.length)).toEqual([true]);
    }
    await club.time.pass(500);
    expect([weight(club), club.time.waiting]).toEqual(before);
  });

  test('a flooding client is put out, delays nobody, and leaves nothing behind', async () => {
    const club = await open();
    const [ann, bob] = await club.pair();
    const { link, heard } = await caller(club, 'Eve');
    for (let round = 0; round < 30; round++) {
      for (let count = 0; count < 10; count++) link.send(count % 2 ? WATCH : ['Say', 'x'.repeat(400)]);
      await club.time.pass(10);
    }
    await ann.ask('act', { kind: 'move', text: 'h8' });
    await club.time.pass(3);
    expect([bob.moves, club.users, bob.state.session?.watchers]).toEqual([['h8'], ['Ann', 'Bob'], []]);
    expect(heard.find(([verb]) => verb === 'Deny')?.[1]).toBe('flooding');
  });

  test('a player who comes in over and over is put out before the journal grows much', async () => {
    const club = await open();
    const [ann, bob] = await club.pair();
    for (let count = 0; count < 100; count++) {
      bob.app.sessions.current.connection.redial();
      await club.time.pass(10);
    }
    expect(bob.fault).toBe('flooding');
    expect(ann.app.sessions.current.client.table?.eventCount).toBeLessThan(70);
  });

  test('sitting down and getting up leaves nothing behind', async () => {
    const club = await open();
    const links = [(await caller(club, 'Eve')).link, (await caller(club, 'Mal')).link];
    for (let count = 0; count < 20; count++) {
      for (const link of links) link.send(['Go', JSON.stringify(place('any'))]);
      await club.time.pass(50);
      links[0].send(['Stand']);
      await club.time.pass(50);
      links[1].send(['Talk', 'gone already?', '', '0']);
    }
    await club.time.pass(3000);
    expect([club.log.at(-1), club.machine.hallDisk.list('games')]).toEqual([expect.stringContaining('gone'), []]);
  });

  test('a spectator who acknowledges nothing costs no more as the game goes on, and then catches up', async () => {
    const club = await open();
    const [ann, bob] = await club.pair();
    const cy = await club.enter('Cy', { wanted: place('watch') });
    const { peer } = club.running.hall.roster.users[2];
    const backlog = (): number => weigh(peer.channel, [club.machine.world, peer.channel.owner]);
    club.drop(({ from, text }) => from.host === cy.host.ip && text.startsWith('Ack'));
    const chatter = async (): Promise<void> => {
      for (let line = 0; line < 50; line++) {
        await (line % 2 ? ann : bob).say(`${line}`);
        await club.time.pass(500);
      }
    };
    await chatter();
    const before = backlog();
    await chatter();
    expect([backlog() - before < 10, bob.chat.length]).toEqual([true, 100]);
    club.drop(() => false);
    await club.time.pass(2000);
    expect(cy.chat).toEqual(bob.chat);
  });

  test('links that greet and then say nothing are bounded, keep nobody out, and are forgotten', async () => {
    const club = await open();
    await club.time.pass(1000);
    const greet = async (): Promise<number> => {
      const { endpoint, machine } = await stranger(club);
      for (let count = 0; count < 1020; count++) endpoint.dial(() => [club.address]);
      await club.time.pass(2200);
      machine.kill();
      await club.time.pass(5100);
      return weight(club);
    };
    const [idle, full] = [weight(club), await greet()];
    expect(await greet()).toBeLessThan(full + 10);
    const ann = await club.enter('Ann');
    expect(ann.link).toBe('connected');
    await ann.quit('leave');
    await club.time.pass(62_000);
    expect(weight(club)).toBeLessThan(idle + 20);
  });
});
