import { MoveList } from './moves';
import { policyScores } from './network/network';
import { CELLS, type Cell, NOWHERE, type SearchBoard } from './search-board';
import { COUNTERMOVE_BONUS, historyBonus, historyCredit } from './selectivity';

const HISTORY_BITS = 11;

/** Which moves have caused cutoffs in this search: overall, and in answer to each move. */
export class MoveHistory {
  /** By cell, side, and whether the move defended against an open three. */
  private readonly scores = new Int16Array(4 * CELLS);
  private readonly countermoves = new Int16Array(2 * CELLS);

  /** Ranks the list by policy and history, and gives the highest rank. */
  rank(board: SearchBoard, list: MoveList, defending: boolean): number {
    const policy = policyScores(board, list);
    const kind = board.side + (defending ? 2 : 0);
    const countermove = this.countermoves[2 * board.recent(1) + board.side];
    let top = -(2 ** 20);
    for (let index = 0; index < list.length; index++) {
      const cell = list.cells[index];
      const bonus =
        historyBonus(this.scores[4 * cell + kind], defending) + (cell === countermove ? COUNTERMOVE_BONUS : 0);
      list.ranks[index] = policy[index] + bonus;
      top = Math.max(top, list.ranks[index]);
    }
    return top;
  }

  /** The picker's present move has caused a cutoff, and those before it have not. */
  reward(board: SearchBoard, { list, index, defending }: MovePicker, depth: number): void {
    const kind = board.side + (defending ? 2 : 0);
    const credit = historyCredit(depth);
    this.countermoves[2 * board.recent(1) + board.side] = list.cells[index];
    for (let each = 0; each <= index; each++) {
      const slot = 4 * list.cells[each] + kind;
      this.scores[slot] += (each === index ? credit : -credit) - ((this.scores[slot] * credit) >> HISTORY_BITS);
    }
  }
}

/** Gives the moves of one position, the likeliest first. It is reused, so that the search allocates nothing. */
export class MovePicker {
  readonly list = new MoveList();
  defending = false;
  /** Where the present move is in the list. */
  index = 0;
  /** Whether the present move is one that was postponed. */
  isRetry = false;
  private hint = NOWHERE;
  private isRanked = false;
  private omitsDull = false;
  private top = 0;
  private readonly postponed: number[] = [];

  /**
   * The `hint` often settles the matter, so the other moves are listed only once it has been tried. With `omitsDull`,
   * points where neither side has a lead are listed only if the others run out.
   */
  start(hint: Cell, defending: boolean, omitsDull: boolean): void {
    this.hint = hint;
    this.omitsDull = omitsDull;
    this.defending = defending;
    this.index = -1;
    this.isRanked = this.isRetry = false;
    if (this.postponed.length > 0) this.postponed.length = 0;
  }

  /** How far the present move ranks below the best. */
  get gap(): number {
    return this.isRanked ? this.top - this.list.ranks[this.index] : 0;
  }

  /** `NOWHERE` once there are no more. Fouls are included. */
  next(board: SearchBoard, history: MoveHistory): Cell {
    const { list, hint } = this;
    if (!this.isRetry) {
      if (++this.index === 0 && hint !== NOWHERE) return list.holdOnly(hint);
      if (!this.isRanked) {
        this.omitsDull = list.fill(board, hint, this.omitsDull);
        this.top = history.rank(board, list, this.defending);
        this.isRanked = true;
      }
      if (this.index === list.length && this.omitsDull) {
        list.addOmitted(board);
        this.top = history.rank(board, list, this.defending);
        this.omitsDull = false;
      }
      if (this.index < list.length) return list.pick(this.index);
    }
    this.isRetry = true;
    this.index = this.postponed.shift() ?? -1;
    return this.index < 0 ? NOWHERE : list.cells[this.index];
  }

  /** Gives the present move again after all the others. */
  postpone(): void {
    this.postponed.push(this.index);
  }

  /** From now on, gives only the postponed moves. */
  skipRest(): void {
    this.isRetry = true;
  }
}
