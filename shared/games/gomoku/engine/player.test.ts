import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { arranged, crowded, played, ticking } from '../../../../tests/support/gomoku-positions';
import { seeded } from '../../../base/random';
import { makePoint, RULES } from '../board';
import { gomoku, startFrom } from '../gomoku';
import { USUAL_GOMOKU } from '../settings';
import { chooseMove } from './player';

const LEVELS = [1, 2, 3, 4, 5, 6];
const SEEDS = [...Array(100).keys()];

const stateOf = (position) => startFrom(position, 'free', 0);
const choose = (state, level, seed = 1, ms = 4) =>
  chooseMove(state, { level, ms, now: ticking(), random: seeded(seed) });

function advance(state, move) {
  const applied = gomoku.apply(state, { seat: gomoku.turn(state), text: move });
  expect(applied.problem).toBeUndefined();
  return applied.value;
}

describe.each(RULES)('under %s', (rule) => {
  test('every level moves legally from any set-up, with or without time', () => {
    const property = fc.property(crowded(rule), fc.constantFrom(...LEVELS), fc.nat(8), (position, level, ms) => {
      let state = stateOf(position);
      for (let ply = 0; ply < 3 && !gomoku.outcome(state); ply++) state = advance(state, choose(state, level, ply, ms));
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  test.each([1, 3, 6])('level %i plays a Swap2 game to its end', (level) => {
    let state = gomoku.start({ ...USUAL_GOMOKU, rule, size: 9, opening: 'swap2' }, 0);
    for (let ply = 0; !gomoku.outcome(state); ply++) state = advance(state, choose(state, level, ply));
    expect(state.stage).toBe('play');
  });
});

test.each(LEVELS)('level %i passes when only a foul is left', (level) => {
  const black = 'a1 b1 c1 e1 f1';
  const rest = [...Array(225).keys()]
    .map((point) => makePoint(15, point))
    .filter((name) => !`${black} d1`.split(' ').includes(name));
  expect(choose(stateOf(arranged(black, rest.join(' '), 'renju')), level)).toBe('pass');
});

test.each([3, 4, 5, 6])('level %i wins before it blocks, and knows that six is no win in exact five', (level) => {
  const [black, white] = ['c3 d3 e3 g3 h3', 'a15 b15 c15 d15'];
  expect(choose(stateOf(arranged(black, white)), level)).toBe('f3');
  expect(choose(stateOf(arranged(black, white, 'standard')), level)).toBe('e15');
});

test.each(LEVELS)('level %i varies its answer to the first stone', (level) => {
  const answers = SEEDS.slice(0, 12).map((seed) => choose(stateOf(played('h8')), level, seed));
  expect(new Set(answers).size).toBeGreaterThan(2);
});

test('level 1 overlooks a diagonal three more often than a straight one, and still plays nearby', () => {
  const answers = (moves) => SEEDS.map((seed) => choose(stateOf(played(moves)), 1, seed));
  const [straight, diagonal] = [answers('g8 g10 h8 k5 i8'), answers('g7 g10 h8 k5 i9')];
  const misses = (moves, blocks) => moves.filter((move) => !blocks.includes(move)).length;
  expect(misses(straight, ['f8', 'j8'])).toBeGreaterThan(5);
  expect(misses(diagonal, ['f6', 'j10'])).toBeGreaterThan(misses(straight, ['f8', 'j8']));
  expect([...straight, ...diagonal].filter((move) => !/^[d-m]([3-9]|1[0-3])$/.test(move))).toEqual([]);
});

test('it stops by the time allowed', () => {
  const now = ticking();
  chooseMove(stateOf(played('b12 d11 e13 d12')), { level: 6, ms: 50, now, random: seeded(1) });
  expect(now()).toBeLessThanOrEqual(50);
});

test('a level below the top plays the same however much time it has', () => {
  const state = stateOf(played('k9 l7 n7 k8 j9 l9'));
  expect(choose(state, 5, 1, 1e9)).toBe(choose(state, 5, 2, 1000));
});
