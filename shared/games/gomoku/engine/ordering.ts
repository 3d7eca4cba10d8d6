import { CELLS, type Cell, type ColorIndex } from './grid';
import type { MoveList } from './moves';
import { policyScores } from './network/network';
import type { SearchBoard } from './search-board';

const FIRST = 1 << 20;
/** A move's history score stays within ±2048, and an eighth of it is added to its policy score. */
const HISTORY_BITS = 11;
const HISTORY_SHIFT = 3;
const MAX_CREDIT = 400;

/** Ranks moves by policy score and the history heuristic: how often each caused a cutoff in this search. */
export class Ordering {
  private readonly history = new Int32Array(2 * CELLS);

  /** Ranks the list with `hint` first, and gives the highest rank that a move earned. */
  rank(board: SearchBoard, list: MoveList, hint: Cell): number {
    const scores = policyScores(board, list);
    let top = -FIRST;
    for (let index = 0; index < list.length; index++) {
      const cell = list.cells[index];
      const rank = scores[index] + (this.history[2 * cell + board.side] >> HISTORY_SHIFT);
      top = Math.max(top, rank);
      list.ranks[index] = cell === hint ? FIRST : rank;
    }
    return top;
  }

  /** The move at `index` caused a cutoff, and those before it did not. */
  reward(side: ColorIndex, list: MoveList, index: number, depth: number): void {
    const credit = Math.min(MAX_CREDIT, 4 * depth);
    for (let each = 0; each <= index; each++) {
      const slot = 2 * list.cells[each] + side;
      this.history[slot] += (each === index ? credit : -credit) - ((this.history[slot] * credit) >> HISTORY_BITS);
    }
  }
}
