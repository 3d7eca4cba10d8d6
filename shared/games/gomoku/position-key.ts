import { seeded } from '../../base';
import type { Color, Orientation, Point } from './board';
import { colorAt, MAX_SIZE, makePoint, ORIENTATIONS, orient, otherColor, parsePoint } from './board';
import type { Position } from './position';

/** The name of a point once the board is turned. A pass stays as it is. */
export function turned(size: number, move: string, orientation: Orientation): string {
  const point = parsePoint(size, move);
  return point === null ? move : makePoint(size, orient(size, point, orientation));
}

/** Gives the points that a move becomes in each orientation that leaves the stones as they are. */
export function symmetriesOf({ size, cells }: Position): (move: string) => string[] {
  const same = ORIENTATIONS.filter((each) => cells.every((stone, point) => stone === cells[orient(size, point, each)]));
  return (move) => same.map((orientation) => turned(size, move, orientation));
}

/** A number of 44 bits for each point and colour, so that the sum over a full board is still exact. */
const nextKey = seeded(7);
const randomBits = (): number => Math.floor(nextKey() * 2 ** 22);
const KEYS = Float64Array.from({ length: 2 * MAX_SIZE ** 2 }, () => randomBits() * 2 ** 22 + randomBits());

/** Tells positions apart whatever the order of their moves, and however they are turned. It is never stored. */
export class PositionKey {
  readonly text: string;
  /** Turns this position into the one that stands for all eight. */
  readonly orientation: Orientation;

  private constructor(
    private readonly board: Pick<Position, 'size' | 'rule'>,
    private readonly toMove: Color,
    /** The hash in each orientation. */
    private readonly sums: number[],
  ) {
    const least = Math.min(...sums);
    this.orientation = ORIENTATIONS[sums.indexOf(least)];
    this.text = `${least} ${toMove} ${board.size} ${board.rule}`;
  }

  static of(position: Position): PositionKey {
    const { size, rule, toMove, cells } = position;
    let sums = ORIENTATIONS.map(() => 0);
    for (const point of cells.keys()) {
      const color = colorAt(position, point);
      if (color) sums = withStone(sums, size, point, color);
    }
    return new PositionKey({ size, rule }, toMove, sums);
  }

  after(move: string): PositionKey {
    const { board, toMove, sums } = this;
    const point = parsePoint(board.size, move);
    return new PositionKey(
      board,
      otherColor(toMove),
      point === null ? sums : withStone(sums, board.size, point, toMove),
    );
  }
}

const withStone = (sums: number[], size: number, point: Point, color: Color): number[] =>
  ORIENTATIONS.map((each) => sums[each] + KEYS[2 * orient(size, point, each) + Number(color === 'white')]);
