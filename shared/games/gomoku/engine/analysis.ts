import { type Line, type Position, positionOf } from '../position';
import type { Assessment, Figures } from './assessment';
import { Budget, untilInterrupted } from './budget';
import { finalAssessment } from './finished';
import { isQuickerWin, solvedWin } from './forced-win';
import { type Helpers, NO_HELPERS } from './helpers';
import { deepen } from './multi-line';
import { SearchBoard } from './search-board';
import type { SolveOptions } from './solver/solver';
import type { TranspositionTable } from './transposition-table';
import { assessMove } from './variation';

export interface AnalysisOptions {
  table: TranspositionTable;
  /** Gets the figures of each depth in turn. */
  report(figures: Figures): void;
  /** Asked every hundred or so positions. */
  isInterrupted(): boolean;
  helpers?: Helpers;
}

const CANDIDATES = 3;

/** By depth, the solver's turns. The first is small, so that it does not hold up the first figures. */
const SOLVER_TURNS: Partial<Record<number, SolveOptions>> = {
  1: { by: 'fours', nodes: 5000 },
  8: { by: 'threats', nodes: 50_000 },
  16: { by: 'threats', nodes: 1_000_000 },
};

/** Puts the solver's win first, unless the search has one as quick. */
function withWin(searched: Assessment[], win: Assessment | null): Assessment[] {
  if (!win || !isQuickerWin(win, searched[0])) return searched;
  const others = searched.filter(({ best }) => best[0] !== win.best[0]);
  return [win, ...others].slice(0, CANDIDATES);
}

/** Searches until it is interrupted or has nothing more to find, and gives the last figures. */
export function analyse(line: Line, options: AnalysisOptions): Figures {
  const position = positionOf(line);
  const final = finalAssessment(position);
  if (final) return { ...final, candidates: [], depth: 0, done: true };
  const { table, helpers = NO_HELPERS } = options;
  const job = { kind: 'search', position, table: table.buffer, count: CANDIDATES } as const;
  return helpers.during(job, () => reportEachDepth(position, options));
}

function reportEachDepth(position: Position, { table, report, isInterrupted }: AnalysisOptions): Figures {
  const time = untilInterrupted(isInterrupted);
  const iterations = deepen(new SearchBoard(position), { table, budget: new Budget({ time }), count: CANDIDATES });
  let figures: Figures = { chance: 0.5, forced: null, best: [], candidates: [], depth: 0, done: false };
  let win: Assessment | null = null;
  for (const { depth, moves } of iterations) {
    const searched = moves.map((move) => assessMove(position, move, { table, time }));
    const solverTurn = SOLVER_TURNS[depth];
    if (solverTurn) win ??= solvedWin(position, { ...solverTurn, table, time });
    if (isInterrupted()) break;
    const candidates = withWin(searched, win);
    figures = { ...candidates[0], candidates, depth, done: false };
    report(figures);
  }
  return { ...figures, done: true };
}
