import type { Position } from '../position';
import type { Assessment, Question, ReviewedGame } from './assessment';

/** Work for other threads. None of it is waited for, so a helper that is slow or has failed only goes unused. */
export type HelperJob =
  /** Searches for the answer too, and leaves what it finds in the table (Lazy SMP). */
  | { kind: 'search'; position: Position; table: ArrayBufferLike; question: Question }
  /** Assesses positions of the game, from the last towards the first. */
  | { kind: 'assess'; game: ReviewedGame; nodes: number };

export interface HelperResult {
  plies: number;
  assessment: Assessment;
}

export interface Helpers {
  /** Keeps every helper at the job while `work` runs. `collect` gives the results that have come since its last call. */
  during<T>(job: HelperJob, work: (collect: () => HelperResult[]) => T): T;
}

export const NO_HELPERS: Helpers = { during: (_, work) => work(() => []) };
