import { workerData } from 'node:worker_threads';
import type { TaskFunctions } from '../../../shared/base/threads';
import type { AnalysisJob, GomokuTasks } from '../../../shared/features/analysis';
import { analyse } from '../../../shared/games/gomoku/engine/analysis';
import type { Figures } from '../../../shared/games/gomoku/engine/assessment';
import { review } from '../../../shared/games/gomoku/engine/review';
import { persistentTable } from '../../../shared/games/gomoku/engine/transposition-table';
import { findWin } from '../../../shared/games/gomoku/engine/win-search';
import { PUZZLE_TASKS } from '../../../shared/games/gomoku/puzzles/tasks';
import { HelperThreads } from './helper-threads';

/** There are no helpers outside a worker, as in a test. */
export const helpers = workerData ? new HelperThreads(workerData.threads - 1, workerData.helperSource) : undefined;

export const gomokuAnalysis = (
  { line, question }: AnalysisJob,
  report: (figures: Figures) => void,
  isInterrupted: () => boolean,
): Figures =>
  analyse(line, question, { table: persistentTable(), report, isInterrupted, now: () => performance.now(), helpers });

export const GOMOKU_TASKS: TaskFunctions<GomokuTasks> = {
  review: (line, report) => review(line, { report, helpers }),
  findWin: (line) => findWin(line),
  ...PUZZLE_TASKS,
};
