import type { Position } from '../../position';
import { Budget, type SearchLimits } from '../budget';
import { nameOf } from '../grid';
import { SearchBoard } from '../search-board';
import { FoursSearch, MAX_MOVES, type Win } from './fours';
import { ProofSearch } from './proof-search';

/** What the attacker may play: only fours, or threes and other threats as well. */
export type Means = 'fours' | 'threats';

export interface SolveOptions extends Pick<SearchLimits, 'nodes' | 'time'> {
  by: Means;
}

export interface Solution {
  /**
   * A forced win for the side to move. `line` has both sides' moves, up to a five or a four that cannot be answered.
   * `moves` counts the winner's, the five included.
   */
  win: { line: string[]; moves: number } | null;
  /** Proved: there is no win by continuous fours. */
  noWinByFours: boolean;
}

/** Looking for a shorter win may cost this many positions, however many more are allowed. */
const SHORTENING_NODES = { fours: 2000, threats: 200_000 };

/** Both searches on one board and one budget. The board may be played on between questions. */
export class Solver {
  readonly fours: FoursSearch;

  constructor(
    readonly board: SearchBoard,
    readonly budget: Budget,
  ) {
    this.fours = new FoursSearch(board, budget);
  }

  /** Any win in at most `maxMoves`. Unless the budget is spent, null means that these means give none. */
  find(by: Means, maxMoves = MAX_MOVES): Win | null {
    const { board, budget, fours } = this;
    const byFours = fours.find(maxMoves);
    return byFours || by === 'fours' ? byFours : new ProofSearch(board, budget, fours, maxMoves).find();
  }

  /** Asks for a shorter win until there is none. Unless the budget is spent, the last is the shortest by these means. */
  shorten(by: Means, win: Win): Win {
    const shorter = this.find(by, win.moves - 1);
    return shorter ? this.shorten(by, shorter) : win;
  }
}

/** Looks for a forced win for the side to move. A position in which the game is over has none. */
export function solve(position: Position, { by, nodes = Infinity, time }: SolveOptions): Solution {
  if (position.five) return { win: null, noWinByFours: true };
  const board = new SearchBoard(position);
  const budget = new Budget({ nodes, time });
  const solver = new Solver(board, budget);
  const byFours = solver.find('fours');
  const noWinByFours = !byFours && !budget.spent;
  const found = byFours ?? solver.find(by);
  if (!found) return { win: null, noWinByFours };

  const spare = new Budget({ nodes: Math.min(nodes - budget.nodes, SHORTENING_NODES[by]), time });
  const { line, moves } = new Solver(board, spare).shorten(by, found);
  return { win: { line: line.map((cell) => nameOf(board.size, cell)), moves }, noWinByFours };
}
