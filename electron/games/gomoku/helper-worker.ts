import { serveTasks } from '../../../shared/base/threads';
import { Budget, untilInterrupted } from '../../../shared/games/gomoku/engine/budget';
import { iterationsFor } from '../../../shared/games/gomoku/engine/goals';
import type { HelperResult } from '../../../shared/games/gomoku/engine/helpers';
import { assessAfter } from '../../../shared/games/gomoku/engine/review';
import { TranspositionTable } from '../../../shared/games/gomoku/engine/transposition-table';
import { ownerPort } from '../../node-workers';
import type { HelperTasks } from './helper-threads';

serveTasks<HelperTasks>(ownerPort, {
  help({ job, index, helpers, replyTo }, _report, isInterrupted) {
    if (job.kind === 'assess') {
      for (let plies = job.game.moves.length - index; plies >= 0 && !isInterrupted(); plies -= helpers) {
        replyTo.postMessage({ plies, assessment: assessAfter(job.game, plies, job.nodes) } satisfies HelperResult);
      }
      return;
    }
    const table = new TranspositionTable(job.table);
    const budget = new Budget({ time: untilInterrupted(isInterrupted) });
    Array.from(iterationsFor(job.position, job.question, { table, budget, backwards: index % 2 === 0 }));
  },
});
