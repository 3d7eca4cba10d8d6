import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call } from '../../app/feature';
import { UNFAIR_HELP } from '../../app/sessions';
import { type Cancel, DONE, type Problem, problem, type Result } from '../../base';
import type { TaskRunner } from '../../base/threads';
import { Bot, LEVELS, type MoveJob } from '../../games/bot';
import { COLORS } from '../../games/gomoku/board';
import type { Figures, Review, ReviewedGame, WinSearch } from '../../games/gomoku/engine/assessment';
import { finalAssessment, lineKey } from '../../games/gomoku/engine/assessment';
import { type Line, positionOf, stonesOnly } from '../../games/gomoku/position';
import type { PuzzleTasks } from '../../games/gomoku/puzzles/puzzle';
import { GomokuLine, USUAL_GOMOKU } from '../../games/gomoku/settings';

/** The one-off jobs, each of which runs on its own thread. `GOMOKU_TASKS` implements them. */
export interface GomokuTasks extends PuzzleTasks {
  review: { input: ReviewedGame; output: Review };
  findWin: { input: Line; output: WinSearch };
}

/** Analyses positions off this thread. A cancelled job never calls back. */
export interface Analyst extends TaskRunner<GomokuTasks> {
  /** Reports figures at increasing depth, for one position at a time. The search's tables are kept for the next. */
  analyse(line: Line, progress: (figures: Result<Figures>) => void): Cancel;
  /** Asks an added engine for its move, in another process than the one that plays a game. */
  advise(job: MoveJob, answer: (move: Result<string>) => void): Cancel;
}

/** `engine` is the path of an added Gomocup engine, which gives its move in place of the built-in engine's figures. */
const AnalysisRequest = v.object({ line: GomokuLine, engine: Bot.entries.engine });
type AnalysisRequest = v.InferOutput<typeof AnalysisRequest>;

type Finding =
  /** Each replaces the previous figures. A finished game gets them even when an added engine was asked. */
  | { kind: 'figures'; figures: Figures }
  /** The added engine's only message. */
  | { kind: 'move'; move: string }
  /** The analysis ended by itself: an engine failed, a network game began, or another tab was closed. */
  | { kind: 'stopped'; problem: Problem };

/** `position` is the `lineKey` of the analysed line. Check it, as a message may arrive after the board has moved on. */
export type AnalysisMessage = { position: string } & Finding;

const ADDED_ENGINE_MS = 2000;

const WINDOW_GONE = problem(
  'analysis-stopped',
  'The analysis stopped when another tab was closed. Turn it on again to go on.',
  '另一个标签页关闭，分析已停止。重新开启即可继续。',
);

/** The job of moving at the end of the line, or null if the game is over there. */
function moveJob(line: Line, engine: string): MoveJob | null {
  if (finalAssessment(positionOf(line))) return null;
  const { size, rule, ...from } = stonesOnly(line);
  const settings = { ...USUAL_GOMOKU, size, rule, from };
  const seat = from.first === 'black' ? 0 : 1;
  return { settings, first: 0, steps: [], seat, bot: { level: LEVELS, engine }, ms: ADDED_ENGINE_MS };
}

/** Live analysis of one position at a time. Its messages go straight to the pages, apart from the app's state. */
class AnalysisStream {
  private readonly listeners = new Set<(message: AnalysisMessage) => void>();
  private current: { position: string; cancel: Cancel } | null = null;

  constructor(private readonly analyst: Analyst) {}

  /** Each page subscribes until it closes. The analysis then stops, as that page may be the one that started it. */
  subscribe(listener: (message: AnalysisMessage) => void): Cancel {
    this.listeners.add(listener);
    return () => {
      if (this.listeners.delete(listener)) this.stop(WINDOW_GONE);
    };
  }

  start({ line, engine }: AnalysisRequest): void {
    this.stop();
    const position = lineKey(line);
    const job = engine ? moveJob(line, engine) : null;
    const cancel = job
      ? this.analyst.advise(job, (move) =>
          move.ok ? this.send({ position, kind: 'move', move: move.value }) : this.stop(move.problem),
        )
      : this.analyst.analyse(line, (figures) =>
          figures.ok ? this.send({ position, kind: 'figures', figures: figures.value }) : this.stop(figures.problem),
        );
    this.current = { position, cancel };
  }

  /** The pages get a `stopped` message only if a `reason` is given. */
  stop(reason?: Problem): void {
    const { current } = this;
    this.current = null;
    current?.cancel();
    if (current && reason) this.send({ position: current.position, kind: 'stopped', problem: reason });
  }

  private send(message: AnalysisMessage): void {
    for (const listener of this.listeners) listener(message);
  }
}

const Reviewed = v.object({ ...GomokuLine.entries, winner: v.nullish(v.picklist(COLORS)) });

/** The engine's help in studying Gomoku. It is refused during one's own network game. Each call cancels with null. */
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
