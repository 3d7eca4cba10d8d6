import dgram from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, onTestFinished } from 'vitest';
import { copyTree } from '../build/files.mjs';
import { Instance } from '../electron/instance';
import { test } from './cli/fixtures';
import { freePort, playMoves } from './support/terminal';

/* Each folder of fixtures was written by the release that brought its format, and is never written again. */

const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url));

function storedData(sandbox, format = 1) {
  const folder = sandbox.folder();
  copyTree(path.join(FIXTURES, `format-${format}`, 'data'), folder);
  return folder;
}

describe('a data folder of format 1', () => {
  test.for(['with', 'without'])('opens whole, %s its index', async (index, { sandbox }) => {
    const dataDir = storedData(sandbox);
    if (index === 'without') fs.unlinkSync(path.join(dataDir, 'index.jsonl'));
    const copy = await Instance.start({ dataDir, bind: '127.0.0.1' }, { port: await freePort() }, 'en');
    const { notices, preferences, unfinished } = copy.app.state();
    const { games } = copy.app.history.page('', 0);
    const tables = games.map(({ id }) => copy.app.history.open(id).value);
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
    return { app: copy.app, call: async (name, argument) => (await copy.call({}, name, argument)).value };
  }

  test('has its settings, and its games with a handicap, an opening and a tournament', async ({ sandbox }) => {
    const { app } = await open(sandbox);
    await expect.poll(() => app.history.page('', 0).games).toHaveLength(3);
    const tables = app.history.page('', 0).games.map(({ id }) => app.history.open(id).value);
    expect(tables.map(({ steps, outcome }) => [steps.map(({ text }) => text).join(', '), outcome?.reason])).toEqual([
      ['d8, a1, e8, a3, f8, a5, g8', 'five'],
      ['h8, i9', undefined],
      ['h8, h9, j10, color white, g9, offer i9 g7, keep g7', 'resign'],
    ]);
    expect(app.state()).toMatchObject({ notices: [], preferences: { name: 'Ann', game: { opening: 'rif' } } });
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
    expect(await call('puzzleSets')).toContainEqual(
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

const conversationOf = (format) =>
  fs
    .readFileSync(path.join(FIXTURES, `format-${format}`, 'conversation.txt'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => /^(\w+) (\w+) (.*)$/.exec(line).slice(1));

/** What a later version must still say: the verb, and for the six classic ones the fields that it had then. */
function gist(datagram) {
  const [envelope, , , verb, ...fields] = datagram.split('|');
  return envelope === 'Seq' ? [verb, ...fields.slice(0, { Put: 4, Talk: 1 }[verb] ?? 0)].join('|') : envelope;
}

/** Has the built `wuzi` take one part in the recorded conversation, and reads the other part to it. */
async function converse(conversation, role, socket, player) {
  const heard = new Map();
  const live = { link: conversation[0][2].split('|')[1], cookie: null };
  const send = (datagram) => socket.send(datagram, Number(player.address.split(':')[1]), '127.0.0.1');
  socket.on('message', (bytes) => {
    const datagram = String(bytes);
    const [verb, link, number, cookie] = datagram.split('|');
    live.link = link;
    if (verb === 'Wait') live.cookie = cookie;
    if (verb === 'Seq') send(`Ack|${link}|${number}|${number}`);
    if (verb === 'Ping') send(`Pong|${link}|${number}`);
    if (!heard.has(`${verb} ${number}`)) heard.set(`${verb} ${number}`, gist(datagram));
  });
  const expected = [];
  const count = (gists, wanted) => gists.filter((each) => each === wanted).length;
  let stones = 0;
  for (const [who, does, what] of conversation) {
    if (who === 'host') stones += { Put: 1, OkSet: -1, Table: -stones }[what.split('|')[3]] ?? 0;
    if (who === role && does === 'types') {
      const answering = what === 'yes' || what === 'no';
      await player.reaches(({ me, moves, offer }) => me && moves.length === stones && Boolean(offer) === answering);
      player.type(what);
    } else if (who === role && !(what.startsWith('Hello') && expected.length > 0)) {
      expected.push(gist(what));
      await expect
        .poll(() => count([...heard.values()], gist(what)), { message: what })
        .toBeGreaterThanOrEqual(count(expected, gist(what)));
    } else if (who !== role && does === 'sends') {
      const [verb, , ...rest] = what.split('|');
      send([verb, live.link, ...(verb === 'Hello' && live.cookie ? rest.with(1, live.cookie) : rest)].join('|'));
    }
  }
}

describe.for([
  { title: 'the first release', format: 1, flags: [], moves: 'h8 a1 i8 a2 j8 a3 k8 a4 l8' },
  { title: 'a release with capabilities', format: 2, flags: ['--opening', 'pro'], moves: 'h8 a1 k8 a2 i8 a3 j8 a4 l8' },
])('a conversation of $title', ({ format, flags, moves }) => {
  test.for(['host', 'guest'])('is still held, as its %s', async (role, { sandbox }) => {
    const socket = dgram.createSocket('udp4').bind(0, '127.0.0.1');
    onTestFinished(() => socket.close());
    await once(socket, 'listening');
    const peer = `127.0.0.1:${socket.address().port}`;
    const player = await sandbox.play(role === 'guest' ? ['--peer', peer, ...flags] : []);
    await converse(conversationOf(format), role, socket, player);
    const states = player.lines.map((line) => JSON.parse(line));
    expect(player.errors).toEqual([]);
    expect(states.find(({ result }) => result)).toMatchObject({
      moves: moves.split(' '),
      result: { winner: 'black', reason: 'five' },
      chat: [{ from: '小波', text: '你好 | 100%' }],
    });
  });
});
