import { type Line, type Position, positionOf } from '../position';
import { type Assessment, finalAssessment, type WinSearch, winsIn } from './assessment';
import { Budget, type SearchLimits } from './budget';
import { deepen } from './deepening';
import { assessMove, type LineSource, playOut } from './lines';
import { isWin } from './score';
import { SearchBoard } from './search-board';
import { MAX_WIN_MOVES } from './solver/fours';
import { type Solution, type SolveOptions, Solver, shortened, solve } from './solver/solver';
import { TranspositionTable } from './transposition-table';

/** The solver's line stops at a four that cannot be answered, so it is played on to the five. */
function assessSolution(position: Position, win: Solution['win'], source: LineSource): Assessment | null {
  if (!win) return null;
  const forced = { winner: position.toMove, plies: 2 * win.moves - 1 };
  const best = playOut(position, win.line, forced, source);
  return best && { chance: Number(forced.winner === 'black'), forced, best };
}

/** The solver's win for the side to move, in a game that is not over. */
export const solvedWin = (position: Position, options: SolveOptions & LineSource): Assessment | null =>
  assessSolution(position, solve(position, options).win, options);

/** The main search's first win for the side to move. Unlike the solver, it tries quiet moves. */
function searchedWin(position: Position, limits: SearchLimits, source: LineSource): Assessment | null {
  const options = { table: source.table, budget: new Budget(limits), count: 1 };
  for (const { moves } of deepen(new SearchBoard(position), options)) {
    const found = isWin(moves[0].score) ? assessMove(position, moves[0], source) : null;
    if (found?.forced) return found;
  }
  return null;
}

const FIND_WIN_NODES = 10_000_000;
/** Most searches of fours end within a hundred nodes. One among many loose fours would take all the time. */
const FOURS_NODES = 1_000_000;
const TABLE_BYTES = 2 ** 24;
/** Without a limit on the winner's moves, the solver loses itself in long attacks and overlooks short ones. */
const MOVE_LIMITS = [5, 7, 9, 12, 16, MAX_WIN_MOVES];
/** What the solver gets for each of them in the first round, and the factor from one round to the next. */
const FIRST_NODES = 16_000;
const GROWTH = 4;
/** The main search's nodes in a round, beside the solver's for one limit. */
const SEARCH_SHARE = 2;

/**
 * The solver and the main search take turns, in rounds of growing length, as either may be far quicker than the other.
 */
function winByThreats(position: Position, limits: LineSource & { nodes: number }): Assessment | null {
  const { time } = limits;
  const board = new SearchBoard(position);
  let left = limits.nodes;
  let open = MOVE_LIMITS;
  const isSpent = (): boolean => left <= 0 || (time !== undefined && time.now() >= time.until);
  for (let nodes = FIRST_NODES; !isSpent(); nodes *= GROWTH) {
    for (const maxMoves of open) {
      if (isSpent()) return null;
      const budget = new Budget({ nodes: Math.min(nodes, left), time });
      const win = new Solver(board, budget).find('threats', maxMoves);
      const assessed = win && assessSolution(position, shortened(board, win, { by: 'threats', time }), limits);
      if (assessed) return assessed;
      left -= budget.nodes;
      if (!budget.spent) open = open.filter((limit) => limit > maxMoves);
    }
    const searched = searchedWin(position, { nodes: Math.min(SEARCH_SHARE * nodes, left), time }, limits);
    if (searched) return searched;
    left -= SEARCH_SHARE * nodes;
  }
  return null;
}

/** Looks for a win by fours, and then for one by threats or with quiet moves. */
export function findWin(line: Line, { nodes = FIND_WIN_NODES, time }: Omit<SearchLimits, 'depth'> = {}): WinSearch {
  const position = positionOf(line);
  if (finalAssessment(position)) return { win: null, noWinByFours: true };
  const source = { table: new TranspositionTable(TABLE_BYTES), time };
  const solution = solve(position, { by: 'fours', nodes: Math.min(nodes, FOURS_NODES), time });
  const { noWinByFours } = solution;
  const byFours = assessSolution(position, solution.win, source);
  const found = byFours ?? winByThreats(position, { ...source, nodes });
  if (!found?.forced) return { win: null, noWinByFours };
  return { win: { line: found.best, moves: winsIn(found.forced), by: byFours ? 'fours' : 'threats' }, noWinByFours };
}
