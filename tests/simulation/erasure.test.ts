import { describe, expect, test } from 'vitest';
import { school } from './school';

describe('removing a member for good', () => {
  /** Zoë was Zed, has played in a room, in two tournaments and on wood, has been talked of, and is in a damaged file. */
  async function known() {
    const club = await school('Zed Bo Cy');
    const [zed, bo] = await club.seat('Zed Bo');
    await club.sit(zed, bo);
    await zed.move('h8');
    await bo.say('well played, zed!');
    await zed.say('thanks');
    await bo.do('act', { kind: 'resign' });
    await club.does('announce', 'Zed is this week’s star');
    const id = await club.id('Zed');
    for (const name of ['Zoë “Z”', 'Zoë']) {
      await club.openTournament(1);
      await club.does('addPlayer', 'Cy');
      await club.does('pairRound');
      await club.does('enterResult', { event: club.view.tournament.number, round: 1, room: 1, result: 'draw' });
      await club.does('renameMember', { member: id, name });
    }
    for (const person of [zed, bo]) await person.do('stand');
    await club.does('setToClass', 'freestyle-1');
    club.files.set('accounts.json.aside', club.files.get('accounts.json').slice(0, -20));
    return { club, zed, bo, id };
  }

  test('takes every name that they had from every file, and changes nobody else’s figures', async () => {
    const { club, zed, bo, id } = await known();
    const others = (await club.table()).filter((row) => row.id !== id);
    await club.does('eraseMember', id);
    await club.time.pass(5000);
    expect([...club.files].filter(([, content]) => /zed|zoë/i.test(content)).map(([name]) => name)).toEqual([]);
    expect(JSON.stringify(club.view)).not.toMatch(/zed|zoë/i);
    const figures = (rows) => rows.map(({ rank: _, ...row }) => row);
    expect(figures(await club.table())).toEqual(figures(others));
    expect([zed.fault, bo.link]).toEqual(['removed', 'connected']);
    await club.restart();
    const { games } = await club.teacher.ask('hallGames', 0);
    expect(games.at(-1)).toMatchObject({ names: [expect.stringMatching(/^Former 前成员/), 'Bo'], moves: 1 });
    expect(club.teacher.notices).toEqual([]);
  });

  test('leaves alone a member who now has their old name, and a move that is spelt like it', async () => {
    const club = await school('h8 Bo');
    const [first, bo] = await club.seat('h8 Bo');
    await club.beat(first, bo);
    const id = await club.id('h8');
    await club.does('renameMember', { member: id, name: 'Old' });
    await club.does('addMembers', 'h8');
    await club.beat((await club.seat('h8'))[0], bo);
    await club.does('eraseMember', id);
    const { games } = await club.teacher.ask('hallGames', 0);
    expect(games.map(({ names: [name], moves }) => [name.slice(0, 6), moves])).toEqual([
      ['h8', 1],
      ['Former', 1],
    ]);
  });

  test('keeps a tournament in which two of their names played', async () => {
    const club = await school('Ann Annie Bo Cy Di Ed');
    await club.onWood('Ann Annie Bo Cy Di Ed', 2);
    await club.merge('Annie', 'Ann');
    const figures = async () =>
      (await club.table()).flatMap(({ name, points, rating }) => (name === 'Ann' ? [] : [[name, points, rating]]));
    const before = await figures();
    await club.does('eraseMember', await club.id('Ann'));
    expect(await figures()).toEqual(before);
    expect([(await club.teacher.ask('openEvent', 1)).history.length, club.teacher.notices]).toEqual([2, []]);
  });

  test('finds a Chinese name between digits and letters, and leaves a puzzle its words', async () => {
    const club = await school('小明 Will');
    const sgf = '(;GM[4]SZ[15]C[Black will win]AB[fh][gh][hh][ih]AW[eh][aa][ca][ea];B[jh])';
    const { set } = await club.does('importPuzzles', { name: 'Easy.sgf', base64: btoa(sgf) });
    await club.does('setToClass', set);
    await club.does('announce', 'gg小明2比0');
    for (const name of ['小明', 'Will']) await club.does('eraseMember', await club.id(name));
    const contents = [...club.files.values()].join();
    expect([contents.includes('小明'), contents.includes('Black will win')]).toEqual([false, true]);
  });

  test('that a file refuses leaves them their set work', async () => {
    const { club, id } = await known();
    const work = [...club.files.keys()].find((name) => /^work\/\w+\.json$/.test(name));
    const { hall } = club.teacher.app.features.organiser.running();
    hall.club.work.report(work.slice('work/'.length, -'.json'.length), hall.club.members.withId(id), 's');
    await club.time.pass(3000);
    expect(club.files.get(work)).toContain(id);
    const { hallDisk } = club.teacher.machine;
    const sync = hallDisk.sync.bind(hallDisk);
    hallDisk.sync = (name, done) => (name.startsWith('tournament') ? done(new Error('EIO')) : sync(name, done));
    expect(await club.teacher.refusal('eraseMember', id)).toBe('not-erased');
    expect(club.files.get(work)).toContain(id);
  });

  test('waits until their game is over', async () => {
    const club = await school('Ann Bo');
    const [ann, bo] = await club.seat('Ann Bo');
    await club.sit(ann, bo);
    await ann.move('h8');
    expect(await club.teacher.refusal('eraseMember', await club.id('Ann'))).toBe('still-playing');
    await bo.do('act', { kind: 'resign' });
    await club.does('eraseMember', await club.id('Ann'));
    await club.time.pass(5000);
    expect([[...club.files.values()].join().includes('Ann'), (await club.row('Bo')).games]).toEqual([false, 1]);
  });

  test('interrupts no other game for long', async () => {
    const club = await school('Ann Bo Cy');
    const [ann, bo] = await club.seat('Ann Bo');
    await club.sit(ann, bo);
    await ann.move('h8');
    await club.does('eraseMember', await club.id('Cy'));
    await club.together(ann, bo);
    await bo.move('h9');
    expect(ann.moves).toEqual(['h8', 'h9']);
  });
});
