import { type Color, colorAt, DIRECTIONS, type Direction, EMPTY, type Point, STONE, shift, winningRow } from './board';
import type { Position } from './position';
import { foulAt } from './renju';

const REACH = [-4, -3, -2, -1, 1, 2, 3, 4];

/** The winning rows along this line that one more stone near `point` would make. */
function fivesNear(position: Position, point: Point, color: Color, direction: Direction): Point[][] {
  return REACH.flatMap((distance) => {
    const other = shift(position.size, point, direction, distance);
    if (other === null || position.cells[other] !== EMPTY) return [];
    const row = winningRow(position, position.rule, other, color);
    return row?.includes(point) ? [row] : [];
  });
}

/** The rows of the straight four that a stone at this empty point would make. */
function straightFourAt(position: Position, point: Point, color: Color): Point[] {
  const after = { ...position, cells: position.cells.slice() };
  after.cells[point] = STONE[color];
  const rows = DIRECTIONS.map((direction) => fivesNear(after, point, color, direction)).filter(
    ({ length }) => length > 1,
  );
  const isForbidden = rows.length > 0 && position.rule === 'renju' && color === 'black' && foulAt(position, point);
  return isForbidden ? [] : rows.flat(2);
}

/** The stones of that colour that are in a four or an open three. */
export function threateningStones(position: Position, color: Color): Point[] {
  const stones = new Set<Point>();
  for (const [point, cell] of position.cells.entries()) {
    if (cell !== EMPTY) continue;
    const row = winningRow(position, position.rule, point, color) ?? straightFourAt(position, point, color);
    for (const each of row) if (colorAt(position, each) === color) stones.add(each);
  }
  return [...stones];
}
