import * as v from 'valibot';
import { AnalysisLimits } from '../../app/preferences';
import { type Cancel, type Problem, problem, type Result, upTo } from '../../base';
import { Bot, LEVELS, type MoveJob } from '../../games/bot';
import { MAX_SIZE } from '../../games/gomoku/board';
import type { Figures, Question } from '../../games/gomoku/engine/assessment';
import { analysisKey, finalAssessment, GOALS, USUAL_QUESTION, winsFor } from '../../games/gomoku/engine/assessment';
import { NO_FIGURES, type StoredFindings, withFindings } from '../../games/gomoku/engine/figures';
import { OPENINGS } from '../../games/gomoku/opening/steps';
import { type Line, positionOf, stonesOnly } from '../../games/gomoku/position';
import { GomokuLine, USUAL_GOMOKU } from '../../games/gomoku/settings';

export interface AnalysisJob {
  line: Line;
  question: Question;
}

export interface LiveAnalyst {
  /** Reports figures at increasing depth, for one position at a time. The search's tables are kept for the next. */
  analyse(job: AnalysisJob, progress: (figures: Result<Figures>) => void): Cancel;
  /** Asks an added engine for its move, in another process than the one that plays a game. */
  advise(job: MoveJob, answer: (move: Result<string>) => void): Cancel;
}

/** Keeps figures from one analysis of a position to the next. */
export interface AnalysisMemory {
  recall(line: Line, question: Question): StoredFindings | null;
  keep(line: Line, question: Question, figures: Figures): void;
}

const AskedQuestion = v.object({
  goal: v.picklist(GOALS),
  ...AnalysisLimits.entries,
  barred: v.pipe(v.array(upTo(3)), v.maxLength(MAX_SIZE ** 2)),
  opening: v.picklist(OPENINGS),
});

/** `engine` is the path of an added Gomocup engine, which gives its move in place of the built-in engine's figures. */
export const AnalysisRequest = v.object({
  line: GomokuLine,
  question: v.optional(AskedQuestion, USUAL_QUESTION),
  engine: Bot.entries.engine,
});
export type AnalysisRequest = v.InferOutput<typeof AnalysisRequest>;

type News =
  /** Each replaces the previous figures. A finished game gets them even when an added engine was asked. */
  | { kind: 'figures'; figures: Figures }
  /** The added engine's only message. */
  | { kind: 'move'; move: string }
  /** The analysis ended by itself: an engine failed, a network game began, or another tab was closed. */
  | { kind: 'stopped'; problem: Problem };

/** `position` is the `analysisKey` of the request. Check it, as a message may arrive after the board has moved on. */
export type AnalysisMessage = { position: string } & News;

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

  constructor(
    private readonly analyst: LiveAnalyst,
    private readonly memory: AnalysisMemory,
  ) {}

  /** Each page subscribes until it closes. The analysis then stops, as that page may be the one that started it. */
  subscribe(listener: (message: AnalysisMessage) => void): Cancel {
    this.listeners.add(listener);
    return () => {
      if (this.listeners.delete(listener)) this.stop(WINDOW_GONE);
    };
  }

  start({ line, question, engine }: AnalysisRequest): void {
    this.stop();
    const position = analysisKey(line, question);
    const job = engine ? moveJob(line, engine) : null;
    const cancel = job
      ? this.analyst.advise(job, (move) =>
          move.ok ? this.send({ position, kind: 'move', move: move.value }) : this.stop(move.problem),
        )
      : this.search({ line, question }, (figures) => this.send({ position, kind: 'figures', figures }));
    this.current = { position, cancel };
  }

  /** The pages get a `stopped` message only if a `reason` is given. */
  stop(reason?: Problem): void {
    const { current } = this;
    this.current = null;
    current?.cancel();
    if (current && reason) this.send({ position: current.position, kind: 'stopped', problem: reason });
  }

  /** Shows what is known at once, and goes on with the moves that are not known to lose. */
  private search({ line, question }: AnalysisJob, show: (figures: Figures) => void): Cancel {
    const position = positionOf(line);
    const known = this.memory.recall(line, question);
    const combined = (fresh: Figures): Figures => (known ? withFindings(position, question, fresh, known) : fresh);
    const losing = (known?.proved ?? []).filter((proof) => !winsFor(position.toMove, proof)).map(({ best }) => best[0]);

    const recalled = combined(NO_FIGURES);
    // That some moves lose says nothing yet of the position.
    const hasVerdict = recalled.best.length > 0 && (known?.loss || !losing.includes(recalled.best[0]));
    if (hasVerdict) show(recalled);
    const job = { line, question: { ...question, barred: [...question.barred, ...losing] } };
    return this.analyst.analyse(job, (figures) => {
      if (!figures.ok) return this.stop(figures.problem);
      this.memory.keep(line, question, figures.value);
      show(combined(figures.value));
    });
  }

  private send(message: AnalysisMessage): void {
    for (const listener of this.listeners) listener(message);
  }
}
