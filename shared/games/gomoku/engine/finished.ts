import { type Color, colorAt, EMPTY, otherColor, PASS, parsePoint, winningRow } from '../board';
import { type Position, positionOf } from '../position';
import { foulAt } from '../renju';
import type { Assessment } from './assessment';

/** A set-up, or a record that goes on after its end, may hold a five that the last move did not make. */
const hasFive = (position: Position, color: Color): boolean =>
  position.cells.some(
    (_, point) => colorAt(position, point) === color && winningRow(position, position.rule, point, color),
  );

/** Whether the last move was Black's, on a point that Renju forbids. */
export function endsInFoul(position: Position): boolean {
  const { size, rule, moves, toMove } = position;
  const point = parsePoint(size, moves.at(-1) ?? PASS);
  if (rule !== 'renju' || toMove !== 'white' || point === null) return false;
  const before = positionOf({ ...position, moves: moves.slice(0, -1) });
  return before.cells[point] === EMPTY && foulAt(before, point) !== null;
}

/** The assessment of a position in which the game is over, or null if it goes on. */
export function finalAssessment(position: Position): Assessment | null {
  const { toMove, moves, cells } = position;
  const fiveMaker = [otherColor(toMove), toMove].find((color) => hasFive(position, color));
  const winner = fiveMaker ?? (endsInFoul(position) ? 'white' : null);
  if (winner) return { chance: Number(winner === 'black'), forced: { winner, plies: 0 }, best: [] };
  const bothPassed = moves.at(-1) === PASS && moves.at(-2) === PASS;
  return bothPassed || !cells.includes(EMPTY) ? { chance: 0.5, forced: null, best: [] } : null;
}
