export const COLORS = ['black', 'white'] as const;
export type Color = (typeof COLORS)[number];

export const RULES = ['freestyle', 'standard', 'renju'] as const;
export type Rule = (typeof RULES)[number];

export const MIN_SIZE = 9;
export const MAX_SIZE = 20;
export const USUAL_SIZE = 15;
export const PASS = 'pass';

/** Renju is played only on 15×15. */
export const fitsBoard = (rule: Rule, size: number): boolean => rule !== 'renju' || size === USUAL_SIZE;

/** `y * size + x`, with x from the left and y from the top, both from 0. */
export type Point = number;

export const EMPTY = 0;
export const STONE = { black: 1, white: 2 } as const;

export interface Board {
  size: number;
  /** By point: `EMPTY` or a `STONE`. */
  cells: Uint8Array;
}

export type Direction = readonly [dx: number, dy: number];
export const DIRECTIONS: readonly Direction[] = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

export const otherColor = (color: Color): Color => (color === 'black' ? 'white' : 'black');

export const colorAt = ({ cells }: Board, point: Point): Color | null => COLORS[cells[point] - 1] ?? null;

export const pointAt = (size: number, x: number, y: number): Point | null =>
  x >= 0 && y >= 0 && x < size && y < size ? y * size + x : null;

export const coordinates = (size: number, point: Point): [x: number, y: number] => [
  point % size,
  Math.floor(point / size),
];

export function shift(size: number, point: Point, [dx, dy]: Direction, distance: number): Point | null {
  const [x, y] = coordinates(size, point);
  return pointAt(size, x + dx * distance, y + dy * distance);
}

/** A column letter from the left (i is used) and a row number from the bottom: `h8`. */
export function makePoint(size: number, point: Point): string {
  const [x, y] = coordinates(size, point);
  return `${String.fromCharCode(97 + x)}${size - y}`;
}

export function parsePoint(size: number, name: string): Point | null {
  if (!/^[a-z][1-9]\d?$/.test(name)) return null;
  return pointAt(size, name.charCodeAt(0) - 97, size - Number(name.slice(1)));
}

/** The names of points that are written with spaces between them. */
export const listed = (points = ''): string[] => points.split(' ').filter(Boolean);

/** The unbroken row, in order, that a stone of `color` at `point` is or would be part of. */
export function rowThrough({ size, cells }: Board, point: Point, color: Color, direction: Direction): Point[] {
  const row = [point];
  for (const sign of [-1, 1]) {
    let next = shift(size, point, direction, sign);
    while (next !== null && cells[next] === STONE[color]) {
      if (sign < 0) row.unshift(next);
      else row.push(next);
      next = shift(size, next, direction, sign);
    }
  }
  return row;
}

export function winningRow(board: Board, rule: Rule, point: Point, color: Color): Point[] | null {
  const longWins = rule === 'freestyle' || (rule === 'renju' && color === 'white');
  const rows = DIRECTIONS.map((direction) => rowThrough(board, point, color, direction));
  return rows.find((row) => row.length === 5 || (longWins && row.length > 5)) ?? null;
}

/** The eight ways to turn and flip a board. Bit 1 mirrors left and right, 2 top and bottom, and 4 then swaps the axes. */
export const ORIENTATIONS = [0, 1, 2, 3, 4, 5, 6, 7] as const;
export type Orientation = (typeof ORIENTATIONS)[number];

export function orient(size: number, point: Point, orientation: Orientation): Point {
  const [column, row] = coordinates(size, point);
  const x = orientation & 1 ? size - 1 - column : column;
  const y = orientation & 2 ? size - 1 - row : row;
  return orientation & 4 ? x * size + y : y * size + x;
}

/** The orientation that does `first`, and then `second`. */
export function followedBy(first: Orientation, second: Orientation): Orientation {
  // After a swap of the axes, each mirror acts as the other.
  const mirrors = first & 4 ? ((second & 1) << 1) | ((second & 2) >> 1) : second & 3;
  return (first ^ mirrors ^ (second & 4)) as Orientation;
}

export const inverseOf = (orientation: Orientation): Orientation =>
  ORIENTATIONS.find((other) => followedBy(orientation, other) === 0) ?? 0;

/** For a name that has been checked. */
export function pointNamed(size: number, name: string): Point {
  const point = parsePoint(size, name);
  if (point === null) throw new Error(`${name} is not a point of the board`);
  return point;
}
