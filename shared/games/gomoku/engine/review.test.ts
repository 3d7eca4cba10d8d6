import { expect, test } from 'vitest';
import { arranged, played } from '../../../../tests/support/gomoku-positions';
import { makePoint } from '../board';
import { emptyLine, place } from '../position';
import { lineKey } from './assessment';
import { remarks } from './remarks';
import { assess, review as reviewGame } from './review';
import { TranspositionTable } from './transposition-table';

const nodes = 1000;
const look = (line) => assess(line, { table: new TranspositionTable(2 ** 19), nodes });
const review = (moves, rule?) => reviewGame(played(moves, rule), { nodes }).remarks;

test('a finished game is certain', () => {
  expect(look(played('h8 a1 i8 a2 j8 a3 k8 a4 l8'))).toEqual({
    chance: 1,
    forced: { winner: 'black', plies: 0 },
    best: [],
  });
  expect(look(played('h8 a1 i8 a2 j8 a3 k8 a4 o1 a5')).chance).toBe(0);
});

test('a full board and two passes are draws', () => {
  const line = emptyLine(9, 'freestyle');
  for (let point = 0; point < 81; point++)
    line.setup[(point + Math.floor(point / 9)) % 4 < 2 ? 'black' : 'white'].push(makePoint(9, point));
  const draw = { chance: 0.5, forced: null, best: [] };
  expect(look(line)).toEqual(draw);
  expect(look(played('h8 h9 j9 pass pass', 'renju'))).toEqual(draw);
});

test('the empty board favours Black, who starts in the centre', () => {
  const { chance, forced, best } = look(played(''));
  expect(chance).toBeGreaterThan(0.5);
  expect(forced).toBeNull();
  expect(best[0]).toBe('h8');
});

test.each([
  ['five at once', arranged('h8 i8 j8 k8', 'g8'), 'black', 1],
  ['a four-three', arranged('e8 f8 g8 h9 h10', 'd8 a1'), 'black', 5],
  ['an open four against the mover', arranged('a1', 'h8 i8 j8 k8'), 'white', 2],
  ['a four that only a foul would stop', arranged('f8 g8 h9 h10 m3', 'i7 j6 k5 l4', 'renju'), 'white', 2],
])('%s is forced, and shown to its end', (_, position, winner, plies) => {
  const { chance, forced, best } = look(position);
  expect(forced).toEqual({ winner, plies });
  expect(chance).toBeCloseTo(Number(winner === 'black'));
  expect(best).toHaveLength(plies);
  expect(best.reduce(place, position).five).not.toBeNull();
});

test('leaving an open three unused is a missed win', () => {
  const remark = review('h8 c3 i8 d3 j8 e3 o15').at(-1);
  expect(remark).toMatchObject({ ply: 7, isMissedWin: true });
  expect(remark.words.en).toMatch(/^Black missed a forced win in 2 moves, starting at [gk]8/);
  expect(remark.better).toHaveLength(3);
});

test('a wasted move in an even game is a turning point', () => {
  expect(review('b12 d11 e13 d12 o1').at(-1)).toMatchObject({ ply: 5, isMissedWin: false });
});

test('the move that allows a forced win is marked, though its side already stood worse', () => {
  const line = played('h8 a1');
  const [even, worse] = [0.6, 0.8].map((chance) => ({ chance, forced: null, best: ['h8'] }));
  const lost = { chance: 1, forced: { winner: 'black', plies: 9 }, best: ['i8'] };
  expect(remarks(line, [even, { ...worse, best: ['i9'] }, lost])).toMatchObject([
    { ply: 2, words: { en: "White's a1 allows a forced win. i9 was better." } },
  ]);
});

test('an overlooked five is remarked on even if the game stays won', () => {
  expect(review('h8 a1 i8 a3 j8 a5 k8 o1 c12').at(-1)).toMatchObject({ ply: 9, isMissedWin: true });
});

test('winning moves and hopeless defence draw no remark', () => {
  expect(review('h8 a1 i8 a3 j8 a5 k8 o1 l8').filter(({ ply }) => ply > 6)).toEqual([]);
});

test.each([
  ['h8 h9 i8 i9 j8 a1', 'White did not stop the open three.', '白方没有挡住活三。'],
  ['h8 g8 i8 h9 j8 i10 k8 a1', 'White did not block the four.', '白方没有挡住冲四。'],
  ['h8 g8 i8 a1 j8 a3 k8 a5 c12', 'Black missed a five at l8.', '黑方错过了 l8 的连五。'],
])('the last move of %s has a beginner’s reason', (moves, en, zh) => {
  expect(review(moves).at(-1)).toMatchObject({ ply: moves.split(' ').length, mark: '??', reason: { en, zh } });
});

