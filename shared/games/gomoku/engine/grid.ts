import { coordinates, makePoint, PASS, type Point, parsePoint } from '../board';

/** A point of a 32×32 grid. The board sits inside a margin, so that a step along a line needs no bounds check. */
export type Cell = number;
/** 0 is Black and 1 is White. */
export type ColorIndex = number;

export const BLACK = 0;
export const WHITE = 1;
export const WIDTH = 32;
export const CELLS = WIDTH * WIDTH;
export const MARGIN = 5;
/** A corner of the margin, where no stone can be. */
export const NOWHERE = 0;

/** One step in each direction: across, down, and the two diagonals. */
export const STEPS = Int32Array.of(1, WIDTH, WIDTH + 1, 1 - WIDTH);

export const columnOf = (cell: Cell): number => cell & 31;
export const rowOf = (cell: Cell): number => cell >> 5;
export const cellAt = (column: number, row: number): Cell => (row << 5) | column;

export function cellOf(size: number, point: Point): Cell {
  const [x, y] = coordinates(size, point);
  return cellAt(x + MARGIN, y + MARGIN);
}

const pointOf = (size: number, cell: Cell): Point => (rowOf(cell) - MARGIN) * size + columnOf(cell) - MARGIN;

export const centreOf = (size: number): Cell => cellAt(MARGIN + (size >> 1), MARGIN + (size >> 1));

/** A point's name, or `PASS` for `NOWHERE`. */
export const nameOf = (size: number, cell: Cell): string =>
  cell === NOWHERE ? PASS : makePoint(size, pointOf(size, cell));

/** `NOWHERE` for a pass, or for any other name that is no point of the board. */
export function cellNamed(size: number, name: string): Cell {
  const point = parsePoint(size, name);
  return point === null ? NOWHERE : cellOf(size, point);
}

/** Chebyshev distance: the larger of the column and row differences. */
export const distance = (a: Cell, b: Cell): number =>
  Math.max(Math.abs(columnOf(a) - columnOf(b)), Math.abs(rowOf(a) - rowOf(b)));

/** Every line of the grid has a number below this. A row's number is the row. */
export const LINES = 256;

export function lineOf(cell: Cell, direction: number): number {
  if (direction === 0) return rowOf(cell);
  if (direction === 1) return 64 + columnOf(cell);
  return direction === 2 ? 160 + columnOf(cell) - rowOf(cell) : 192 + columnOf(cell) + rowOf(cell);
}

/** Where a cell is on its line. One step in the direction adds one. */
export const placeOf = (cell: Cell, direction: number): number => (direction === 1 ? rowOf(cell) : columnOf(cell));

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);
