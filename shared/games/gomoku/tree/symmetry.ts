import { coordinates, type Point } from '../board';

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
