import { ok, type Result, refuse } from '../base/result';
import type { Cancel } from '../base/world';
import { NO_TABLE } from '../client/replica';
import { LEVELS } from '../games/bot';
import type { Line } from '../games/gomoku/position';
import type { Context } from './engine';
import type { Analyst, Review } from './machine';
import type { SessionManager } from './session-manager';

const HINT_MS = 1000;

const UNFAIR = refuse(
  'in-network-game',
  'There are no hints or reviews while you have a network game in progress.',
  '联机对局进行期间不能使用提示或复盘分析。',
);

/** The engine's help: a hint in a local game, and the review of a record. */
export class Analysis {
  progress: Review | null = null;
  private cancel: Cancel = () => {};

  constructor(
    private readonly context: Context,
    private readonly analyst: Analyst,
    private readonly sessions: SessionManager,
  ) {}

  hint(): Result<null> {
    if (this.sessions.inNetworkGame) return UNFAIR;
    const hinted = this.sessions.session?.askHint(({ header: { settings, first }, steps }, seat, answer) =>
      this.context.engine.move({ settings, first, steps, seat, bot: { level: LEVELS }, ms: HINT_MS }, answer),
    );
    return hinted ?? NO_TABLE;
  }

  /** null ends the review. */
  review(line: Line | null): Result<null> {
    this.cancel();
    this.progress = null;
    if (!line) return ok(null);
    if (this.sessions.inNetworkGame) return UNFAIR;
    this.progress = { assessments: [], remarks: null };
    this.cancel = this.analyst.review(line, (review) => {
      this.progress = review.ok ? review.value : null;
      if (!review.ok) this.context.report(review.problem);
      this.context.changed();
    });
    return ok(null);
  }

  endUnfairReview(): void {
    if (this.progress && this.sessions.inNetworkGame) this.review(null);
  }
}
