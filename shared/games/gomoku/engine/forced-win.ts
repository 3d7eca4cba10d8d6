import { type Line, type Position, positionOf } from '../position';
import { type Assessment, type WinSearch, winsIn } from './assessment';
import { finalAssessment } from './finished';
import { type Solution, type SolveOptions, solve } from './solver/solver';
import { TranspositionTable } from './transposition-table';
import { type LineSource, playOut } from './variation';

const FIND_WIN_NODES = 5_000_000;
const TABLE_BYTES = 2 ** 19;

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

/** Whether the first is a proved win, and the second is no win for the same side or a slower one. */
export function isQuickerWin({ forced: win }: Assessment, { forced: other }: Assessment): boolean {
  return win !== null && (other?.winner !== win.winner || win.plies < other.plies);
}

/** Looks for a win by fours, and then for one by threats. */
export function findWin(line: Line, nodes = FIND_WIN_NODES): WinSearch {
  const position = positionOf(line);
  if (finalAssessment(position)) return { win: null, noWinByFours: true };
  const solution = solve(position, { by: 'threats', nodes });
  const { noWinByFours } = solution;
  const found = assessSolution(position, solution, { table: new TranspositionTable(TABLE_BYTES) });
  if (!found?.forced) return { win: null, noWinByFours };
  return {
    win: { line: found.best, moves: winsIn(found.forced), by: noWinByFours ? 'threats' : 'fours' },
    noWinByFours,
  };
}
