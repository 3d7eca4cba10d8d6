import { ok, type Problem, type Result } from '../../base/result';
import type { Cancel } from '../../base/world';
import type { Assessment, Remark } from '../../games/gomoku/engine/assessment';
import type { Line } from '../../games/gomoku/position';
import { UNFAIR_HELP } from '../engine';

/** A review so far: one assessment for each position, and the remarks once all are there. */
export interface Review {
  assessments: Assessment[];
  remarks: Remark[] | null;
}

export interface Analyst {
  review(line: Line, progress: (review: Result<Review>) => void): Cancel;
}

/** The engine's review of a record. */
export class Analysis {
  progress: Review | null = null;
  private cancel: Cancel = () => {};

  constructor(
    private readonly analyst: Analyst,
    private readonly inNetworkGame: () => boolean,
    private readonly listener: { changed(): void; refused(reason: Problem): void },
  ) {}

  /** null ends the review. */
  review(line: Line | null): Result<null> {
    this.cancel();
    this.progress = null;
    if (!line) return ok(null);
    if (this.inNetworkGame()) return UNFAIR_HELP;
    this.progress = { assessments: [], remarks: null };
    this.cancel = this.analyst.review(line, (review) => {
      this.progress = review.ok ? review.value : null;
      if (!review.ok) this.listener.refused(review.problem);
      this.listener.changed();
    });
    return ok(null);
  }

  endIfUnfair(): void {
    if (this.progress && this.inNetworkGame()) this.review(null);
  }
}
