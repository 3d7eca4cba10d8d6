// Searches for tests to hold the solver against. They use nothing of the engine, and only the smallest board.
import fc from 'fast-check';
import { pick, seeded } from '../../shared/base/random';
import type { Color, Point, Rule } from '../../shared/games/gomoku/board';
import {
  COLORS,
  DIRECTIONS,
  EMPTY,
  MIN_SIZE,
  makePoint,
  parsePoint,
  STONE,
  shift,
  winningRow,
} from '../../shared/games/gomoku/board';
import { emptyLine, type Position, place, positionOf } from '../../shared/games/gomoku/position';
import { foulAt } from '../../shared/games/gomoku/renju';

const MAX_FOUR_POINTS = 8;

/** The smallest board, up to half full. Stones that would make a four, or many ways to one, are mostly left out. */
export const small = (rule: Rule): fc.Arbitrary<Position> =>
  fc.noBias(fc.nat()).map((seed) => {
    const random = seeded(seed);
    const line = { ...emptyLine(MIN_SIZE, rule), first: pick(random, COLORS) };
    const position = positionOf(line);
    for (let tries = 16 + 24 * random(); tries > 0; tries--) {
      const [point, color] = [pick(random, empties(position)), pick(random, COLORS)];
      position.cells[point] = STONE[color];
      const isQuick = gaps(position, color, 4).length > 0 || gaps(position, color, 3).length > MAX_FOUR_POINTS;
      if (isQuick && random() < 0.95) position.cells[point] = EMPTY;
      else position.setup[color].push(makePoint(MIN_SIZE, point));
    }
    return position;
  });

const empties = ({ cells }: Position): Point[] => [...cells.keys()].filter((point) => cells[point] === EMPTY);

/** Every five points in a line on the smallest board. */
const WINDOWS = DIRECTIONS.flatMap((direction) =>
  Array.from({ length: MIN_SIZE ** 2 }, (_, start) =>
    [0, 1, 2, 3, 4].flatMap((steps) => shift(MIN_SIZE, start, direction, steps) ?? []),
  ),
).filter((window) => window.length === 5);

/** The empty points of the windows that hold this many stones of the colour, and none of the other. */
function gaps({ cells }: Position, color: Color, stones: number): Point[] {
  const found = new Set<Point>();
  for (const window of WINDOWS) {
    let own = 0;
    for (const point of window) if (cells[point] !== EMPTY) own += cells[point] === STONE[color] ? 1 : -5;
    if (own === stones) for (const point of window) if (cells[point] === EMPTY) found.add(point);
  }
  return [...found];
}

const fives = (position: Position, color: Color): Point[] =>
  gaps(position, color, 4).filter((point) => winningRow(position, position.rule, point, color));

const mayPlay = (position: Position, point: Point): boolean =>
  position.cells[point] === EMPTY &&
  !(position.rule === 'renju' && position.toMove === 'black' && foulAt(position, point));

const after = (position: Position, point: Point): Position => place(position, makePoint(position.size, point));

/** The fewest moves in which the side to move makes five, if each move before it must threaten five. Breadth first. */
export function shortestByFours(start: Position): number | null {
  const attacker = start.toMove;
  if (fives(start, attacker).length > 0) return 1;
  for (let moves = 2, level = [start]; level.length > 0; moves++) {
    const reached = new Map<string, Position>();
    for (const position of level) {
      for (const point of gaps(position, attacker, 3).filter((each) => mayPlay(position, each))) {
        const next = after(position, point);
        const threats = fives(next, attacker);
        if (threats.length === 0 || fives(next, next.toMove).length > 0) continue;
        if (threats.length > 1 || !mayPlay(next, threats[0])) return moves;
        const blocked = after(next, threats[0]);
        reached.set(blocked.cells.join(''), blocked);
      }
    }
    level = [...reached.values()];
  }
  return null;
}

/** Whether every move is legal, and the last is the attacker's five or a four that no move answers. */
export function lineWins(position: Position, [move, ...rest]: string[], attacker = position.toMove): boolean {
  const point = parsePoint(position.size, move);
  if (point === null || position.five || !mayPlay(position, point)) return false;
  const next = after(position, point);
  if (rest.length > 0) return lineWins(next, rest, attacker);
  if (position.toMove !== attacker) return false;
  if (next.five) return true;
  const threats = fives(next, attacker);
  const isUnanswerable = threats.length > 1 || (threats.length === 1 && !mayPlay(next, threats[0]));
  return isUnanswerable && fives(next, next.toMove).length === 0;
}

/** Whether the suggested moves make five within `moves`, whatever legal replies are made. */
export function holdsAgainstAll(
  position: Position,
  moves: number,
  suggest: (position: Position, moves: number) => string | null,
): boolean {
  const move = suggest(position, moves);
  const point = parsePoint(position.size, move ?? '');
  if (move === null || point === null || moves < 1 || !mayPlay(position, point)) return false;
  if (moves <= 2) return lineWins(position, [move]) && (moves === 2 || after(position, point).five !== null);

  const next = after(position, point);
  if (next.five) return true;
  const threats = fives(next, position.toMove);
  return empties(next).every((reply) => {
    if (!mayPlay(next, reply)) return true;
    const answered = after(next, reply);
    if (answered.five) return false;
    return threats.some((five) => five !== reply) || holdsAgainstAll(answered, moves - 1, suggest);
  });
}
