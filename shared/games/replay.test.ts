import { expect, test } from 'vitest';
import { seeded } from '../base/random';
import { USUAL_GOMOKU } from './gomoku/settings';
import { shuffleLayout } from './junqi/layout';
import { USUAL_JUNQI } from './junqi/settings';
import { deployMove } from './junqi/setup';
import { gameOf } from './registry';
import { ReplayCache } from './replay';

const stepsOf = (texts) => texts.map((text, index) => ({ seat: index % 2, text }));

const gomokuGame = (moves, changes = {}) => ({
  settings: { ...USUAL_GOMOKU },
  first: 0,
  steps: stepsOf(moves.split(' ')),
  ...changes,
});

const junqiGame = (...texts) => ({ settings: USUAL_JUNQI, first: 0, steps: stepsOf(texts) });
const [south, north] = [1, 2].map((seed) => deployMove(shuffleLayout(seeded(seed)), '0'.repeat(32)));
const sealed = `sealed ${'0'.repeat(64)}`;

const ask = (cache, history) => cache.statesOf(gameOf(history.settings), history);

/** Every state from the start, worked out with no cache. */
function replayed({ settings, first, steps }) {
  const game = gameOf(settings);
  const states = [game.start(settings, first)];
  for (const step of steps) {
    const next = game.apply(states.at(-1), step);
    if (!next.ok) break;
    states.push(next.value);
  }
  return states;
}

test.each([
  ['a move', gomokuGame('h8 h9'), gomokuGame('h8 h9 j9'), 3],
  ['an undo', gomokuGame('h8 h9 j9'), gomokuGame('h8'), 2],
  ['an undo and another move', gomokuGame('h8 h9 j9'), gomokuGame('h8 a1 j9'), 2],
  ['an illegal step', gomokuGame('h8 h9'), gomokuGame('h8 h9 h8 a1'), 3],
  ['an illegal step that is put right', gomokuGame('h8 h8 a1'), gomokuGame('h8 h9 a1'), 2],
  ['a reveal', junqiGame(south, sealed), junqiGame(south, north), 2],
  ['a change of opener', gomokuGame('h8'), gomokuGame('h8', { first: 1 }), 0],
  ['a change of settings', gomokuGame('h8'), gomokuGame('h8', { settings: { ...USUAL_GOMOKU, size: 19 } }), 0],
  ['a change of game', gomokuGame('h8'), junqiGame(south), 0],
])('after %s, only the states that changed are made again', (_change, before, after, reused) => {
  const cache = new ReplayCache();
  const earlier = ask(cache, before);
  const later = ask(cache, after);
  expect(later).toEqual(replayed(after));
  expect(later.filter((state) => earlier.includes(state))).toHaveLength(reused);
  expect(earlier).toEqual(replayed(before));
});

test('an equal history gives the same array', () => {
  const cache = new ReplayCache();
  expect(ask(cache, gomokuGame('h8 h9'))).toBe(ask(cache, gomokuGame('h8 h9')));
});
