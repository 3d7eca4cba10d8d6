import { ok, type Result, refuse } from '../base/result';
import type { Cancel } from '../base/world';
import type { Line } from '../gomoku/position';
import type { Context } from '../session/context';
import { LEVELS } from '../store/own';
import { NO_TABLE } from '../table/replica';
import type { Analyst, Review } from './machine';
import type { Seating } from './seating';

const HINT_MS = 1000;

const UNFAIR = refuse(
  'in-network-game',
  'There are no hints or reviews while you have a network game in progress.',
  '联机对局进行期间不能使用提示或复盘分析。',
);

/** The engine's help: a hint in a local game, and the review of a record. */
export class Coach {
  progress: Review | null = null;
  private cancel: Cancel = () => {};

  constructor(
    private readonly context: Context,
    private readonly analyst: Analyst,
    private readonly seating: Seating,
  ) {}

  hint(): Result<null> {
    if (this.seating.inNetworkGame) return UNFAIR;
    const hinted = this.seating.session?.askHint(({ header: { settings, first }, steps }, seat, answer) =>
      this.context.brain.move({ settings, first, steps, seat, bot: { level: LEVELS }, ms: HINT_MS }, answer),
    );
    return hinted ?? NO_TABLE;
  }

  /** null ends the review. */
  review(line: Line | null): Result<null> {
    this.cancel();
    this.progress = null;
    if (!line) return ok(null);
    if (this.seating.inNetworkGame) return UNFAIR;
    this.progress = { assessments: [], remarks: null };
    this.cancel = this.analyst.review(line, (review) => {
      this.progress = review.ok ? review.value : null;
      if (!review.ok) this.context.report(review.problem);
      this.context.changed();
    });
    return ok(null);
  }

  endUnfairReview(): void {
    if (this.progress && this.seating.inNetworkGame) this.review(null);
  }
}
