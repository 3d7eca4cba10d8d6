import { ok, type Problem, type Result } from '../../base/result';
import type { Cancel } from '../../base/world';
import { lineKey, type Review, type ReviewedGame, type WinSearch } from '../../games/gomoku/engine/assessment';
import type { Line } from '../../games/gomoku/position';
import { UNFAIR_HELP } from '../engine';
import { type AnalysisRequest, AnalysisStream } from './analysis-stream';
import type { Analyst } from './analyst';

export type { Review };

const DONE = ok(null);

/** The engine's help in studying, none of which is given during one's own network game. null ends each kind. */
export class Analysis {
  readonly stream: AnalysisStream;
  progress: Review | null = null;
  private cancelReview: Cancel = () => {};
  private endWinSearch: (answer: Result<null>) => void = () => {};

  constructor(
    private readonly analyst: Analyst,
    private readonly inNetworkGame: () => boolean,
    private readonly listener: { changed(): void; refused(reason: Problem): void },
  ) {
    this.stream = new AnalysisStream(analyst);
  }

  analyse(request: AnalysisRequest | null): Result<null> {
    if (request && this.inNetworkGame()) return UNFAIR_HELP;
    if (request) this.stream.start(request);
    else this.stream.stop();
    return DONE;
  }

  review(line: ReviewedGame | null): Result<null> {
    this.cancelReview();
    this.progress = null;
    if (!line) return DONE;
    if (this.inNetworkGame()) return UNFAIR_HELP;
    this.progress = { game: lineKey(line), assessments: [], remarks: null };
    this.cancelReview = this.analyst.run('review', line, (review) => {
      this.progress = review.ok ? review.value : null;
      if (!review.ok) this.listener.refused(review.problem);
      this.listener.changed();
    });
    return DONE;
  }

  /** A search that is cancelled, or replaced by another, is answered with null. */
  async findWin(line: Line | null): Promise<Result<WinSearch | null>> {
    this.endWinSearch(DONE);
    if (!line) return DONE;
    if (this.inNetworkGame()) return UNFAIR_HELP;
    return new Promise((resolve) => {
      const cancel = this.analyst.run('findWin', line, resolve);
      this.endWinSearch = (answer) => {
        cancel();
        resolve(answer);
      };
    });
  }

  endIfUnfair(): void {
    if (!this.inNetworkGame()) return;
    this.stream.stop(UNFAIR_HELP.problem);
    this.endWinSearch(UNFAIR_HELP);
    this.review(null);
  }

  stop(): void {
    this.stream.stop();
    this.endWinSearch(DONE);
    this.review(null);
  }
}
