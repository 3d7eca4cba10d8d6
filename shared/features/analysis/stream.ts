import { type Problem, problem, type Result } from '../../base/result';
import type { Cancel } from '../../base/world';
import { LEVELS, type MoveJob } from '../../games/bot';
import {
  type Figures,
  finalAssessment,
  lineKey,
  type Review,
  type ReviewedGame,
  type WinSearch,
} from '../../games/gomoku/engine/assessment';
import { type Line, positionOf, stonesOnly } from '../../games/gomoku/position';
import type { Puzzle, PuzzleVerdict } from '../../games/gomoku/puzzles/puzzle';
import { USUAL_GOMOKU } from '../../games/gomoku/settings';

/** The jobs that run once, each on a thread of its own. A new one is a line here and a function in `GOMOKU_TASKS`. */
export interface GomokuTasks {
  review: { input: ReviewedGame; output: Review };
  findWin: { input: Line; output: WinSearch };
  puzzleOf: { input: { position: Line; key?: string }; output: Puzzle | null };
  judge: { input: { puzzle: Puzzle; played: string[]; move: string }; output: PuzzleVerdict };
  hint: { input: { puzzle: Puzzle; played: string[] }; output: string | null };
}

/** Studies positions somewhere else than on this thread. Once cancelled, a job is never answered. */
export interface Analyst {
  /** Reports ever deeper figures. One position is analysed at a time, and what was learnt is kept for the next. */
  analyse(line: Line, progress: (figures: Result<Figures>) => void): Cancel;
  /** Asks an added engine for its move, in another process than the one that plays a game. */
  advise(job: MoveJob, answer: (move: Result<string>) => void): Cancel;
  /** `progress` gets any partial outputs, and then the final one. */
  run<Name extends keyof GomokuTasks>(
    task: Name,
    input: GomokuTasks[Name]['input'],
    progress: (output: Result<GomokuTasks[Name]['output']>) => void,
  ): Cancel;
}

export interface AnalysisRequest {
  line: Line;
  /** The path of an added Gomocup engine, to give its move instead of our figures. */
  engine?: string;
}

type Finding =
  /** Each replaces the one before. A position in which the game is over gets one, even with an added engine. */
  | { kind: 'figures'; figures: Figures }
  /** The added engine's only message. */
  | { kind: 'move'; move: string }
  /** The analysis has ended unasked: an engine failed, a network game began, or another tab was closed. */
  | { kind: 'stopped'; problem: Problem };

/** `position` is the `lineKey` of the line asked about. A message may be in flight during a step, so compare it. */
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
export class AnalysisStream {
  private readonly listeners = new Set<(message: AnalysisMessage) => void>();
  private current: { position: string; cancel: Cancel } | null = null;

  constructor(private readonly analyst: Analyst) {}

  /** A page listens for as long as it lives. The analysis stops when one goes, as it may be the one that asked. */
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

  /** The pages are told only if there is a reason. */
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
