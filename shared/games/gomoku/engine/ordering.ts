import { CELLS, type Cell, type Side } from './grid';
import type { MoveList } from './moves';
import { pressureOn, promiseOf } from './policy';
import type { SearchBoard } from './position';

const FIRST = 1 << 20;
/** A move's record stays within ±2048, and an eighth of it is added to its promise. */
const RECORD_BITS = 11;
const RECORD_SHIFT = 3;
const MOST_CREDIT = 400;

/** Ranks moves by their promise, and by their record of refuting other positions in this search. */
export class Ordering {
  private readonly records = new Int32Array(2 * CELLS);

  /** Ranks the list with `hint` first, and gives the highest rank that a move earned. */
  rank(board: SearchBoard, list: MoveList, hint: Cell): number {
    const pressure = pressureOn(board);
    let top = -FIRST;
    for (let index = 0; index < list.length; index++) {
      const cell = list.cells[index];
      const rank = promiseOf(board, cell, pressure) + (this.records[2 * cell + board.side] >> RECORD_SHIFT);
      top = Math.max(top, rank);
      list.ranks[index] = cell === hint ? FIRST : rank;
    }
    return top;
  }

  /** The move at `index` refuted a position, after those before it had failed to. */
  reward(side: Side, list: MoveList, index: number, depth: number): void {
    const credit = Math.min(MOST_CREDIT, 4 * depth);
    for (let each = 0; each <= index; each++) {
      const slot = 2 * list.cells[each] + side;
      this.records[slot] += (each === index ? credit : -credit) - ((this.records[slot] * credit) >> RECORD_BITS);
    }
  }
}
