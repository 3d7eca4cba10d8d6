import type { Budget } from '../budget';
import { isLegal } from '../moves';
import { Pattern, patternOf, Threat } from '../patterns';
import { type Cell, type ColorIndex, cellAt, lowestBit, MARGIN, NOWHERE, type SearchBoard } from '../search-board';

/** A forced win for the side to move, who is called the attacker. */
export interface Win {
  /** Both sides' moves, up to a five or a four that cannot be answered. */
  line: Cell[];
  /** The most moves that the attacker needs, the five included. An open four wins in 2. */
  moves: number;
}

/** A bound that no win exceeds: half the points of the largest board. */
export const MAX_WIN_MOVES = 200;

/** The table of failures is emptied at this size, which costs time and changes no result. */
const MAX_FAILURES = 2 ** 21;
const MOVES_BITS = 8;

/** The points where the side would make a four or better, fouls included. */
export function fourPoints(board: SearchBoard, side: ColorIndex): Cell[] {
  // The board does not list a four that may be a foul, so these are looked for one by one.
  const hasUnlisted = board.count(side, Threat.PossibleFoul) > 0;
  const cells: Cell[] = [];
  for (let row = MARGIN; row < MARGIN + board.size; row++) {
    for (let bits = hasUnlisted ? board.emptiesIn(row) : board.foursIn(side, row); bits; bits &= bits - 1) {
      const cell = cellAt(lowestBit(bits), row);
      if (makesFour(board, side, cell)) cells.push(cell);
    }
  }
  return cells;
}

export const fivePoints = (board: SearchBoard, side: ColorIndex): Cell[] =>
  fourPoints(board, side).filter((cell) => board.threat(side, cell) === Threat.Five);

function makesFour(board: SearchBoard, side: ColorIndex, cell: Cell): boolean {
  const threat = board.threat(side, cell);
  if (threat !== Threat.PossibleFoul) return threat >= Threat.Four;
  return [0, 1, 2, 3].some((direction) => patternOf(board.shape(side, cell), direction) >= Pattern.Four);
}

/** The only answer to the four that the side to move faces. `NOWHERE` if there are two to stop, or it is a foul. */
export function blockOf(board: SearchBoard): Cell {
  const other = board.side ^ 1;
  if (board.count(other, Threat.Five) > 1) return NOWHERE;
  const block = board.find(other, Threat.Five);
  return isLegal(board, block) ? block : NOWHERE;
}

/**
 * Depth-first search for a win by continuous fours. Every legal four is tried, and each has one answer, so a search
 * that ends within its budget and finds nothing proves that there is nothing.
 */
export class FoursSearch {
  /** Maps a position's `hash` to its `check` and, in the low bits, the largest `maxMoves` that found no win there. */
  private readonly failures = new Map<number, number>();

  constructor(
    private readonly board: SearchBoard,
    private readonly budget: Budget,
  ) {}

  /** Any win in at most `maxMoves`. */
  find(maxMoves: number): Win | null {
    const { board, budget } = this;
    if (maxMoves < 1) return null;
    if (board.count(board.side, Threat.Five)) return { line: [board.find(board.side, Threat.Five)], moves: 1 };
    if (maxMoves < 2 || this.hasFailed(maxMoves)) return null;

    const fours = this.candidates(maxMoves);
    for (const four of fours) {
      if (budget.spent) return null;
      const win = isLegal(board, four) ? this.tryFour(four, maxMoves) : null;
      if (win) return win;
    }
    if (fours.length > 0 && !budget.spent) this.noteFailure(maxMoves);
    return null;
  }

  /** The shortest win in at most `maxMoves`; or, if the budget runs out, the shortest found by then. */
  findShortest(maxMoves: number): Win | null {
    const first = this.find(maxMoves);
    for (let moves = 2; first && moves < first.moves && !this.budget.spent; moves++) {
      const shorter = this.find(moves);
      if (shorter) return shorter;
    }
    return first;
  }

  /** The fours worth trying, those that build the most first. */
  private candidates(maxMoves: number): Cell[] {
    const { board } = this;
    const { side } = board;
    if (board.facesFour) {
      // The defender has a four too. The attack goes on only if stopping it makes yet another.
      const block = blockOf(board);
      return block !== NOWHERE && makesFour(board, side, block) ? [block] : [];
    }
    if (board.count(side, Threat.OpenFour)) return [board.find(side, Threat.OpenFour)];
    const foulsMatter = board.rule === 'renju';
    if (maxMoves === 2 && !foulsMatter) return [];
    return fourPoints(board, side).sort((a, b) => board.threat(side, b) - board.threat(side, a));
  }

  private tryFour(four: Cell, maxMoves: number): Win | null {
    const { board, budget } = this;
    budget.visit();
    board.play(four);
    const block = blockOf(board);
    let win: Win | null = null;
    if (block === NOWHERE) {
      win = { line: [four], moves: 2 };
    } else if (maxMoves > 2) {
      budget.visit();
      board.play(block);
      const rest = this.find(maxMoves - 1);
      board.undo();
      win = rest && { line: [four, block, ...rest.line], moves: rest.moves + 1 };
    }
    board.undo();
    return win;
  }

  private hasFailed(maxMoves: number): boolean {
    const moves = (this.failures.get(this.board.hash) ?? 0) ^ (this.board.check << MOVES_BITS);
    return moves >>> MOVES_BITS === 0 && moves >= maxMoves;
  }

  private noteFailure(maxMoves: number): void {
    if (this.failures.size >= MAX_FAILURES) this.failures.clear();
    this.failures.set(this.board.hash, (this.board.check << MOVES_BITS) | maxMoves);
  }
}
