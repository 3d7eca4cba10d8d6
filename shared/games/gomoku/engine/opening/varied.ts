import { pick, type Random } from '../../../../base/random';
import { type Cell, centreOf, distance } from '../grid';
import { legalMoves } from '../moves';
import { movesByPolicy } from '../policy';
import type { Score } from '../score';
import type { SearchBoard } from '../search-board';

/** Scores the position for the side to move, using this share of the effort allowed for the move. */
export type Evaluator = (share: number) => Score;

/** With fewer stones than this on the board, the engine chooses at random among good moves. */
export const VARIED_STONES = 3;
const VARIED_CHOICES = 8;
const VARIED_MARGIN = 50;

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
