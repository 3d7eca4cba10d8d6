import { type Problem, problem } from '../../base';
import type { Board, Color, Point, Rule } from './board';
import { COLORS, colorAt, EMPTY, makePoint, otherColor, PASS, parsePoint, STONE, winningRow } from './board';
import { type Foul, foulAt } from './renju';

/** Stones put down beforehand, then moves of alternating colour. Each is a point's name or `PASS`. */
export interface Line {
  size: number;
  rule: Rule;
  setup: Record<Color, string[]>;
  /** Who makes the first of `moves`. */
  first: Color;
  moves: string[];
}

export interface Position extends Line, Board {
  toMove: Color;
  /** The row that the last move won with. */
  five: Point[] | null;
}

export const emptyLine = (size: number, rule: Rule): Line => ({
  size,
  rule,
  setup: { black: [], white: [] },
  first: 'black',
  moves: [],
});

export const hasSetup = ({ setup }: Pick<Line, 'setup'>): boolean => setup.black.length + setup.white.length > 0;

/** Only the fields of a `Line`, with its first `count` moves, or with all of them. */
export function lineAfter({ size, rule, setup, first, moves }: Line, count = moves.length): Line {
  return { size, rule, setup, first, moves: moves.slice(0, count) };
}

/** The points on which one colour has put stones, in order: those set up, then those played. */
export function stonesOf({ setup, first, moves }: Line, color: Color): string[] {
  const played = moves.filter((_, index) => index % 2 === (color === first ? 0 : 1));
  return [...setup[color], ...played.filter((move) => move !== PASS)];
}

/** Makes a move without asking whether it is allowed: records from elsewhere hold fouls and early passes. */
export function place(position: Position, move: string): Position {
  const { size, rule, toMove } = position;
  const point = parsePoint(size, move);
  const cells = position.cells.slice();
  if (point !== null) cells[point] = STONE[toMove];
  const five = point === null ? null : winningRow(position, rule, point, toMove);
  return { ...position, cells, five, toMove: otherColor(toMove), moves: [...position.moves, move] };
}

export function positionOf({ size, rule, setup, first, moves }: Line): Position {
  const cells = new Uint8Array(size * size);
  for (const color of COLORS) {
    for (const name of setup[color]) {
      const point = parsePoint(size, name);
      if (point !== null) cells[point] = STONE[color];
    }
  }
  return moves.reduce(place, { size, rule, setup, first, moves: [], cells, toMove: first, five: null });
}

/** The position at the end of a line, with all its stones set up. They are read from the board, as a point may be named twice. */
export function stonesOnly(line: Line): Line {
  const position = positionOf(line);
  const stones = { ...emptyLine(line.size, line.rule), first: position.toMove };
  for (const point of position.cells.keys()) {
    const color = colorAt(position, point);
    if (color) stones.setup[color].push(makePoint(line.size, point));
  }
  return stones;
}

const FOULS: Record<Foul, Problem> = {
  overline: problem('overline', 'Black may not make an overline: six or more in a row.', '黑方不能下长连禁手。'),
  'double-four': problem('double-four', 'Black may not make two fours at once.', '黑方不能下四四禁手。'),
  'double-three': problem('double-three', 'Black may not make two open threes at once.', '黑方不能下三三禁手。'),
};

/** Why the side to move may not put a stone there, if it may not. */
export function pointProblem(position: Position, move: string): Problem | null {
  const point = parsePoint(position.size, move);
  if (point === null) {
    return problem('no-such-point', 'That is not a point on this board, such as h8.', '这不是棋盘上的点，例如 h8。');
  }
  if (position.cells[point] !== EMPTY) return problem('occupied', `${move} is taken.`, `${move} 已有棋子。`);
  const foul = position.rule === 'renju' && position.toMove === 'black' ? foulAt(position, point) : null;
  return foul && FOULS[foul];
}

export const legalPoints = (position: Position): string[] =>
  Array.from(position.cells, (_, point) => makePoint(position.size, point)).filter(
    (move) => !pointProblem(position, move),
  );
