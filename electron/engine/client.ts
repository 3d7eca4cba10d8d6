import type { Analyst } from '../../shared/features/analysis';
import type { EngineClient } from '../../shared/games/bot';
import { ExternalSlot } from './external-slot';
import type { WorkerJob } from './jobs';
import { LastingWorker } from './lasting-worker';
import { WorkerPool } from './worker-pool';

/** Sends a job to the external engine that it names, or else to a worker thread. */
export class WorkerEngineClient implements EngineClient, Analyst {
  private readonly workers = new WorkerPool();
  private readonly analysisWorker = new LastingWorker();
  private readonly opponent = new ExternalSlot();
  private readonly adviser = new ExternalSlot();

  move: EngineClient['move'] = (job, answer) =>
    this.opponent.move(job, answer) ?? this.workers.run({ task: 'move', input: job }, answer);

  analyse: Analyst['analyse'] = (input, progress) => this.analysisWorker.run({ task: 'analyse', input }, progress);

  advise: Analyst['advise'] = (job, answer) => {
    const cancel = this.adviser.move(job, answer) ?? this.workers.run({ task: 'move', input: job }, answer);
    return () => {
      cancel();
      this.adviser.close();
    };
  };

  run: Analyst['run'] = (task, input, progress) => this.workers.run({ task, input } as WorkerJob, progress as never);

  close(): void {
    this.workers.endIdle();
    this.analysisWorker.close();
    this.opponent.close();
    this.adviser.close();
  }
}
