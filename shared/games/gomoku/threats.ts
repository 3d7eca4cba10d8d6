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

/** For each line in which a stone at this empty point would make a straight four, the points of its fives. */
function straightFoursAt(position: Position, point: Point, color: Color): Point[][] {
  const after = { ...position, cells: position.cells.slice() };
  after.cells[point] = STONE[color];
  const lines = DIRECTIONS.map((direction) => fivesNear(after, point, color, direction)).filter(
    ({ length }) => length > 1,
  );
  const isForbidden = lines.length > 0 && position.rule === 'renju' && color === 'black' && foulAt(position, point);
  return isForbidden ? [] : lines.map((rows) => rows.flat());
}

/** A row that must be answered. Its `stones` are in order. */
export interface ThreatRow {
  kind: 'open-four' | 'four' | 'open-three';
  stones: Point[];
}

/** The fours of one colour, and then its open threes. */
export function threatsOf(position: Position, color: Color): ThreatRow[] {
  const stonesIn = (row: Point[]): Point[] =>
    [...new Set(row)].filter((point) => colorAt(position, point) === color).sort((a, b) => a - b);
  const [fours, threes] = [new Map<string, ThreatRow>(), new Map<string, ThreatRow>()];
  for (const [point, cell] of position.cells.entries()) {
    if (cell !== EMPTY) continue;
    const five = winningRow(position, position.rule, point, color);
    if (five) {
      const stones = stonesIn(five);
      fours.set(`${stones}`, { kind: fours.has(`${stones}`) ? 'open-four' : 'four', stones });
    } else {
      for (const stones of straightFoursAt(position, point, color).map(stonesIn))
        threes.set(`${stones}`, { kind: 'open-three', stones });
    }
  }
  const isInFour = (three: ThreatRow): boolean =>
    [...fours.values()].some(({ stones }) => stones.filter((stone) => three.stones.includes(stone)).length > 1);
  return [...fours.values(), ...[...threes.values()].filter((three) => !isInFour(three))];
}

/** The stones of that colour that are in a four or an open three. */
export const threateningStones = (position: Position, color: Color): Point[] => [
  ...new Set(threatsOf(position, color).flatMap(({ stones }) => stones)),
];
