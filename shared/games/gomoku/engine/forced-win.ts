import { type Line, type Position, positionOf } from '../position';
import { type Assessment, type WinSearch, winsIn } from './assessment';
import { Budget, type SearchLimits } from './budget';
import { finalAssessment } from './finished';
import { deepen } from './multi-line';
import { isWin } from './score';
import { SearchBoard } from './search-board';
import { type Solution, type SolveOptions, solve } from './solver/solver';
import { TranspositionTable } from './transposition-table';
import { assessMove, type LineSource, playOut } from './variation';

const FIND_WIN_NODES = 5_000_000;
/** The main search's nodes, as a share of the solver's. Each costs more, and it always uses them all if it finds nothing. */
const SEARCH_SHARE = 0.1;
const TABLE_BYTES = 2 ** 22;

/** The solver's line stops at a four that cannot be answered, so it is played on to the five. */
function assessSolution(position: Position, { win }: Solution, source: LineSource): Assessment | null {
  if (!win) return null;
  const forced = { winner: position.toMove, plies: 2 * win.moves - 1 };
  const best = playOut(position, win.line, forced, source);
  return best && { chance: Number(forced.winner === 'black'), forced, best };
}

/** The solver's win for the side to move, in a game that is not over. */
export const solvedWin = (position: Position, options: SolveOptions & LineSource): Assessment | null =>
  assessSolution(position, solve(position, options), options);

/** The main search's first win for the side to move, in a game that is not over. Unlike the solver, it tries quiet moves. */
export function searchedWin(position: Position, limits: SearchLimits, source: LineSource): Assessment | null {
  const options = { table: source.table, budget: new Budget(limits), count: 1 };
  for (const { moves } of deepen(new SearchBoard(position), options)) {
    const found = isWin(moves[0].score) ? assessMove(position, moves[0], source) : null;
    if (found?.forced) return found;
  }
  return null;
}

/** Whether the first is a proved win, and the second is no win for the same side or a slower one. */
export function isQuickerWin({ forced: win }: Assessment, { forced: other }: Assessment): boolean {
  return win !== null && (other?.winner !== win.winner || win.plies < other.plies);
}

/** Looks for a win by fours, then for one by threats, and then for one with quiet moves. */
export function findWin(line: Line, nodes = FIND_WIN_NODES): WinSearch {
  const position = positionOf(line);
  if (finalAssessment(position)) return { win: null, noWinByFours: true };
  const solution = solve(position, { by: 'threats', nodes });
  const { noWinByFours } = solution;
  const source = { table: new TranspositionTable(TABLE_BYTES) };
  const solved = assessSolution(position, solution, source);
  const found = solved ?? searchedWin(position, { nodes: SEARCH_SHARE * nodes }, source);
  if (!found?.forced) return { win: null, noWinByFours };
  return {
    win: { line: found.best, moves: winsIn(found.forced), by: solved && !noWinByFours ? 'fours' : 'threats' },
    noWinByFours,
  };
}
