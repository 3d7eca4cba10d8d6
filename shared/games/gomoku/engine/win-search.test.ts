import { expect, test } from 'vitest';
import { arranged, played, ticking } from '../../../../tests/support/gomoku-positions';
import { replay } from '../../../../tests/support/replay';
import { solve } from './solver/solver';
import { findWin } from './win-search';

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
  const end = replay(position, findWin(position, { nodes: 1_000_000 }).win.line);
  expect(end.five).not.toBeNull();
  expect(end.toMove).toBe('white');
});

test('“no win by fours” is said only when every four has been tried', () => {
  const manyFours = arranged('a1 b1 c1 a5 b5 c5 m10 n10 o10 m15 n15 o15 a13 b13 c13', 'f1 f5 j10 j15 f13');
  expect(findWin(manyFours, { nodes: 1 })).toEqual({ win: null, noWinByFours: false });
  expect(findWin(played('h8 i9'), { nodes: 50_000 })).toEqual({ win: null, noWinByFours: true });
});

test('a game that is over has no win to find', () => {
  expect(findWin(played('h8 a1 i8 a2 j8 a3 k8 a4 l8')).win).toBeNull();
});

test('with no limit on nodes, it stops when its time is up', () => {
  const now = ticking();
  expect(findWin(played('h8 i9'), { nodes: Infinity, time: { until: 300, now } }).win).toBeNull();
  expect(now()).toBeLessThan(310);
});
