import { type Problem, problem } from '../../base/result';
import { EMPTY, makePoint, parsePoint } from './board';
import type { Position } from './position';
import { type Foul, foulAt } from './renju';

const FOULS: Record<Foul, Problem> = {
  overline: problem('overline', 'Black may not make an overline: six or more in a row.', '黑方不能下长连禁手。'),
  'double-four': problem('double-four', 'Black may not make two fours at once.', '黑方不能下四四禁手。'),
  'double-three': problem('double-three', 'Black may not make two open threes at once.', '黑方不能下三三禁手。'),
};

/** Why the side to move may not put a stone there, if it may not. */
export function pointProblem(position: Position, move: string): Problem | null {
  const point = parsePoint(position.size, move);
  if (point === null) {
    return problem('no-such-point', 'That is not a point on this board, such as h8.', '这不是棋盘上的点，例如 h8。');
  }
  if (position.cells[point] !== EMPTY) return problem('occupied', `${move} is taken.`, `${move} 已有棋子。`);
  const foul = position.rule === 'renju' && position.toMove === 'black' ? foulAt(position, point) : null;
  return foul && FOULS[foul];
}

export const legalPoints = (position: Position): string[] =>
  Array.from(position.cells, (_, point) => makePoint(position.size, point)).filter(
    (move) => !pointProblem(position, move),
  );
