import { workerData } from 'node:worker_threads';
import type { TaskFunctions } from '../../../shared/base/threads';
import type { GomokuTasks } from '../../../shared/features/analysis';
import { LEVELS, type MoveJob } from '../../../shared/games/bot';
import { analyse, findWin } from '../../../shared/games/gomoku/engine/analysis';
import type { Figures } from '../../../shared/games/gomoku/engine/assessment';
import { chooseMove } from '../../../shared/games/gomoku/engine/player';
import { review } from '../../../shared/games/gomoku/engine/review';
import { persistentTable } from '../../../shared/games/gomoku/engine/transposition-table';
import type { GomokuState } from '../../../shared/games/gomoku/gomoku';
import type { Line } from '../../../shared/games/gomoku/position';
import { hint, judge, puzzleOf } from '../../../shared/games/gomoku/puzzles/judge';
import { HelperThreads } from './helper-threads';

/** There are no helpers outside a worker, as in a test. */
const helpers = workerData ? new HelperThreads(workerData.threads - 1, workerData.helperSource) : undefined;
const now = (): number => performance.now();

/** A job that names an external engine comes here only for the opening, which is played at full strength. */
export const gomokuMove = (state: GomokuState, { bot, ms }: MoveJob): string =>
  chooseMove(state, { level: bot.engine ? LEVELS : bot.level, ms, now, random: Math.random, helpers });

export const gomokuAnalysis = (line: Line, report: (figures: Figures) => void, isInterrupted: () => boolean): Figures =>
  analyse(line, { table: persistentTable(), report, isInterrupted, helpers });

export const GOMOKU_TASKS: TaskFunctions<GomokuTasks> = {
  review: (line, report) => review(line, { report, helpers }),
  findWin: (line) => findWin(line),
  puzzleOf: ({ position, key }) => puzzleOf(position, key),
  judge: ({ puzzle, played, move }) => judge(puzzle, played, move),
  hint: ({ puzzle, played }) => hint(puzzle, played),
};
