import { type Board, DIRECTIONS, type Direction, EMPTY, type Point, rowThrough, STONE, shift } from './board';

export type Foul = 'overline' | 'double-four' | 'double-three';

/** Why Black may not play this empty point under Renju, if there is a reason. */
export const foulAt = (board: Board, point: Point): Foul | null =>
  foul({ size: board.size, cells: board.cells.slice() }, point);

export function forbiddenPoints(board: Board): Point[] {
  return [...board.cells.keys()].filter((point) => board.cells[point] === EMPTY && foulAt(board, point));
}

function foul(board: Board, point: Point): Foul | null {
  const lengths = DIRECTIONS.map((direction) => rowThrough(board, point, 'black', direction).length);
  if (lengths.includes(5)) return null;
  if (lengths.some((length) => length > 5)) return 'overline';
  return withBlackStone(board, point, () => {
    const fours = DIRECTIONS.reduce((sum, direction) => sum + countFours(board, point, direction), 0);
    if (fours > 1) return 'double-four';
    const threes = DIRECTIONS.map((direction) => straightFourPoints(board, point, direction)).filter(
      (points) => points.length > 0,
    );
    if (threes.length < 2) return null;
    const real = threes.filter((points) => points.some((next) => foul(board, next) === null));
    return real.length > 1 ? 'double-three' : null;
  });
}

function withBlackStone<T>(board: Board, point: Point, inspect: () => T): T {
  board.cells[point] = STONE.black;
  const result = inspect();
  board.cells[point] = EMPTY;
  return result;
}

/** The empty points at either end of Black's row through `point`. */
function openEnds(board: Board, point: Point, direction: Direction): Point[] {
  const row = rowThrough(board, point, 'black', direction);
  const ends = [shift(board.size, row[0], direction, -1), shift(board.size, row[row.length - 1], direction, 1)];
  return ends.filter((end): end is Point => end !== null && board.cells[end] === EMPTY);
}

const fivePoints = (board: Board, point: Point, direction: Direction): Point[] =>
  openEnds(board, point, direction).filter((end) => rowThrough(board, end, 'black', direction).length === 5);

const isStraightFour = (board: Board, point: Point, direction: Direction): boolean =>
  rowThrough(board, point, 'black', direction).length === 4 && fivePoints(board, point, direction).length === 2;

/** A straight four can be completed at two points and is still one four; `X.XXX.X` is two. */
const countFours = (board: Board, point: Point, direction: Direction): number =>
  isStraightFour(board, point, direction) ? 1 : fivePoints(board, point, direction).length;

/** Where one more stone makes a straight four of this line. A stone that makes five as well ends the game instead. */
function straightFourPoints(board: Board, point: Point, direction: Direction): Point[] {
  const makesFive = (end: Point): boolean =>
    DIRECTIONS.some((each) => rowThrough(board, end, 'black', each).length === 5);
  return openEnds(board, point, direction).filter(
    (end) => withBlackStone(board, end, () => isStraightFour(board, point, direction)) && !makesFive(end),
  );
}
