import { pick, type Random } from '../../../base/random';
import { type Cell, cellAt, centreOf, distance, MARGIN } from './grid';
import { legalMoves } from './moves';
import { movesByPolicy } from './policy';
import type { Score } from './score';
import type { SearchBoard } from './search-board';

/** Scores the position for the side to move, using this share of the effort allowed for the move. */
export type Evaluator = (share: number) => Score;

/** With fewer stones than this on the board, the engine chooses at random among good moves. */
export const VARIED_STONES = 3;
const VARIED_CHOICES = 8;
const VARIED_MARGIN = 50;
const EVEN_CHOICES = 20;

function scoreEach(board: SearchBoard, cells: Cell[], evaluator: Evaluator): Score[] {
  return cells.map((cell) => {
    board.play(cell);
    const score = -evaluator(1 / cells.length);
    board.undo();
    return score;
  });
}

const around = (board: SearchBoard, centre: Cell, reach: number): Cell[] =>
  legalMoves(board).filter((cell) => distance(cell, centre) <= reach);

export const firstStone = (board: SearchBoard, random: Random): Cell =>
  pick(random, around(board, centreOf(board.size), 1));

export function variedMove(board: SearchBoard, evaluator: Evaluator, random: Random): Cell {
  const cells = movesByPolicy(board).slice(0, VARIED_CHOICES);
  const scores = scoreEach(board, cells, evaluator);
  const good = cells.filter((_, index) => scores[index] >= Math.max(...scores) - VARIED_MARGIN);
  return pick(random, good);
}

/** A stone for Swap2, where the opponent will take whichever colour stands better. */
export function evenStone(board: SearchBoard, evaluator: Evaluator, random: Random): Cell {
  // Black's lead is small enough to cancel only near an edge.
  if (board.stones === 0) {
    const along = MARGIN + 2 + Math.floor(random() * (board.size - 4));
    const inset = MARGIN + pick(random, [1, 2, board.size - 3, board.size - 2]);
    return pick(random, [cellAt(along, inset), cellAt(inset, along)]);
  }
  if (board.stones === 1) return pick(random, around(board, board.recent(1), 2));
  const near = around(board, board.recent(1), 4);
  const pool = near.length > 0 ? near : legalMoves(board);
  const cells = [...new Set(Array.from({ length: EVEN_CHOICES }, () => pick(random, pool)))];
  const leads = scoreEach(board, cells, evaluator).map(Math.abs);
  return cells[leads.indexOf(Math.min(...leads))];
}
