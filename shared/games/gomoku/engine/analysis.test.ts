import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arranged, crowded, played } from '../../../../tools/engine/positions';
import { EMPTY, PASS, parsePoint, RULES } from '../board';
import { emptyLine, place } from '../position';
import { foulAt } from '../renju';
import { analyse, findWin } from './analysis';
import { chanceFor, winsIn } from './assessment';
import { solve } from './solver/solver';
import { TranspositionTable } from './transposition-table';

function toDepth(line, depth, table = new TranspositionTable(2 ** 22)) {
  const reports = [];
  const isInterrupted = () => reports.length >= depth;
  const last = analyse(line, { table, report: (figures) => reports.push(figures), isInterrupted });
  return { reports, last };
}

/** Plays a line by the rules, which know nothing of the engine. */
function replay(start, moves) {
  return moves.reduce((position, move) => {
    expect(position.five).toBeNull();
    if (move === PASS) return place(position, move);
    const point = parsePoint(position.size, move);
    expect(position.cells[point]).toBe(EMPTY);
    const isRestricted = position.rule === 'renju' && position.toMove === 'black';
    if (isRestricted) expect(foulAt(position, point)).toBeNull();
    return place(position, move);
  }, start);
}

test('each depth gives three different moves, the best first', () => {
  const { reports } = toDepth(played('h8 i9 g10'), 6);
  expect(reports.map(({ depth }) => depth)).toEqual([1, 2, 3, 4, 5, 6]);
  for (const { candidates, best } of reports) {
    const chances = candidates.map((candidate) => chanceFor('white', candidate));
    expect(new Set(candidates.map((candidate) => candidate.best[0])).size).toBe(3);
    expect(chances).toEqual(chances.toSorted((a, b) => b - a));
    expect(best).toEqual(candidates[0].best);
  }
  expect(reports.at(-1).best.length).toBeGreaterThan(3);
});

test('a four leaves one move to show', () => {
  const { last } = toDepth(arranged('g8 a1', 'h8 i8 j8 k8'), 3);
  expect(last.candidates.map(({ best }) => best[0])).toEqual(['l8']);
});

test('an open three wins in two at either end, and the analysis then ends by itself', () => {
  const { last } = toDepth(arranged('h8 i8 j8', 'a1 a15 o1'), Infinity);
  const quickest = last.candidates.filter(({ forced }) => winsIn(forced) === 2);
  expect(quickest.map(({ best }) => best[0]).sort()).toEqual(['g8', 'k8']);
  expect(last.done).toBe(true);
});

test('a long proved line runs to the five', () => {
  const position = played('h7 g7 h9 h6 f8 i6 f7 f6 g6');
  const { forced, best } = toDepth(position, 9).last;
  expect(forced.winner).toBe('black');
  expect(best.length).toBeGreaterThan(9);
  expect(replay(position, best).five).not.toBeNull();
});

test.each([
  ['a five just made', played('h8 a1 i8 a2 j8 a3 k8 a4 l8'), 'black'],
  ['a move after the five', played('h8 a1 i8 a2 j8 a3 k8 a4 l8 o15'), 'black'],
  ['a five in the set-up', arranged('a1', 'h8 i8 j8 k8 l8'), 'white'],
  ['a foul', place(arranged('f8 g8 h9 h10', 'a1', 'renju'), 'h8'), 'white'],
])('after %s the game is over', (_, position, winner) => {
  expect(toDepth(position, 1).last).toMatchObject({ forced: { winner, plies: 0 }, candidates: [], done: true });
  expect(findWin(position).win).toBeNull();
});

test.each([
  ['an empty board with White to move', { ...emptyLine(20, 'standard'), first: 'white' }],
  ['a point played twice', played('h8 h8 i9')],
  ['a point off the board', played('h8 z99 i9')],
  ['six in a row under exact five', arranged('c8 d8 e8 f8 g8 h8', '', 'standard')],
])('%s is analysed', (_, line) => {
  expect(toDepth(line, 2).last.candidates.length).toBeGreaterThan(0);
});

test.each(RULES)('under %s every line is legal, and a forced one ends with its winner’s five', (rule) => {
  const table = new TranspositionTable(2 ** 20);
  const property = fc.property(crowded(rule), (position) => {
    const { last } = toDepth(position, 3, table);
    expect(last.candidates.length > 0 || last.forced.plies === 0).toBe(true);
    for (const { forced, best, chance } of last.candidates) {
      const end = replay(position, best);
      if (!forced) {
        expect(chance).not.toBeOneOf([0, 1]);
        continue;
      }
      expect(end.five).not.toBeNull();
      expect(end.toMove).not.toBe(forced.winner);
      expect(best.length).toBeLessThanOrEqual(forced.plies);
    }
  });
  fc.assert(property, { seed: 15, numRuns: 25 });
});

test.each([
  ['fours', arranged('e8 f8 g8 h9 h10', 'd8 a1'), false],
  ['threats', arranged('f8 g8 h9 h10', 'a1 a15'), true],
])('a win by %s is found, and given to the five', (by, position, noWinByFours) => {
  const found = findWin(position);
  expect(found).toMatchObject({ win: { by, moves: 3 }, noWinByFours });
  expect(replay(position, found.win.line).five).not.toBeNull();
});

test('a win that the solver misses is found by the main search', () => {
  const position = played('i9 j9 j10 h8 i11 i10 h12 k9');
  expect(solve(position, { by: 'threats', nodes: 200_000 }).win).toBeNull();
  const end = replay(position, findWin(position, 200_000).win.line);
  expect(end.five).not.toBeNull();
  expect(end.toMove).toBe('white');
});

test('“no win by fours” is said only when every four has been tried', () => {
  const manyFours = arranged('a1 b1 c1 a5 b5 c5 m10 n10 o10 m15 n15 o15 a13 b13 c13', 'f1 f5 j10 j15 f13');
  expect(findWin(manyFours, 1)).toEqual({ win: null, noWinByFours: false });
  expect(findWin(played('h8 i9'))).toEqual({ win: null, noWinByFours: true });
});
