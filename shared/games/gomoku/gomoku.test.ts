import { describe, expect, test } from 'vitest';
import { makePoint } from './board';
import { gomoku, makePut, parsePut } from './gomoku';
import { USUAL_GOMOKU } from './settings';

const RENJU = { rule: 'renju' };
const SWAP2 = { opening: 'swap2' };

const step = (state, move: string) => gomoku.apply(state, { seat: gomoku.turn(state), text: move });

/** `black` and `white` among the moves are Swap2 choices. */
function played(settings, moves: string, first = 0) {
  return (moves.match(/\S+/g) ?? []).reduce(
    (state, move) => {
      const next = step(state, /^(black|white)$/.test(move) ? `color ${move}` : move);
      if (!next.ok) throw new Error(`${move}: ${next.problem.en}`);
      return next.value;
    },
    gomoku.start({ ...USUAL_GOMOKU, ...settings }, first),
  );
}

test.each([
  ['Black’s five', {}, 'a1 a3 b1 b3 c1 c3 d1 d3 e1', { winners: [0], reason: 'five' }],
  ['White’s five', {}, 'a1 a3 b1 b3 c1 c3 d1 d3 h8 e3', { winners: [1], reason: 'five' }],
  ['six under exact five', { rule: 'standard' }, 'a1 a3 b1 b3 c1 c3 e1 e3 f1 f3 d1', null],
  ['White’s six in Renju', RENJU, 'a1 a3 b1 b3 c1 c3 e1 e3 f1 f3 h8 d3', { winners: [1], reason: 'five' }],
  ['White’s two threes in Renju', RENJU, 'a1 f8 a3 g8 a5 h6 c1 h7 o1 h8', null],
  ['one pass', RENJU, 'h8 i9 g9 pass', null],
  ['passes with a stone between', RENJU, 'h8 i9 g9 pass a1 pass', null],
  ['two passes in a row', RENJU, 'h8 i9 g9 pass pass', { winners: [], reason: 'passes' }],
  ['five after a swap', SWAP2, 'a1 a3 b1 black b3 c1 c3 d1 d3 e1', { winners: [1], reason: 'five' }],
])('the outcome of %s', (_, settings, moves, outcome) => {
  const state = played(settings, moves);
  expect(gomoku.outcome(state)).toEqual(outcome);
  expect(gomoku.turn(state) === null).toBe(outcome !== null);
});

describe('a full board', () => {
  // Pairs of stones, shifted by two on each row, never make more than two in a line.
  const points = [...Array(81).keys()];
  const isBlack = (point: number) => ((point % 9) + 2 * Math.floor(point / 9)) % 4 < 2;
  const names = (some: number[]) => some.map((point) => makePoint(9, point));

  test('is a draw', () => {
    const white = names(points.filter((point) => !isBlack(point)));
    const moves = names(points.filter(isBlack)).map((black, index) => `${black} ${white[index] ?? ''}`);
    expect(gomoku.outcome(played({ size: 9 }, moves.join(' ')))).toEqual({ winners: [], reason: 'full' });
  });

  test('is a win if the last stone makes five', () => {
    const rest = points.slice(5);
    const black = [...names([0, 1, 2, 3]), ...names(rest.filter(isBlack))];
    const from = { setup: { black, white: names(rest.filter((point) => !isBlack(point))) }, first: 'black', moves: [] };
    expect(gomoku.outcome(played({ size: 9, from }, 'e9'))).toEqual({ winners: [0], reason: 'five' });
  });
});

test.each([
  [{}, 'h8', 'h8', 'occupied'],
  [{}, '', 'p1', 'no-such-point'],
  [{ size: 9 }, '', 'a10', 'no-such-point'],
  [{}, 'h8 i9 g9', 'pass', 'no-pass'],
  [RENJU, 'h8 i9', 'pass', 'no-pass'],
  [{ ...RENJU, ...SWAP2 }, 'h8 i9 g9', 'pass', 'no-pass'],
  [RENJU, 'f8 a1 g8 a3 h6 a5 h7 a7', 'h8', 'double-three'],
  [RENJU, 'e8 a1 g8 a3 i8 a5 k8 a7', 'h8', 'double-four'],
  [RENJU, 'a1 a3 b1 b3 c1 c3 e1 e3 f1 f3', 'd1', 'overline'],
  [{}, 'h8 i9 g9', 'color black', 'no-choice'],
  [SWAP2, 'h8 i9', 'color black', 'no-choice'],
  [SWAP2, 'h8 i9 g9 a1', 'color black', 'no-choice'],
  [SWAP2, 'h8 i9 g9 white', 'color black', 'no-choice'],
  [SWAP2, 'h8 i9 g9 a1 a2', 'a3', 'choose-color'],
])('with %j, after “%s”, %s is refused as %s', (settings, moves, move, code) => {
  expect(step(played(settings, moves), move).problem?.code).toBe(code);
});

