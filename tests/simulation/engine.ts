import { ok, type Result } from '../../shared/base/result';
import type { Cancel } from '../../shared/base/world';
import type { Analyst } from '../../shared/features/analysis';
import type { EngineClient, MoveJob } from '../../shared/games/bot';

/** A computer player that answers only when, and what, the test tells it to. */
export class ScriptedEngine implements EngineClient, Analyst {
  readonly jobs: { job: MoveJob; answer(move: Result<string>): void; cancelled: boolean }[] = [];
  /** The analyses and other tasks that have not been cancelled. */
  readonly studies = new Set<{ task: string; input: unknown; report(output: Result<unknown>): void }>();

  get reviews(): number {
    return [...this.studies].filter(({ task }) => task === 'review').length;
  }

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

  analyse: Analyst['analyse'] = (job, progress) => this.run('analyse', job, progress);

  advise: Analyst['advise'] = (job, answer) => this.run('advise', job, answer);

  run(task: string, input: unknown, report: (output: Result<never>) => void): Cancel {
    const study = { task, input, report };
    this.studies.add(study);
    return () => this.studies.delete(study);
  }
}
