import { type Line, positionOf } from '../position';
import type { Assessment, Figures } from './assessment';
import { Budget } from './budget';
import { finalAssessment } from './finished';
import { deepen } from './multi-line';
import { SearchBoard } from './search-board';
import type { TranspositionTable } from './transposition-table';
import { assessMove } from './variation';

export interface AnalysisOptions {
  table: TranspositionTable;
  /** Gets the figures of each depth in turn. */
  report(figures: Figures): void;
  /** Asked every hundred or so positions. */
  isInterrupted(): boolean;
}

const CANDIDATES = 3;

/** Searches until it is interrupted or has nothing more to find, and gives the last figures. */
export function analyse(line: Line, { table, report, isInterrupted }: AnalysisOptions): Figures {
  const position = positionOf(line);
  const final = finalAssessment(position);
  if (final) return { ...final, candidates: [], depth: 0, done: true };

  // A budget stops by the clock, so an interruption is given to it as a clock that jumps to its deadline.
  const time = { until: 1, now: () => Number(isInterrupted()) };
  const iterations = deepen(new SearchBoard(position), { table, budget: new Budget({ time }), count: CANDIDATES });
  let figures: Figures = { chance: 0.5, forced: null, best: [], candidates: [], depth: 0, done: false };
  for (const { depth, moves } of iterations) {
    const candidates: Assessment[] = moves.map((move) => assessMove(position, move, { table, time }));
    if (isInterrupted()) break;
    figures = { ...candidates[0], candidates, depth, done: false };
    report(figures);
  }
  return { ...figures, done: true };
}
