import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { crowded } from '../../../../tests/support/gomoku-positions';
import { COLORS, EMPTY, makePoint, RULES, winningRow } from '../board';
import { place } from '../position';
import { forbiddenPoints } from '../renju';
import { isLegal } from './moves';
import { evaluate } from './network/network';
import { THREATS, Threat } from './patterns';
import { cellOf, SearchBoard, WIDTH } from './search-board';

const range = (length) => [...Array(length).keys()];
const emptyPoints = ({ cells }) => range(cells.length).filter((point) => cells[point] === EMPTY);

function snapshot(board) {
  const { side, empties, hash, check, size } = board;
  const cells = range(size * size).map((point) => cellOf(size, point));
  const sides = [0, 1].map((each) => [
    cells.map((cell) => [board.holds(each, cell), board.shape(each, cell), board.threat(each, cell)]).join(),
    range(THREATS).map((threat) => board.count(each, threat)),
    range(WIDTH).map((row) => board.foursIn(each, row)),
  ]);
  return { side, empties, hash, check, sides, score: evaluate(board) };
}

describe.each(RULES)('under %s', (rule) => {
  test('the state after each play and undo equals a fresh one', () => {
    const walk = fc.array(fc.option(fc.nat(), { freq: 3 }), { minLength: 10, maxLength: 25 });
    const property = fc.property(crowded(rule), walk, (start, steps) => {
      const board = new SearchBoard(start);
      const path = [start];
      for (const step of steps) {
        const points = emptyPoints(path.at(-1));
        if (step !== null && points.length > 0) {
          const point = points[step % points.length];
          board.play(cellOf(start.size, point));
          path.push(place(path.at(-1), makePoint(start.size, point)));
        } else if (path.length > 1) {
          board.undo();
          path.pop();
        }
        expect(snapshot(board)).toEqual(snapshot(new SearchBoard(path.at(-1))));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 15 });
  });

  test('a point makes five exactly where the rules say that it wins', () => {
    const property = fc.property(crowded(rule), (position) => {
      const board = new SearchBoard(position);
      COLORS.forEach((color, side) => {
        const fives = emptyPoints(position).filter(
          (point) => board.threat(side, cellOf(board.size, point)) === Threat.Five,
        );
        expect(fives).toEqual(emptyPoints(position).filter((point) => winningRow(position, rule, point, color)));
      });
    });
    fc.assert(property, { seed: 2, numRuns: 40 });
  });
});

test('fouls are those of the rules', () => {
  let seen = 0;
  const property = fc.property(crowded('renju'), (position) => {
    const board = new SearchBoard({ ...position, toMove: 'black' });
    const fouls = emptyPoints(position).filter((point) => !isLegal(board, cellOf(board.size, point)));
    seen += fouls.length;
    expect(fouls).toEqual(forbiddenPoints(position));
  });
  fc.assert(property, { seed: 3, numRuns: 150 });
  expect(seen).toBeGreaterThan(200);
});
