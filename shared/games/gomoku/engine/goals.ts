import { COLORS, pointNamed } from '../board';
import { distinctMoves } from '../opening/machine';
import { isInZone, OPENING_RULES, type OpeningStep, type Zone } from '../opening/steps';
import { hasSetup, legalPoints, type Position, place, stonesOf } from '../position';
import { symmetriesOf } from '../position-key';
import type { Question } from './assessment';
import { deepen, deepenEach, type Iteration, type SearchResources } from './deepening';
import { candidates } from './moves';
import type { ScoredMove } from './search';
import { type Cell, cellNamed, distance, nameOf, SearchBoard } from './search-board';

/* Which moves an analysis scores for each of its goals, and in which order it gives them. */

/** The zone of each stone in turn, if nobody swaps or offers. */
const zonesIn = (steps: OpeningStep[]): (Zone | undefined)[] =>
  steps.flatMap((step) => (step.kind === 'stone' ? [step.zone] : []));

/** The points that the next stone may take, one of each set that mirror each other. */
function openingStones(position: Position, { opening, barred }: Question): Cell[] {
  const { size, moves } = position;
  const zone = hasSetup(position) ? undefined : zonesIn(OPENING_RULES[opening].steps)[moves.length];
  const mirrorsOf = symmetriesOf(position);
  const allowed = legalPoints(position).filter(
    (move) => !barred.includes(move) && isInZone(size, zone, pointNamed(size, move)),
  );
  const isFirst = (move: string, index: number): boolean =>
    mirrorsOf(move).every((mirror) => mirror === move || !allowed.slice(0, index).includes(mirror));
  return allowed.filter(isFirst).map((move) => cellNamed(size, move));
}

function openingPairs(position: Position, question: Question): ScoredMove[] {
  return openingStones(position, question).flatMap((move) => {
    const seconds = openingStones(place(position, nameOf(position.size, move)), question);
    return seconds.map((second) => ({ move, second, score: 0 }));
  });
}

/** How many of the most even are kept after the first depth. The number halves with every two depths more. */
const FIRST_KEPT = 2000;
/** A deeper search changes the order, so this many are searched beyond those that are shown. */
const RUNNERS_UP = 5;

/**
 * Stones that are scattered make an even game and a dull one, so each step beyond `NEAR` counts as this much of a lead.
 */
const STRAY_COST = 12;
const NEAR = 2;

function mostEven(position: Position, lines: number): (moves: ScoredMove[], depth: number) => ScoredMove[] {
  const stones = COLORS.flatMap((color) => stonesOf(position, color)).map((name) => cellNamed(position.size, name));
  function strayOf(cell: Cell, others: Cell[]): number {
    return others.length === 0 ? 0 : Math.max(0, Math.min(...others.map((other) => distance(cell, other))) - NEAR);
  }
  const costOf = ({ move, second, score }: ScoredMove): number =>
    Math.abs(score) + STRAY_COST * (strayOf(move, stones) + (second ? strayOf(second, [move, ...stones]) : 0));
  return (moves, depth) => {
    const kept = Math.max(lines + RUNNERS_UP, Math.ceil(FIRST_KEPT / 2 ** (depth / 2)));
    const costed = moves.map((move) => ({ move, cost: costOf(move) })).sort((a, b) => a.cost - b.cost);
    return costed.slice(0, kept).map(({ move }) => move);
  };
}

/** The candidates that make the same shape as an earlier one, which may not both be offered as fifth moves. */
function repeatedShapes(position: Position, board: SearchBoard, barred: string[]): string[] {
  const moves = candidates(board)
    .map((cell) => nameOf(board.size, cell))
    .filter((move) => !barred.includes(move));
  const distinct = distinctMoves(position, moves);
  return moves.filter((move) => !distinct.includes(move));
}

export function iterationsFor(
  position: Position,
  question: Question,
  resources: SearchResources & { backwards?: boolean },
): Generator<Iteration> {
  const { goal, lines, barred } = question;
  const board = new SearchBoard(position);
  const cellsNamed = (names: string[]): Cell[] => names.map((name) => cellNamed(board.size, name));
  const unscored = (cells: Cell[]): ScoredMove[] => cells.map((move) => ({ move, score: 0 }));
  const evenFirst = { ...resources, select: mostEven(position, lines) };
  switch (goal) {
    case 'best':
      return deepen(board, { ...resources, count: lines, without: cellsNamed(barred) });
    case 'fifths': {
      const without = cellsNamed([...barred, ...repeatedShapes(position, board, barred)]);
      return deepen(board, { ...resources, count: lines, without });
    }
    case 'every': {
      const cells = candidates(board).filter((cell) => !barred.includes(nameOf(board.size, cell)));
      if (cells.length === 0) return iterationsFor(position, { ...question, goal: 'best' }, resources);
      return deepenEach(board, unscored(cells), {
        ...resources,
        select: (moves) => moves.sort((a, b) => b.score - a.score),
      });
    }
    case 'even':
      return deepenEach(board, unscored(openingStones(position, question)), evenFirst);
    case 'even-pair':
      return deepenEach(board, openingPairs(position, question), evenFirst);
  }
}
