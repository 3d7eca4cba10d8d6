import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { codec } from '../../../tests/simulation/codec';
import { ascii, makeJgs, SHORT_FOR_FOUR, SHORT_FOR_TWO, ZHANG_SAN } from '../../../tests/support/jgs';
import { gameOf } from '../registry';
import { stateOf } from '../replay';
import { isJgs, MAX_JGS_BYTES } from './jgs';
import { readJgs } from './jgs-game';
import { PRESETS } from './layout';

const read = (bytes) => readJgs(bytes, codec);
const gameIn = (records, plan) => read(makeJgs(records, plan)).value;
const changed = (bytes, at, value) => bytes.map((byte, index) => (index === at ? value : byte));
const repeated = (count, records) => Array.from({ length: count }, (_, index) => records[index % records.length]);
const finalState = ({ settings, steps }) => stateOf(gameOf(settings), { settings, first: 0, steps });

const FOUR = makeJgs(SHORT_FOR_FOUR);
const TWO = { seating: 'two' };
const SHUFFLE = ['i12-i11', 'i6-i7', 'i11-i12', 'i7-i6'];

describe('games', () => {
  test.each(['two', 'purple'])('for two, seated as %s, the first to move is South', (seating) => {
    const game = gameIn(SHORT_FOR_TWO, { seating, names: { S: ascii('Ann'), N: ZHANG_SAN } });
    expect(game.settings).toMatchObject({ game: 'junqi', board: 'cross' });
    expect(game.players.map(({ side, name }) => `${side} ${name}`)).toEqual(['south Ann', 'north 张三']);
    expect(game.moves).toEqual(['g12-g6', 'i6-i7']);
    expect(game.outcome).toEqual({ winners: [1], reason: 'resign' });
  });

  test('for four, each colour has its side and layout, and a seat may leave out of turn', () => {
    const game = gameIn(SHORT_FOR_FOUR, { layouts: { W: PRESETS[1].layout } });
    expect(game.players[3]).toEqual({ side: 'west', name: '', layout: PRESETS[1].layout });
    expect(game.outcome).toEqual({ winners: [0, 2], reason: 'resign' });
    expect(finalState(game).out).toEqual({ west: 'left', east: 'resign' });
  });

  test.each([
    ['a draw', ['end:drawn'], { winners: [], reason: 'agreed' }],
    ['someone flees', ['S:left', 'end:fled'], null],
    ['it is broken off', ['end:broken-off'], null],
    [
      'a winner leaves after the end',
      ['E:resign', 'W:resign', 'S:left', 'N:left', 'end:won'],
      { winners: [0, 2], reason: 'resign' },
    ],
    ['events follow the end record', ['end:fled', 'S:left', 'N:left', 'N:leave-table'], null],
  ])('%s', (_name, records, outcome) => expect(gameIn(records).outcome).toEqual(outcome));

  test('a fifth timeout is written only as going out, and none is a move', () => {
    const game = gameIn([...repeated(8, ['S:timeout', 'N:timeout']), 'S:timeouts', 'end:won'], TWO);
    expect(game.moves).toEqual([]);
    expect(game.outcome).toEqual({ winners: [1], reason: 'timeouts' });
    expect(finalState(game).ending).toEqual({ winner: 'north', reason: 'timeouts' });
  });

  test('the moves and the winner are the file’s where Wuzi would have ended a game for two sooner', () => {
    const game = gameIn([...repeated(71, SHUFFLE), 'N:resign', 'end:won'], TWO);
    expect(game.moves).toHaveLength(71);
    expect(game.outcome).toEqual({ winners: [0], reason: 'resign' });
    expect(game.movesLeftOut).toBe(1);
    expect(finalState(game).moves).toHaveLength(70);
  });

  test('what follows the records is ignored', () => {
    expect(read(Uint8Array.from([...FOUR, ...ascii('a comment')]))).toEqual(read(FOUR));
  });

  test.each([
    ['control codes and spaces', ascii(' A\x1b[2Jnn\n'), 'A [2Jnn'],
    ['what follows a zero', ascii('Ann\0old'), 'Ann'],
    ['half a character', [...ZHANG_SAN, 0xd5], '张三'],
    ['nothing of a full field', ascii('a'.repeat(20)), 'a'.repeat(20)],
  ])('a nickname loses %s', (_name, S, name) =>
    expect(gameIn(['end:fled'], { names: { S } }).players[0].name).toBe(name),
  );
});

