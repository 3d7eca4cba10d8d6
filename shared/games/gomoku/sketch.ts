import { type Board, type Point, parsePoint } from './board';
import type { Position } from './position';

/* A sketch is a position for a lobby: a digit for each cell, then the points of the last stone and of any five. */

export function makeSketch({ size, cells, moves, five }: Position): string {
  const last = parsePoint(size, moves.at(-1) ?? '');
  return [cells.join(''), ...(last === null ? [] : [last, ...(five ?? [])])].join(' ');
}

export function parseSketch(size: number, sketch: string): { board: Board; last: Point | null; five: Point[] | null } {
  const [cells, ...rest] = sketch.split(' ');
  const [last = null, ...five] = rest.map(Number).filter((point) => cells[point] !== undefined);
  return {
    board: { size, cells: Uint8Array.from(cells.slice(0, size * size), Number) },
    last,
    five: five.length > 0 ? five : null,
  };
}
