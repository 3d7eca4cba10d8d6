import {
  coordinates,
  type Direction,
  inverseOf,
  type Orientation,
  orient,
  type Point,
  pointAt,
  shift,
} from '../../../shared/games/gomoku/board';

/** Where the lines of a board fall on a square canvas, in whole device pixels. */
export interface GomokuGrid {
  size: number;
  side: number;
  cell: number;
  /** The first pixel of the first line. */
  origin: number;
  lineWidth: number;
  /** How the board is turned and flipped on the screen. A point keeps its name. */
  orientation: Orientation;
}

/** `margin` is the room outside the outer lines, in cells. */
export function gridFor(size: number, side: number, margin: number, orientation: Orientation = 0): GomokuGrid {
  const cell = Math.max(1, Math.floor(side / (size - 1 + 2 * margin)));
  const lineWidth = Math.max(1, Math.round(cell / 44));
  return { size, side, cell, lineWidth, orientation, origin: Math.floor((side - cell * (size - 1) - lineWidth) / 2) };
}

export const lineCentre = ({ origin, cell, lineWidth }: GomokuGrid, index: number): number =>
  origin + index * cell + lineWidth / 2;

export function centreOf(grid: GomokuGrid, point: Point): [x: number, y: number] {
  const [x, y] = coordinates(grid.size, orient(grid.size, point, grid.orientation));
  return [lineCentre(grid, x), lineCentre(grid, y)];
}

export function pointNear(grid: GomokuGrid, x: number, y: number): Point | null {
  const line = (pixel: number): number => Math.round((pixel - lineCentre(grid, 0)) / grid.cell);
  const onScreen = pointAt(grid.size, line(x), line(y));
  return onScreen === null ? null : orient(grid.size, onScreen, inverseOf(grid.orientation));
}

/** The neighbour of `point` in a direction on the screen. */
export function pointBeside(size: number, point: Point, direction: Direction, orientation: Orientation = 0): Point {
  const onScreen = shift(size, orient(size, point, orientation), direction, 1);
  return onScreen === null ? point : orient(size, onScreen, inverseOf(orientation));
}

export function starPoints(size: number): Point[] {
  const inset = size < 13 ? 2 : 3;
  const lines = [inset, size - 1 - inset];
  const corners = lines.flatMap((y) => lines.map((x) => y * size + x));
  return size % 2 === 1 ? [...corners, (size * size - 1) / 2] : corners;
}
