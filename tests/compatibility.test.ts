import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished } from 'vitest';
import { copyTree } from '../build/files.mjs';
import { Instance } from '../electron/instance';
import { diskAt } from '../electron/machine/disk';
import { realWorld } from '../electron/machine/world';
import { GivenWork } from '../shared/features/set-work/given-work';
import { USUAL_QUESTION } from '../shared/games/gomoku/engine/assessment';
import { Store } from '../shared/store/store';
import { test } from './cli/fixtures';
import { freePort, playMoves } from './support/terminal';

/* Each folder of fixtures was written by the release that brought its format, and is never written again. */

const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url));

const FIRST_PAGE = { search: '', offset: 0 };

function storedData(sandbox, format = 1, name = 'data') {
  const folder = sandbox.folder();
  copyTree(path.join(FIXTURES, `format-${format}`, name), folder);
  return folder;
}

async function openHall(dataDir) {
  const ports = { port: await freePort(), hallPort: await freePort() };
  const copy = await Instance.start({ dataDir, bind: '127.0.0.1' }, ports, 'en');
  onTestFinished(() => copy.stop('adjourn'));
  const call = async (name, argument?) => (await copy.app.call(name, argument)).value;
  await call('openHall');
  return { app: copy.app, call };
}

describe('a data folder of format 1', () => {
  test.for(['with', 'without'])('opens whole, %s its index', async (index, { sandbox }) => {
    const dataDir = storedData(sandbox);
    if (index === 'without') fs.unlinkSync(path.join(dataDir, 'index.jsonl'));
    const copy = await Instance.start({ dataDir, bind: '127.0.0.1' }, { port: await freePort() }, 'en');
    const { notices, preferences, unfinished } = copy.app.state();
    const { games } = (await copy.app.call('history', FIRST_PAGE)).value;
    const tables = games.map(({ id }) => copy.app.features.history.open(id).value);
    await copy.stop('adjourn');

    expect(notices).toEqual([]);
    expect(preferences).toMatchObject({
      name: 'Ann',
      theme: 'dark',
      phrases: ['加油'],
      game: { rule: 'renju' },
      savedSetUps: [{ name: 'Mine' }],
    });
    expect(games.map(({ opponent, result, moves }) => [opponent.name, result, moves])).toEqual([
      ['电脑 2 级', 'unfinished', 3],
      ['Bo', 'won', 2],
      ['小波', 'unfinished', 1],
      ['小波', 'lost', 9],
    ]);
    expect(unfinished.map(({ id }) => id)).toEqual([games[0].id]);
    expect(tables[1]).toMatchObject({ audit: 'sound', header: { settings: { game: 'junqi' } } });
    expect(tables[3].steps.map(({ text }) => text).join(' ')).toBe('h8 a1 i8 a2 j8 a3 k8 a4 l8');
  });

  test('resumes its adjourned game from the same command line', async ({ sandbox }) => {
    const player = await sandbox.play([
      '--data-dir',
      storedData(sandbox),
      '--computer',
      '2',
      '--rule',
      'renju',
      '--opening',
      'swap2',
    ]);
    expect(await player.reaches({ turn: 'white' })).toMatchObject({ me: 'white', moves: ['h8', 'h9', 'j10'] });
  });

  test('reopens its hall with the accounts and the game in progress', async ({ sandbox }) => {
    const hall = await sandbox.open('hall', ['--data-dir', storedData(sandbox)]);
    const enter = (name) =>
      sandbox.play(['--name', name, '--hall', hall.address, '--room', '1'], {
        env: { WUZI_PASSWORD: `${name} password` },
      });
    const players = await Promise.all(['Ann', 'Bo'].map(enter));
    await Promise.all(players.map((player) => player.reaches({ link: 'connected', moves: ['g7', 'h8', 'i9'] })));
    await playMoves(players, 'a1');
    expect(players.map(({ state }) => state.me)).toEqual(['black', 'white']);
  });
});