test('a foul is named as the reason', () => {
  const line = { ...arranged('f8 g8 h9 h10', 'e7 i11 j9', 'renju'), moves: ['h8'] };
  expect(reviewGame(line, { nodes }).remarks).toMatchObject([{ reason: { en: 'Black played on a forbidden point.' } }]);
});

test('the better line of a missed win ends in a five', () => {
  const { better } = review('h8 c3 i8 d3 j8 e3 o15').at(-1);
  expect(better.reduce(place, played('h8 c3 i8 d3 j8 e3')).five).not.toBeNull();
});

test.each([
  ['free', [1, 2, 3, 4, 5, 6]],
  ['pro', [4, 5, 6]],
  ['swap2', [6]],
  ['taraguchi10', [6]],
  ['rif', [6]],
])('under the opening %s, only moves %j can be mistakes', (opening, plies) => {
  const assessments = [0.9, 0.1, 0.9, 0.1, 0.9, 0.1, 0.9].map((chance) => ({ chance, forced: null, best: ['a1'] }));
  const game = { ...played('h8 i9 g11 h7 k5 e4'), opening };
  expect(remarks(game, assessments).map(({ ply }) => ply)).toEqual(plies);
});

test.each([
  ['by one blunder', played('h7 g7 h9 h6 f8 i6 f7 f6 g6 e5 c3 h8 c12 i9'), 1],
  ['from the first move', played('h8 a1 i8 a3 j8 a5 k8 o1 l8'), 0],
])('a game lost %s has a remark on a move of the loser’s', (_, game, parity) => {
  expect(reviewGame(game, { nodes }).remarks.map(({ ply }) => ply % 2)).toContain(parity);
});

test.each([
  ['in the set-up', { ...arranged('a1', 'h8 i8 j8 k8'), moves: ['g8', 'l8'] }],
  ['to two open threes that were set up', { ...arranged('a1', 'g8 h8 i8 g4 h4 i4'), moves: ['j8', 'j4', 'k4', 'f4'] }],
])('a game lost %s has no move to blame', (_, game) => {
  expect(reviewGame(game, { nodes }).remarks).toEqual([]);
});

/** The remarks on a game that Black resigned, with Black's chances as given. The engine always prefers another move. */
function remarksAt(...chances) {
  const game = {
    ...played(['h8', 'i9', 'g10', 'h7', 'k5', 'e4'].slice(0, chances.length - 1).join(' ')),
    winner: 'white',
  };
  const assessments = chances.map((chance) => ({ chance, forced: null, best: ['a1'] }));
  return remarks(game, assessments).map(({ ply }) => ply);
}

test.each([
  ['moves that cost nothing', [0.3, 0.3, 0.3, 0.29, 0.29], []],
  ['a small fall, resigned while level', [0.62, 0.45, 0.45], []],
  ['a mistake that was made good', [0.6, 0.3, 0.5, 0.5, 0.5], [1]],
  ['the costliest step of a slow loss', [0.5, 0.42, 0.42, 0.22, 0.22, 0.15], [3]],
  ['a small chance thrown away', [0.12, 0.11, 0.11, 0.01], [3]],
  ['the mistake that lasted', [0.9, 0.3, 0.5, 0.2], [1, 3]],
])('a review of %s', (_, chances, expected) => {
  expect(remarksAt(...chances)).toEqual(expected);
});

test.each([
  ['hopeless', { chance: 0.99, forced: null }, "White's a5 allows a forced win. g8 was better."],
  [
    'lost by force',
    { chance: 1, forced: { winner: 'black', plies: 20 } },
    'White was already lost, but a5 loses at once. g8 was better.',
  ],
])('an ignored open three is named in a position that was %s', (_, before, en) => {
  const game = { ...arranged('h8 i8 j8', 'a1 a3'), first: 'white', moves: ['a5'] };
  const after = { chance: 1, forced: { winner: 'black', plies: 3 }, best: ['g8', 'f8', 'k8'] };
  expect(remarks(game, [{ ...before, best: ['g8'] }, after])).toMatchObject([
    { ply: 1, reason: { en: 'White did not stop the open three.' }, words: { en } },
  ]);
});

test('a beginner who is lost from the first move is still shown the open three', () => {
  const remark = review('h8 a1 i8 a3 j8 a5 k8 o1 l8').find(({ ply }) => ply === 6);
  expect(remark.reason.en).toBe('White did not stop the open three.');
});

test('a review names its game, and is the same whatever was searched before', () => {
  const game = played('h8 i9 i8 g8 j8 k8');
  const partials = [];
  const first = reviewGame(game, { nodes, report: (partial) => partials.push(partial) });
  reviewGame(game, { nodes: 2 * nodes });
  expect(reviewGame(game, { nodes })).toEqual(first);
  expect(new Set([first, ...partials].map((each) => each.game))).toEqual(new Set([lineKey(game)]));
  expect(first.assessments).toHaveLength(7);
});
