import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arranged, crowded, played, ticking } from '../../../../tests/support/gomoku-positions';
import { replay } from '../../../../tests/support/replay';
import { RULES } from '../board';
import { shapeAfter } from '../opening/machine';
import { emptyLine, place } from '../position';
import { analyse } from './analysis';
import { chanceFor, USUAL_QUESTION, winsIn } from './assessment';
import { TranspositionTable } from './transposition-table';

function toDepth(line, depth, asked = {}, table = new TranspositionTable(2 ** 22)) {
  const reports = [];
  const isInterrupted = () => reports.length >= depth;
  const last = analyse(
    line,
    { ...USUAL_QUESTION, ...asked },
    { table, report: (figures) => reports.push(figures), isInterrupted, now: ticking() },
  );
  return { reports, last };
}

const movesOf = ({ candidates }) => candidates.map(({ best }) => best[0]);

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
  const property = fc.property(crowded(rule), fc.constantFrom('best', 'every', 'even'), (position, goal) => {
    const { last } = toDepth(position, 3, { goal }, table);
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

test.each([1, 10])('it gives %i lines if asked to', (lines) => {
  expect(new Set(movesOf(toDepth(played('h8 i9 g10'), 4, { lines }).last)).size).toBe(lines);
});

test('every defence gets its verdict, and only those that lose are said to', () => {
  // Black threatens a four-three at h8.
  const position = { ...arranged('e8 f8 g8 h9 h10', 'd8 g9 g10 f10'), first: 'white', toMove: 'white' };
  const { candidates } = toDepth(position, 4, { goal: 'every' }).last;
  const verdictOn = (move) => candidates.find(({ best }) => best[0] === move).forced;
  expect(candidates.length).toBeGreaterThan(50);
  expect(verdictOn('h8')).toBeNull();
  expect(verdictOn('c6')).toEqual({ winner: 'black', plies: 6 });
});

test.each(['best', 'every'])('for the goal %s, a barred point is left out even if it wins', (goal) => {
  const { last } = toDepth(arranged('h8 i8 j8', 'a1 a15 o1'), 3, { goal, barred: ['g8'] });
  expect(movesOf(last)[0]).toBe('k8');
  expect(movesOf(last)).not.toContain('g8');
});

test.each(['g8', 'l8'])('with %s of an open four barred, the other end wins', (barred) => {
  const { last } = toDepth(arranged('h8 i8 j8 k8', 'a1 a15 o1 o15'), 3, { barred: [barred] });
  expect(movesOf(last)).toEqual([barred === 'g8' ? 'l8' : 'g8']);
  expect(last.forced).toEqual({ winner: 'black', plies: 1 });
});

test('with the only move barred, there is nothing to show', () => {
  const { last } = toDepth(arranged('g8 a1', 'h8 i8 j8 k8'), 3, { barred: ['l8'] });
  expect(last).toMatchObject({ candidates: [], forced: null, done: true });
});

test('it ends when its time is up, with the figures that it has', () => {
  const { last } = toDepth(played('h8 i9 g10'), Infinity, { seconds: 1 });
  expect(last.done).toBe(true);
  expect(last.candidates).toHaveLength(3);
});

test('fifth moves are found after a pass too', () => {
  const { last } = toDepth(played('h8 h9 j9 pass', 'renju'), 2, { goal: 'fifths' });
  expect(last.candidates).toHaveLength(3);
});

test('no two fifth moves make the same shape', () => {
  const position = played('h8 h9 h10 h7', 'renju');
  const shapesOf = (goal) =>
    movesOf(toDepth(position, 4, { goal, lines: 10 }).last).map((move) => shapeAfter(position, move));
  expect(new Set(shapesOf('best')).size).toBeLessThan(10);
  expect(new Set(shapesOf('fifths')).size).toBe(10);
});

test.each([
  ['even', 'h8 h9', 1],
  ['even-pair', 'h8 h9 i9', 2],
])('the goal %s after %s leaves a game that another search finds near even', (goal, moves, stones) => {
  const position = played(moves);
  const [first] = toDepth(position, 8, { goal }).last.candidates;
  const after = toDepth(replay(position, first.best.slice(0, stones)), 8, { lines: 1 }).last;
  expect(Math.abs(after.chance - 0.5)).toBeLessThan(0.15);
});

test('an even stone stays in the zone that its opening allows, and mirror images count as one', () => {
  const { last } = toDepth(played('h8', 'renju'), 2, { goal: 'even', opening: 'rif', lines: 10 });
  expect(movesOf(last).sort()).toEqual(['g9', 'h9']);
});
