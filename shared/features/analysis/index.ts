import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call } from '../../app/feature';
import { UNFAIR_HELP } from '../../app/sessions';
import { DONE, type Result } from '../../base/result';
import type { Cancel } from '../../base/world';
import { Bot } from '../../games/bot';
import { COLORS } from '../../games/gomoku/board';
import { lineKey, type Review, type ReviewedGame, type WinSearch } from '../../games/gomoku/engine/assessment';
import type { Line } from '../../games/gomoku/position';
import { GomokuLine } from '../../games/gomoku/settings';
import { type AnalysisRequest, AnalysisStream, type Analyst } from './stream';

export type { Analyst, GomokuTasks } from './stream';

const Request = v.object({ line: GomokuLine, engine: Bot.entries.engine });
const Reviewed = v.object({ ...GomokuLine.entries, winner: v.nullish(v.picklist(COLORS)) });

/** The engine's help in studying Gomoku, none of which is given during one's own network game. null ends each kind. */
export function analysisFeature(app: Needs<'sessions' | 'changed' | 'refused'>, analyst: Analyst) {
  const { sessions } = app;
  const stream = new AnalysisStream(analyst);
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
      analyse: call(v.nullable(Request), analyse),
      /** The review grows in the state, and stays there until another is asked for. */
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