describe('a data folder of format 2', () => {
  async function open(sandbox) {
    const flags = { dataDir: storedData(sandbox, 2), bind: '127.0.0.1' };
    const copy = await Instance.start(flags, { port: await freePort() }, 'en');
    onTestFinished(() => copy.stop('adjourn'));
    return { app: copy.app, call: async (name, argument) => (await copy.app.call(name, argument)).value };
  }

  test('has its settings, and its games with a handicap, an opening and a tournament', async ({ sandbox }) => {
    const { app, call } = await open(sandbox);
    const games = async () => (await call('history', FIRST_PAGE)).games;
    await expect.poll(games).toHaveLength(3);
    const tables = (await games()).map(({ id }) => app.features.history.open(id).value);
    expect(tables.map(({ steps, outcome }) => [steps.map(({ text }) => text).join(', '), outcome?.reason])).toEqual([
      ['d8, a1, e8, a3, f8, a5, g8', 'five'],
      ['h8, i9', undefined],
      ['h8, h9, j10, color white, g9, offer i9 g7, keep g7', 'resign'],
    ]);
    expect(app.state()).toMatchObject({ notices: [], preferences: { name: 'Ann', game: { opening: 'rif' } } });
  });

  test('has its accounts as members, whose ratings seed each game’s, and its tournament as an event', async ({
    sandbox,
  }) => {
    const dataDir = storedData(sandbox, 2);
    const file = path.join(dataDir, 'hall/accounts.json');
    fs.writeFileSync(
      file,
      fs.readFileSync(file, 'utf8').replace(/"rating": 1500,\s+"games": 0/, '"rating": 1640.4, "games": 12'),
    );
    const { call } = await openHall(dataDir);
    const ratings = async (game) =>
      (await call('clubTable', { term: null, game })).map(({ name, rating, ratedGames, events, hasPassword }) => [
        name,
        rating,
        ratedGames,
        events,
        hasPassword,
      ]);
    expect(await ratings('junqi')).toEqual([
      ['Ann', 1640, 12, 0, true],
      ['Bo', 1500, 0, 0, true],
    ]);
    expect((await ratings('gomoku')).sort()).toEqual([
      ['Ann', 1640, 12, 1, true],
      ['Bo', 1500, 0, 1, true],
    ]);
    expect(await call('clubEvents', null)).toMatchObject([{ number: 1, round: 2 }]);
    expect((await call('exportTournament', 1))[0].content).toContain('Ann');
  });

  test('has its study and its puzzles', async ({ sandbox }) => {
    const { app, call } = await open(sandbox);
    const [{ id }] = await call('studies');
    await call('openStudy', { saved: id });
    await call('showStudy', true);
    expect(app.state().study.view).toMatchObject({
      title: 'Openings',
      line: { rule: 'renju', moves: ['h8', 'i9'] },
      annotation: { comment: '斜指' },
    });
    await call('stepStudy', 'back');
    expect(app.state().study.view.next).toEqual(['h9', 'i9']);
    expect((await call('puzzleSets')).sets).toContainEqual(
      expect.objectContaining({ title: { en: 'Week 1', zh: 'Week 1' }, outcomes: ['solved'] }),
    );
  });

  test('keeps the phones’ code', async ({ sandbox }) => {
    const player = await sandbox.play(['--data-dir', storedData(sandbox, 2), '--phones']);
    expect((await player.reaches(({ join }) => join)).join).toMatch(/code=c8059d06511c42dc$/);
  });

  test('goes on with its tournament, and signs in with the password that it kept', async ({ sandbox }) => {
    const dataDir = storedData(sandbox, 2);
    const hall = await sandbox.open('hall', ['--data-dir', dataDir]);
    const players = await Promise.all([
      sandbox.play(['--data-dir', dataDir, '--hall', hall.address]),
      sandbox.play(['--name', 'Bo', '--hall', hall.address], { env: { WUZI_PASSWORD: 'Bo password' } }),
    ]);
    await Promise.all(players.map((player) => player.reaches({ link: 'connected', moves: ['h8', 'i9'] })));
    await playMoves(players, 'a1');
    expect(players.map(({ state }) => state.tournament)).toMatchObject([
      // It was in progress, so it takes today's scoring, in which Ann's rest is no point.
      { round: 2, opponent: 'Bo', points: 0 },
      { round: 2, opponent: 'Ann', points: 0.5 },
    ]);
  });
});

describe('data folders of format 3', () => {
  // The guests' journals name these ports.
  test.for([
    ['junqi', '9301', { audit: 'sound' }],
    ['flip', '9302', { turn: null }],
  ])('go on with their game of %s, which has no referee', async ([game, port, end], { sandbox }) => {
    const stored = (role) => ['--data-dir', storedData(sandbox, 3, `${game}-${role}`)];
    const ann = await sandbox.play([...stored('host'), '--port', port]);
    const bo = await sandbox.play([...stored('guest'), '--peer', `127.0.0.1:${port}`, '--game', game, '--untimed']);
    const { legal } = await bo.reaches(({ link, moves }) => link === 'connected' && moves.length === 4);
    bo.type(legal[0]);
    await ann.reaches(({ moves }) => moves.length === 5);
    ann.type('resign');
    expect(await bo.reaches(end)).toMatchObject({ result: { winner: 'south', reason: 'resign' } });
  });
});