describe.each([0, 1])('Swap2 opened by seat %i', (first) => {
  const seats = { opener: first, other: 1 - first };
  test.each([
    // Moves, stage, whose turn, who holds Black, the next stone, whether the last step can be undone.
    ['', 'three', 'opener', 'opener', 'black', false],
    ['h8', 'three', 'opener', 'opener', 'white', true],
    ['h8 i9', 'three', 'opener', 'opener', 'black', true],
    ['h8 i9 g9', 'choose', 'other', 'opener', 'white', true],
    ['h8 i9 g9 white', 'play', 'other', 'opener', 'white', false],
    ['h8 i9 g9 black', 'play', 'opener', 'other', 'white', false],
    ['h8 i9 g9 black a1', 'play', 'other', 'other', 'black', true],
    ['h8 i9 g9 a1', 'add', 'other', 'opener', 'black', false],
    ['h8 i9 g9 a1 a2', 'settle', 'opener', 'opener', 'white', true],
    ['h8 i9 g9 a1 a2 black', 'play', 'other', 'opener', 'white', false],
    ['h8 i9 g9 a1 a2 white', 'play', 'opener', 'other', 'white', false],
    ['h8 i9 g9 a1 a2 white a3', 'play', 'other', 'other', 'black', true],
  ])('after “%s”', (moves, stage, turn, black, toMove, undoable) => {
    const state = played(SWAP2, moves, first);
    expect(state).toMatchObject({ stage, position: { toMove } });
    expect(gomoku.turn(state)).toBe(seats[turn]);
    expect([gomoku.awaits(state, seats[turn]), gomoku.awaits(state, 1 - seats[turn])]).toEqual([true, false]);
    expect([gomoku.sideOf(state, seats[black]), gomoku.sideOf(state, 1 - seats[black])]).toEqual(['black', 'white']);
    expect(gomoku.undoable(state)).toBe(undoable);
    expect(gomoku.moves(state)).toEqual(moves.match(/[a-o]\d+/g) ?? []);
  });
});

test('playing on from a position skips the opening, and only new moves can be undone', () => {
  const from = { setup: { black: ['a1'], white: [] }, first: 'white', moves: ['h8', 'i9'] };
  const state = played({ ...SWAP2, from }, '');
  expect([gomoku.turn(state), gomoku.undoable(state)]).toEqual([1, false]);
  expect(step(state, 'a1').problem.code).toBe('occupied');
  expect(gomoku.undoable(step(state, 'a2').value)).toBe(true);
});

test.each([
  [15, 'black', 'h8', '2|400|400'],
  [15, 'white', 'a15', '1|50|50'],
  [15, 'black', 'o15', '2|750|50'],
  [15, 'white', 'a1', '1|50|750'],
  [20, 'black', 't1', '2|1000|1000'],
])('on %i lines %s at %s is Put|%s', (size, color, move, fields) => {
  expect(makePut(size, color, move).join('|')).toBe(fields);
  expect(parsePut(size, fields.split('|'))).toEqual({ color, move });
});

test('a pass has no pixels', () => {
  expect(makePut(15, 'black', 'pass')).toBeNull();
});

test.each([
  ['1|230|400', 'e8'],
  ['1|224|400', 'd8'],
  ['1|25|774', 'a1'],
  ['1|400.4|399.6', 'h8'],
  ['1|400|400|later|fields', 'h8'],
])('Put|%s rounds to %s', (fields, move) => {
  expect(parsePut(15, fields.split('|'))?.move).toBe(move);
});

test.each(['1|24|400', '1|400|775', '1|-50|400', '1|4e2|400', '1||400', '1|400', '1', '0|400|400', '3|400|400', ''])(
  'Put|%s is dropped',
  (fields) => {
    expect(parsePut(15, fields.split('|'))).toBeNull();
  },
);
