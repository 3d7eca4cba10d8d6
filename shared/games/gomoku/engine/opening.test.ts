import { describe, expect, test } from 'vitest';
import { ticking } from '../../../../tests/support/gomoku-positions';
import { anyOpeningMove, stateAfter, stepped } from '../../../../tests/support/openings';
import { seeded } from '../../../base/random';
import { gomoku, openingUnderWay } from '../gomoku';
import { OPENINGS } from '../opening/steps';
import { legalPoints } from '../position';
import { openingMove } from './opening';
import { chooseMove } from './player';

const choose = (state, level, seed = 1, ms = 1e9) =>
  chooseMove(state, { level, ms, now: ticking(), random: seeded(seed) });

/** Its move, were Black's chance in each position what `chanceAfter` says of the last stone. */
const chooseIf = (chanceAfter, { opening, position }) =>
  openingMove(
    opening,
    position,
    (next) => ({ chance: chanceAfter(next.moves.at(-1)), best: legalPoints(next)[0] }),
    seeded(1),
  );

const FOUR_MOVES = 'h8, color white, i9, color black, j8, color white, g7';

const WITH_STEPS = OPENINGS.filter((name) => name !== 'free');

test.each(WITH_STEPS)('in %s it answers any steps legally, whatever it thinks of the positions', (opening) => {
  for (let seed = 0; seed < 4; seed++) {
    const random = seeded(seed);
    const moveIn = (state) =>
      gomoku.turn(state) === seed % 2 ? chooseIf(random, state) : anyOpeningMove(random, state);
    let state = stateAfter(opening, '');
    while (openingUnderWay(state)) state = stepped(state, moveIn(state));
    expect(state.stage).toBe('play');
  }
});

test.each([1, 2, 3, 4, 5, 6])('level %i plays an opening through with no time', (level) => {
  let state = stateAfter(WITH_STEPS[level - 1], '');
  while (openingUnderWay(state)) state = stepped(state, choose(state, level, 1, 0));
  expect(state.stage).toBe('play');
});

describe.each([1, 4])('level %i', (level) => {
  test.each([
    ['swap2', 'h8, a1, i8, o1, h9', 'color black'],
    ['swap2', 'a1, h8, o1, h9, a15', 'color white'],
    ['soosyrv8', 'h8, h9, i9, color white, a1, count 1', 'color black'],
    ['rif', 'h8, h9, i9, color white, g7, offer i8 a1', 'keep a1'],
  ])('in %s answers “%s” with %s', (opening, moves, answer) => {
    expect(choose(stateAfter(opening, moves), level)).toBe(answer);
  });
});

test('it takes White where Black must offer more fifth moves than there are good ones', () => {
  const chances = (move) => (['i8', 'i10', 'j9'].includes(move) ? 0.9 : 0.2);
  const answer = (count) => chooseIf(chances, stateAfter('yamaguchi', `h8, h9, i9, count ${count}`));
  expect([3, 4].map(answer)).toEqual(['color black', 'color white']);
});

test('it names the number whose last offer is even, and offers the best', () => {
  const chances = (move) => ({ i8: 0.9, i10: 0.8, j9: 0.52 })[move] ?? 0.2;
  const moves = 'h8, h9, i9, color white, g7';
  expect(chooseIf(chances, stateAfter('soosyrv8', moves))).toBe('count 3');
  const offer = chooseIf(chances, stateAfter('soosyrv8', `${moves}, count 3, color black`));
  expect(offer.split(' ').sort()).toEqual(['i10', 'i8', 'j9', 'offer']);
});

test('it offers ten in Taraguchi-10 only if the tenth is still good', () => {
  const state = stateAfter('taraguchi10', FOUR_MOVES);
  expect(chooseIf(() => 0.7, state)).toMatch(/^offer( \w+){10}$/);
  expect(chooseIf((move) => (['g7', 'h9'].includes(move) ? 0.7 : 0.3), state)).toBe('color black');
});

test('it adds two stones in Swap2 where neither colour is clearly better', () => {
  const state = stateAfter('swap2', 'b2, c3, e4');
  expect(
    stepped(
      state,
      chooseIf(() => 0.52, state),
    ).stage,
  ).toBe('add');
  expect(chooseIf(() => 0.3, state)).toBe('color white');
});

test('it varies its patterns', () => {
  const pattern = (seed) =>
    [0, 1, 2].reduce((state) => stepped(state, choose(state, 3, seed)), stateAfter('soosyrv8', ''));
  expect(new Set([1, 2, 3, 4, 5, 6].map((seed) => pattern(seed).position.moves.join())).size).toBeGreaterThan(3);
});