test('a study of format 3 has what the engine had found', async ({ sandbox }) => {
  const { app, call } = await openHall(storedData(sandbox, 3, 'findings'));
  const [{ id }] = await call('studies');
  await call('openStudy', { saved: id });
  await call('showStudy', true);
  const { line, proofs } = app.state().study.view;
  expect(Object.values(proofs)).toEqual([{ winner: 'black', plies: 3 }]);
  const { estimates, proved } = app.features.study.memory.recall(line, USUAL_QUESTION);
  expect(estimates.map(({ best }) => best[0]).sort()).toEqual(['g8', 'k8']);
  expect(proved.map(({ best }) => best[0])).toContain('a1');
});

describe('a club of format 3', () => {
  test.for(['folder', 'backup'])('opens whole from its %s', async (source, { sandbox }) => {
    const dataDir = source === 'folder' ? storedData(sandbox, 3, 'club') : sandbox.folder();
    const { app, call } = await openHall(dataDir);
    const base64 = fs.readFileSync(path.join(FIXTURES, 'format-3/club.wuzi-club'), 'base64');
    if (source === 'backup') await call('restoreClub', { name: 'club.wuzi-club', base64 });
    const rows = await call('clubTable', { term: 0, game: 'gomoku' });
    expect(rows.map((row) => [row.name, row.rating, row.points, row.games, row.puzzles, row.isRetired])).toEqual([
      ['Bo', 1553, 1.5, 3, 0, false],
      ['小明', 1525, 0.5, 1, 0, false],
      ['Ann', 1433, 0, 2, 1, false],
      ['Dee', 1500, 0, 0, 0, true],
    ]);
    expect((await call('openEvent', 1)).history).toHaveLength(1);
    expect(app.state()).toMatchObject({
      notices: [],
      organiser: { club: { terms: [{ name: 'Spring' }], allowsChat: false } },
    });
  });

  test('has left its set work on a pupil’s computer', ({ sandbox }) => {
    const store = new Store(diskAt(storedData(sandbox, 3, 'club')), realWorld, ({ en }) => expect.fail(en));
    const work = new GivenWork(store, true);
    const [set] = work.pupilsCalled('Ann')[0].sets;
    expect([set.progress, work.isWhole(set)]).toEqual(['s.', true]);
  });
});

describe('a data folder of format 3 whose player has met a hall, and plays Junqi for four', () => {
  test('has the game, the hall’s key, and its own hall’s port and announcement', async ({ sandbox }) => {
    const dataDir = storedData(sandbox, 3, 'four');
    const { app } = await openHall(dataDir);
    const { unfinished, organiser, notices } = app.state();
    const { header, plies } = app.archive.open(unfinished[0].id).table;
    expect(header.settings.game).toBe('junqi4');
    expect(plies.at(-1).step.text).toBe('k12-l11 win');
    expect(app.sessions.options.pins.hall.nameOf(app.features.organiser.running().destination.id)).toBe('Club');
    expect(organiser.localAddress).toBe('127.0.0.1:9303');
    expect(organiser.announcement.text).toBe('Round 2 at eight');
    expect(notices).toEqual([]);
  });
});

describe('a copy of version 1', () => {
  const LINK = '8fc98baabf970598';

  async function oldSocket(answer = () => null) {
    const heard = [];
    const socket = dgram.createSocket('udp4', (bytes, from) => {
      heard.push(String(bytes));
      const reply = answer(String(bytes).split('|'));
      if (reply) socket.send(reply, from.port, from.address);
    });
    onTestFinished(() => socket.close());
    await once(socket.bind(0, '127.0.0.1'), 'listening');
    return { socket, heard };
  }

  test.for(['play', 'hall'])(
    'that calls `wuzi %s` is told the version, and gets no link',
    async (command, { sandbox }) => {
      const port = Number((await sandbox.open(command)).address.split(':')[1]);
      const { socket, heard } = await oldSocket();
      socket.send(`Hello|${LINK}|1|${'0'.repeat(16)}`, port, '127.0.0.1');
      await expect.poll(() => heard).toEqual([expect.stringMatching(`^Wait\\|${LINK}\\|2\\|[0-9a-f]{16}$`)]);
      socket.send(`Hello|${LINK}|1|${heard[0].split('|')[3]}|can=gomoku`, port, '127.0.0.1');
      await expect.poll(() => heard.map((reply) => reply.split('|')[0])).toEqual(['Wait', 'Wait']);
    },
  );

  test('that is called has the caller told who should update', async ({ sandbox }) => {
    const { socket } = await oldSocket(([, link]) => `Wait|${link}|1|${LINK}`);
    const player = await sandbox.play(['--peer', `127.0.0.1:${socket.address().port}`]);
    expect(await player.exited).toBe(1);
    expect(player.errors).toEqual([expect.stringMatching(/has an older Wuzi.*update/)]);
  });
});
