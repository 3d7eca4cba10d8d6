import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call } from '../../app/feature';
import { UNFAIR_HELP } from '../../app/sessions';
import { type Cancel, DONE, type Result } from '../../base';
import type { TaskRunner } from '../../base/threads';
import { COLORS } from '../../games/gomoku/board';
import { lineKey, type Review, type ReviewedGame, type WinSearch } from '../../games/gomoku/engine/assessment';
import { OPENINGS } from '../../games/gomoku/opening/steps';
import type { Line } from '../../games/gomoku/position';
import type { PuzzleTasks } from '../../games/gomoku/puzzles/puzzle';
import { GomokuLine } from '../../games/gomoku/settings';
import { type AnalysisMemory, AnalysisRequest, AnalysisStream, type LiveAnalyst } from './stream';

export type { AnalysisJob, AnalysisMemory, AnalysisMessage } from './stream';

/** The one-off jobs, each of which runs on its own thread. `GOMOKU_TASKS` implements them. */
export interface GomokuTasks extends PuzzleTasks {
  review: { input: ReviewedGame; output: Review };
  findWin: { input: Line; output: WinSearch };
}

/** Analyses positions off this thread. A cancelled job never calls back. */
export interface Analyst extends LiveAnalyst, TaskRunner<GomokuTasks> {}

const Reviewed = v.object({
  ...GomokuLine.entries,
  winner: v.nullish(v.picklist(COLORS)),
  opening: v.optional(v.picklist(OPENINGS)),
});

/** The engine's help in studying Gomoku. It is refused during one's own network game. Each call cancels with null. */
export function analysisFeature(
  app: Needs<'sessions' | 'changed' | 'refused'>,
  analyst: Analyst,
  memory: AnalysisMemory,
) {
  const { sessions } = app;
  const stream = new AnalysisStream(analyst, memory);
  let progress: Review | null = null;
  let cancelReview: Cancel = () => {};
  let endWinSearch = (_answer: Result<null>): void => {};

  function analyse(request: AnalysisRequest | null): Result<null> {
    if (request && sessions.inNetworkGame) return UNFAIR_HELP;
    if (request) stream.start(request);
    else stream.stop();
    return DONE;
  }

  function review(line: ReviewedGame | null): Result<null> {
    cancelReview();
    progress = null;
    if (!line) return DONE;
    if (sessions.inNetworkGame) return UNFAIR_HELP;
    progress = { game: lineKey(line), assessments: [], remarks: null };
    cancelReview = analyst.run('review', line, (reviewed) => {
      progress = reviewed.ok ? reviewed.value : null;
      if (!reviewed.ok) app.refused(reviewed.problem);
      app.changed();
    });
    return DONE;
  }

  async function findWin(line: Line | null): Promise<Result<WinSearch | null>> {
    endWinSearch(DONE);
    if (!line) return DONE;
    if (sessions.inNetworkGame) return UNFAIR_HELP;
    return new Promise((resolve) => {
      const cancel = analyst.run('findWin', line, resolve);
      endWinSearch = (answer) => {
        cancel();
        resolve(answer);
      };
    });
  }

  function stop(why: Result<null> = DONE): Result<null> {
    stream.stop(why.ok ? undefined : why.problem);
    endWinSearch(why);
    return review(null);
  }

  return {
    stream,
    calls: {
      /** Analyses the end of `line` in place of any position before it. What it finds goes to the `stream`. */
      analyse: call(v.nullable(AnalysisRequest), analyse),
      /** The review's progress is published in the state, and stays there until another review is asked for. */
      review: call(v.nullable(Reviewed), review),
      /** Looks for a forced win for the side to move. A search that is cancelled or replaced is answered with null. */
      findWin: call(v.nullable(GomokuLine), findWin),
    },
    state: () => ({ review: progress }),
    follow() {
      if (sessions.inNetworkGame) stop(UNFAIR_HELP);
    },
    stop,
  };
}
