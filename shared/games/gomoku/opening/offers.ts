import { type Problem, problem } from '../../../base/result';
import { coordinates, parsePoint } from '../board';
import { pointProblem } from '../legality';
import type { Position } from '../position';
import { ORIENTATIONS, orient } from '../tree/symmetry';

/** Equal for two moves if a turn, a flip or a shift takes the stones after one onto the stones after the other. */
export function shapeAfter({ size, moves }: Position, move: string): string {
  const points = [...moves, move].map((name) => parsePoint(size, name) ?? 0);
  const shapes = ORIENTATIONS.map((orientation) => {
    const places = points.map((point) => coordinates(size, orient(size, point, orientation)));
    const left = Math.min(...places.map(([x]) => x));
    const top = Math.min(...places.map(([, y]) => y));
    const stones = places.map(([x, y], index) => `${index % 2}:${x - left},${y - top}`);
    return stones.sort().join(' ');
  });
  return shapes.sort()[0];
}

/** Why `move` cannot be offered after the `earlier` ones, if it cannot. */
export function offerProblem(position: Position, earlier: string[], move: string): Problem | null {
  const reason = pointProblem(position, move);
  if (reason) return reason;
  if (earlier.includes(move)) return problem('offered-twice', `${move} is offered twice.`, `${move} 重复打点了。`);
  const shape = shapeAfter(position, move);
  const twin = earlier.find((other) => shapeAfter(position, other) === shape);
  if (!twin) return null;
  return problem(
    'same-shape',
    `${move} makes the same shape as ${twin}, only turned, mirrored or shifted. Offers must differ in shape.`,
    `${move} 与 ${twin} 的棋形相同，只是旋转、翻转或平移了。各个打点的棋形必须不同。`,
  );
}

/** The first of `moves` of each shape. */
export function distinctMoves(position: Position, moves: string[]): string[] {
  const shapes = moves.map((move) => shapeAfter(position, move));
  return moves.filter((_, index) => shapes.indexOf(shapes[index]) === index);
}
