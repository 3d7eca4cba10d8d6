import { Budget, untilInterrupted } from './budget';
import type { HelperResult, HelperShare } from './helpers';
import { assessAfter } from './review';
import { SearchBoard } from './search-board';
import { TranspositionTable } from './transposition-table';
import { deepen } from './variation';

/** What a helper thread does, until it is interrupted or has nothing left to do. */
export function help(
  { job, index, helpers }: HelperShare,
  report: (result: HelperResult) => void,
  isInterrupted: () => boolean,
): void {
  if (job.kind === 'assess') {
    for (let plies = job.game.moves.length - index; plies >= 0 && !isInterrupted(); plies -= helpers) {
      report({ plies, assessment: assessAfter(job.game, plies, job.nodes) });
    }
    return;
  }
  const table = new TranspositionTable(job.table);
  const budget = new Budget({ time: untilInterrupted(isInterrupted) });
  Array.from(deepen(new SearchBoard(job.position), { table, budget, count: job.count }));
}
