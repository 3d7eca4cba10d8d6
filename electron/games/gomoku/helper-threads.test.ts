import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../../shared/base/random';
import { RULES } from '../../../shared/games/gomoku/board';
import { analyse } from '../../../shared/games/gomoku/engine/analysis';
import { USUAL_QUESTION } from '../../../shared/games/gomoku/engine/assessment';
import { chooseMove } from '../../../shared/games/gomoku/engine/player';
import { review } from '../../../shared/games/gomoku/engine/review';
import { SearchBoard } from '../../../shared/games/gomoku/engine/search-board';
import { persistentTable, TranspositionTable } from '../../../shared/games/gomoku/engine/transposition-table';
import { gomoku, startFrom } from '../../../shared/games/gomoku/gomoku';
import { emptyLine } from '../../../shared/games/gomoku/position';
import { crowded, played } from '../../../tests/support/gomoku-positions';
import { HelperThreads } from './helper-threads';

const SOURCE = fs.readFileSync(new URL('../../../dist/worker-helper.cjs', import.meta.url), 'utf8');
const GAME = { ...emptyLine(15, 'freestyle'), moves: 'h8 h7 h9 h10 i7 g9 g7 i9 f6 i11 j12 j8 e5'.split(' ') };

const stateOf = (position) => startFrom(position, 'free', 0);
const refusalOf = (state, text) => gomoku.apply(state, { seat: gomoku.turn(state), text }).problem;

/** Blocks, as a searching thread does. The test's time limit cannot end that, so it has its own. */
function waitFor(isDone) {
  const pause = new Int32Array(new SharedArrayBuffer(4));
  for (let tries = 0; tries < 6000; tries++) {
    if (isDone()) return true;
    Atomics.wait(pause, 0, 0, 10);
  }
  return false;
}

const reviewAlone = review(GAME, { nodes: 2000 });

describe.each([2, 3, 5])('with %i threads', (threads) => {
  const helpers = new HelperThreads(threads - 1, SOURCE);

  test('the helpers fill the shared table', () => {
    const position = played('h8 h9 i9 g7');
    const table = new TranspositionTable(new SharedArrayBuffer(2 ** 20));
    const job = { kind: 'search', position, table: table.buffer, question: USUAL_QUESTION };
    expect(helpers.during(job, () => waitFor(() => table.probe(new SearchBoard(position))))).toBe(true);
  });

  test('every move is legal, and so is every line of an analysis', () => {
    const property = fc.property(fc.oneof(...RULES.map(crowded)), fc.nat(15), (position, ms) => {
      const state = stateOf(position);
      const move = chooseMove(state, { level: 6, ms, now: () => performance.now(), random: seeded(ms), helpers });
      expect(refusalOf(state, move)).toBeUndefined();
    });
    fc.assert(property, { seed: threads, numRuns: 60 });

    let depth = 0;
    const line = { ...emptyLine(15, 'renju'), moves: GAME.moves.slice(0, 6) };
    const options = { table: persistentTable(), report: (figures) => (depth = figures.depth), helpers };
    const { candidates } = analyse(line, USUAL_QUESTION, { ...options, now: () => 0, isInterrupted: () => depth >= 8 });
    expect(candidates).toHaveLength(3);
    for (const { best } of candidates) {
      let state = stateOf(played(line.moves.join(' '), 'renju'));
      for (const text of best) {
        expect(refusalOf(state, text)).toBeUndefined();
        state = gomoku.apply(state, { seat: gomoku.turn(state), text }).value;
      }
    }
  });

  test('a review is the same as on one thread, even if the helpers make all of it', () => {
    const results = [];
    const patient = {
      during: (job, work) =>
        helpers.during(job, (collect) => {
          waitFor(() => results.push(...collect()) > GAME.moves.length);
          return work(() => results);
        }),
    };
    expect(review(GAME, { nodes: 2000, helpers: patient })).toEqual(reviewAlone);
    expect(results).toHaveLength(GAME.moves.length + 1);
  });
});
