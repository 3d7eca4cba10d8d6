import type { EngineClient, MoveJob } from '../../shared/app/engine';
import type { Analyst } from '../../shared/app/gomoku/analysis';
import { ok, type Result } from '../../shared/base/result';
import type { Cancel } from '../../shared/base/world';

/** A computer player that answers only when, and what, the test tells it to. */
export class ScriptedEngine implements EngineClient, Analyst {
  readonly jobs: { job: MoveJob; answer(move: Result<string>): void; cancelled: boolean }[] = [];
  reviews = 0;

  get thinking(): ScriptedEngine['jobs'] {
    return this.jobs.filter(({ cancelled }) => !cancelled);
  }

  move(job: MoveJob, answer: (move: Result<string>) => void): Cancel {
    const thought = { job, answer, cancelled: false };
    this.jobs.push(thought);
    return () => {
      thought.cancelled = true;
    };
  }

  /** Answers every job that still stands. */
  answer(move: string | Result<string>): void {
    for (const thought of this.thinking) {
      thought.cancelled = true;
      thought.answer(typeof move === 'string' ? ok(move) : move);
    }
  }

  review(): Cancel {
    this.reviews++;
    return () => this.reviews--;
  }
}
