import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { crowded, played } from '../../../../../tests/support/gomoku-positions';
import { compileLearner } from '../../../../../tools/engine/learner';
import { pack } from '../../../../../tools/engine/samples';
import { coordinates, makePoint, parsePoint, RULES } from '../../board';
import { emptyLine, place, positionOf } from '../../position';
import { legalMoves, MoveList } from '../moves';
import { LOGIT, MAX_ESTIMATE, POLICY_LOGIT } from '../score';
import { nameOf, SearchBoard } from '../search-board';
import { ONE } from './layout';
import { evaluate, policyScores } from './network';
import trained from './weights.json';

function opinion(board, network = { evaluate, policyScores, MoveList }) {
  const list = new network.MoveList();
  list.fill(board);
  const moves = [...list.cells.subarray(0, list.length)];
  const policy = [...network.policyScores(board, list).subarray(0, list.length)];
  return { score: network.evaluate(board), moves, policy };
}

describe.each(RULES)('under %s', (rule) => {
  test('after any plays and undos, the network says what it says of a fresh board', () => {
    const walk = fc.array(fc.option(fc.nat(), { freq: 3 }), { minLength: 10, maxLength: 25 });
    const property = fc.property(crowded(rule), walk, fc.integer({ min: 1, max: 4 }), (start, steps, stride) => {
      const board = new SearchBoard(start);
      const path = [start];
      const visited = [];
      for (const [index, step] of steps.entries()) {
        const cells = legalMoves(board);
        if (step !== null && cells.length > 0) {
          board.play(cells[step % cells.length]);
          path.push(place(path.at(-1), nameOf(board.size, board.recent(1))));
        } else if (path.length > 1) {
          board.undo();
          path.pop();
        }
        if (index % stride === 0) visited.push({ position: path.at(-1), incremental: opinion(board) });
      }
      for (const { position, incremental } of visited) {
        // Another size makes the network start afresh.
        evaluate(new SearchBoard(positionOf(emptyLine(start.size === 9 ? 10 : 9, rule))));
        expect(incremental).toEqual(opinion(new SearchBoard(position)));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

test('a position scores the same when mirrored, and away from the edges on a larger board', () => {
  const { moves } = played('h8 h9 i9 g7 i7 i8');
  const scoreOn = (size, map) => {
    const points = moves.map((move) => map(...coordinates(15, parsePoint(15, move))));
    const names = points.map(([x, y]) => makePoint(size, y * size + x));
    return evaluate(new SearchBoard(positionOf({ ...emptyLine(size, 'freestyle'), moves: names })));
  };
  const score = scoreOn(19, (x, y) => [x + 2, y + 2]);
  expect(scoreOn(19, (x, y) => [y + 2, 16 - x])).toBe(score);
  expect(scoreOn(20, (x, y) => [x + 2, y + 2])).toBe(score);
});

test('the engine runs the network that the trainer fits', async () => {
  const { weights, learn } = await compileLearner();
  weights.set(trained.map((weight) => weight / ONE));
  const property = fc.property(fc.oneof(...RULES.map(crowded)), (position) => {
    const board = new SearchBoard(position);
    const { score, moves, policy } = opinion(board);
    const fitted = learn(pack({ board, moves }), 0.5);
    const top = Math.max(...policy);
    const loss =
      Math.log(policy.reduce((sum, each) => sum + Math.exp((each - top) / POLICY_LOGIT), 0)) +
      (top - policy[0]) / POLICY_LOGIT;
    const expected = Math.max(-MAX_ESTIMATE, Math.min(MAX_ESTIMATE, fitted.logit * LOGIT));
    expect(Math.abs(score - expected)).toBeLessThan(2);
    expect(Math.abs(loss - fitted.policy)).toBeLessThan(0.1);
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test('where there is no SIMD, the other kernel says exactly the same', async () => {
  const validate = vi.spyOn(WebAssembly, 'validate').mockReturnValueOnce(false);
  vi.resetModules();
  const scalar = {
    ...(await import('../search-board')),
    ...(await import('../moves')),
    ...(await import('./network')),
  };
  expect(validate).toHaveBeenCalledOnce();
  validate.mockRestore();
  const property = fc.property(
    fc.oneof(...RULES.map(crowded)),
    fc.array(fc.nat(), { maxLength: 6 }),
    (start, steps) => {
      const boards = [new SearchBoard(start), new scalar.SearchBoard(start)];
      for (const step of [0, ...steps]) {
        expect(opinion(boards[1], scalar)).toEqual(opinion(boards[0]));
        const cells = legalMoves(boards[0]);
        for (const board of cells.length > 0 ? boards : []) board.play(cells[step % cells.length]);
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 100 });
});
