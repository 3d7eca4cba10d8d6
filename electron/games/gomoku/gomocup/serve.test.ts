import fs from 'node:fs';
import { Readable, Writable } from 'node:stream';
import { expect, test } from 'vitest';
import { seeded } from '../../../../shared/base/random';
import { ticking } from '../../../../tests/support/gomoku-positions';
import { HelperThreads } from '../helper-threads';
import { GomocupCommandHandler, ManagerLimits, serveGomocup } from './serve';

const MOVE = expect.stringMatching(/^\d+,\d+$/);
const ERROR = expect.stringMatching(/^ERROR \w/);

async function replies(...pieces) {
  let written = '';
  const output = new Writable({
    write(piece, _, done) {
      written += piece;
      done();
    },
  });
  await serveGomocup(Readable.from(['INFO timeout_turn 30\n', ...pieces], { objectMode: false }), output);
  return written.split('\r\n').filter((line) => line && !line.startsWith('MESSAGE'));
}

const script = (...lines) => replies(`${lines.join('\r\n')}\r\n`);
const stones = (who, points) => points.split(' ').map((point) => `${point},${who}`);

test('it plays, takes back and restarts, and is silent after END', async () => {
  const said = await script(
    'START 20',
    'TURN 19,19',
    'TAKEBACK 19,19',
    'TURN 19,19',
    'RESTART',
    'BEGIN',
    'END',
    'ABOUT',
  );
  expect(said).toEqual(['OK', MOVE, 'OK', MOVE, 'OK', MOVE]);
});

test('lines may end in CR, LF or both, arrive in pieces and be in any case', async () => {
  const said = await replies('sta', 'rt 15\rabout\r', '\n\nINFO folder C:\\x\nINFO\nRECTSTART 9, 9\nYXSTOP\n');
  expect(said).toEqual(['OK', expect.stringMatching(/^name="Wuzi", version="/), 'OK', 'UNKNOWN command']);
});

test.each([
  [0, '3,0'],
  [1, '4,9'],
  [4, '4,9'],
])('with rule %i, between making six and stopping five, Black plays %s', async (rule, move) => {
  const board = [...stones(1, '0,0 1,0 2,0 4,0 5,0'), ...stones(2, '0,9 1,9 2,9 3,9 14,14')];
  expect(await script('START 15', `INFO rule ${rule}`, 'BOARD', ...board, 'DONE')).toEqual(['OK', move]);
});

test.each([2, 8, 9, 16, -1])(
  'under rule %i every request for a move is refused, until the rule changes',
  async (rule) => {
    const requests = ['BEGIN', 'TURN 7,7', 'BOARD\nDONE', 'SWAP2BOARD\nDONE'];
    const said = await script('START 15', `INFO rule ${rule}`, ...requests, 'INFO rule 1', 'TURN 7,7');
    expect(said).toEqual(['OK', ERROR, ERROR, ERROR, ERROR, MOVE]);
  },
);

test('it starts as Yixin-Board asks, and plays', async () => {
  expect(await script('start 15 15', 'turn 14,14', 'turn 15,15')).toEqual(['OK', MOVE, ERROR]);
});

test('under Renju, White wins with six', async () => {
  const board = [...stones(2, '0,9 1,9 2,9 3,9 14,14 12,14'), ...stones(1, '0,0 1,0 2,0 4,0 5,0')];
  expect(await script('START 15', 'INFO rule 4', 'BOARD', ...board, 'DONE')).toEqual(['OK', '3,0']);
});

test('it opens Swap2 and answers both choices', async () => {
  const swap2 = async (...points) => (await script('START 15', 'SWAP2BOARD', ...points, 'DONE'))[1];
  expect(new Set((await swap2()).match(/\d+,\d+/g)).size).toBe(3);
  expect(await swap2('7,7', '0,0', '8,7')).toBe('SWAP');
  expect(await swap2('0,0', '7,7', '14,0', '7,8', '0,14')).toEqual(MOVE);
});

test('it adds two stones to an even opening, such as its own, and can play on as Black', () => {
  const said = [];
  const handler = new GomocupCommandHandler((line) => said.push(line), ticking(), seeded(1));
  function ask(...lines) {
    for (const line of lines) handler.handleLine(line);
    return said.at(-1).split(' ');
  }
  ask('INFO timeout_turn 100', 'START 15');
  const answers = Array.from({ length: 10 }, () => () => ask('SWAP2BOARD', ...ask('SWAP2BOARD', 'DONE'), 'DONE'));
  expect(answers.some((answer) => answer().length === 2)).toBe(true);
  expect(ask('TURN 7,7')).toEqual([MOVE]);
});

test.each([
  ['START 8'],
  ['START 21'],
  ['START x'],
  ['START 15 20'],
  ['RECTSTART 15,20'],
  ['TURN 15,0'],
  ['TURN 1'],
  ['TURN 0,0'],
  ['TAKEBACK 14,14'],
  ['BOARD\n1,1,3\nDONE'],
  ['BOARD\n1,1,1\n1,1,2\nDONE'],
  ['SWAP2BOARD\n1,1\nDONE'],
  ['SWAP2BOARD\n1,1\n2,2\n1,1\nDONE'],
])('%j is refused and the game stays as it was', async (bad) => {
  expect(await script('START 15', 'TURN 0,0', bad, 'TAKEBACK 0,0')).toEqual(['OK', MOVE, ERROR, 'OK']);
});

test('nothing is played before START', async () => {
  expect(await script('BEGIN', 'TURN 1,1', 'RESTART', 'BOARD', 'DONE')).toEqual([ERROR, ERROR, ERROR, ERROR]);
});

test.each([
  [80, 0, 0.25],
  [135, 0, 55],
  [136, 1, 16],
  [350, 6, 30],
])('%i MB holds %i helpers and a table of %d MB', (memory, helpers, table) => {
  const limits = new ManagerLimits();
  limits.set('max_memory', memory * 2 ** 20);
  expect(limits.maxHelpers).toBe(helpers);
  expect(limits.tableBytesBeside(helpers)).toBe(table * 2 ** 20);
});

test('only the helpers that fit in the memory are started, and the others end if it shrinks', () => {
  const helpers = new HelperThreads(63, fs.readFileSync('dist/worker-helper.cjs', 'utf8'));
  const handler = new GomocupCommandHandler(() => {}, ticking(), seeded(1), helpers);
  function threadsWithin(megabytes) {
    const board = ['BOARD', '7,7,1', '7,8,2', '9,9,1', '8,8,2', 'DONE'];
    for (const line of ['START 15', 'INFO timeout_turn 30', `INFO max_memory ${megabytes * 2 ** 20}`, ...board]) {
      handler.handleLine(line);
    }
    return helpers.threads.length;
  }
  expect(threadsWithin(180)).toBe(2);
  expect(threadsWithin(80)).toBe(0);
});

test('a whole game fits in the match time, and tables in the memory', () => {
  const limits = new ManagerLimits();
  limits.set('timeout_turn', 1000);
  limits.set('timeout_match', 5000);
  limits.set('max_memory', 100 * 2 ** 20);
  let used = 0;
  for (let move = 0; move < 200; move++) {
    used += limits.moveMs;
    limits.spend(limits.moveMs);
  }
  expect(used).toBeLessThan(5000);
  expect(limits.tableBytesBeside(0)).toBeLessThan(32 * 2 ** 20);
  limits.set('timeout_match', 0);
  expect(limits.moveMs).toBeGreaterThan(900);
  expect(limits.moveMs).toBeLessThan(1000);
});