describe('refusals', () => {
  test.each([
    ['The file is empty', new Uint8Array()],
    ['header is wrong', changed(FOUR, 0, 0)],
    ['larger than 1 MB', Buffer.concat([FOUR], MAX_JGS_BYTES + 1)],
    ['has 100 bytes, and needs at least 412', FOUR.subarray(0, 100)],
    ['has 481 bytes, and needs at least 482', FOUR.subarray(0, -1)],
    ['seats do not make a game', changed(FOUR, 25, 2)],
    ['seats do not make a game', changed(FOUR, 32, 0xff)],
    ['South’s layout: The file holds an unknown piece, code 1', changed(FOUR, 60, 1)],
    ['West’s layout: Marshal: an army has 1', changed(FOUR, 148, 5)],
    ['Record 2: It is not a known move or event', changed(FOUR, 422, 0)],
    ['Record 1: It is not a known move or event', changed(FOUR, 414, 17)],
    ['Record 1: i6-i7 is not a legal move', makeJgs(['i6-i7'])],
    ['Record 1: a1-a2 is not a legal move', makeJgs(['a1-a2'])],
    ['Record 1: The result of g12-g6 does not agree', makeJgs(['g12-g6 win'], TWO)],
    ['Record 1: Time runs out for a player whose turn it is not', makeJgs(['N:timeout'])],
    ['Record 1: Who is out', makeJgs(['S:flag'])],
    ['Record 1: Who is out', makeJgs(['S:no-move'], TWO)],
    ['Record 1: Who is out', makeJgs(['S:timeouts'])],
    ['Record 2: Play goes on', makeJgs(['N:resign', 'i12-i11'], TWO)],
    ['Record 72: Play goes on', makeJgs(repeated(72, SHUFFLE), TWO)],
    ['stop before the game’s end', changed(FOUR, 26, 2)],
  ])('%s', (cause, bytes) => {
    const { problem } = read(bytes);
    expect(problem.en).toContain(cause);
    expect(problem.zh).toMatch(/^无法读取这个 QQ 复盘文件。.+。$/);
  });

  test('no bytes make it throw, and the steps of whatever is read are legal', () => {
    const whole = fc.constantFrom(FOUR, makeJgs(SHORT_FOR_TWO, TWO), makeJgs(SHORT_FOR_TWO, { seating: 'purple' }));
    const place = fc.oneof(fc.nat(411), fc.integer({ min: 412, max: 481 }));
    const edits = fc.array(fc.tuple(place, fc.oneof(fc.nat(17), fc.nat(255))), { maxLength: 4 });
    const damaged = fc
      .tuple(whole, edits)
      .map(([bytes, list]) => list.reduce((now, edit) => changed(now, ...edit), bytes));
    const cut = fc.nat(FOUR.length).map((length) => FOUR.subarray(0, length));
    const property = fc.property(fc.oneof({ arbitrary: damaged, weight: 8 }, cut, fc.uint8Array()), (bytes) => {
      const game = read(bytes);
      if (game.ok) expect(finalState(game.value).moves).toHaveLength(game.value.moves.length);
      else expect(game.problem.en).not.toContain('undefined');
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

test.each([
  ['game', FOUR, true],
  ['GAME.JGS', Uint8Array.of(1), true],
  ['game.jql', Uint8Array.from(ascii('QQGame JQL File')), false],
])('whether %s is meant as a replay', (name, bytes, expected) => expect(isJgs(name, bytes)).toBe(expected));
