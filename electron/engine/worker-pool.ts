import fs from 'node:fs';
import { Worker } from 'node:worker_threads';
import { causeOf } from '../../shared/base/errors';
import { ok, type Result, refuse } from '../../shared/base/result';
import type { Cancel } from '../../shared/base/world';
import { builtFile } from '../built';
import type { TaskName, TaskOutput, WorkerJob, WorkerReply } from './jobs';

/** An idle worker holds the engine's tables in memory, so it is ended after this long. */
const IDLE_MS = 120_000;

/** The source is passed as text because a worker cannot load a file from inside the packaged app's archive. */
const startWorker = (): Worker => new Worker(fs.readFileSync(builtFile('worker.cjs'), 'utf8'), { eval: true });

/** Gives each job a thread, and keeps one idle. Cancelling ends the thread, so a reply cannot come late. */
export class WorkerPool {
  private idle: { worker: Worker; timer: NodeJS.Timeout } | null = null;

  run<Name extends TaskName>(job: WorkerJob<Name>, onOutput: (output: Result<TaskOutput<Name>>) => void): Cancel {
    const worker = this.takeIdle() ?? startWorker();
    let running = true;
    const finish = (): void => {
      running = false;
      worker.removeAllListeners('message').removeAllListeners('error');
      // An error event with no listener would end the app.
      worker.on('error', () => {});
    };
    worker.on('message', ({ output, done }: WorkerReply<Name>) => {
      if (done) {
        finish();
        this.keepIdle(worker);
      }
      onOutput(ok(output));
    });
    worker.on('error', (error) => {
      finish();
      const cause = causeOf(error);
      onOutput(refuse('engine-failed', `The computer player failed (${cause}).`, `电脑棋手出错了（${cause}）。`));
    });
    worker.postMessage(job);
    return () => {
      if (!running) return;
      finish();
      void worker.terminate();
    };
  }

  endIdle(): void {
    void this.takeIdle()?.terminate();
  }

  private takeIdle(): Worker | undefined {
    const { idle } = this;
    this.idle = null;
    clearTimeout(idle?.timer);
    return idle?.worker;
  }

  private keepIdle(worker: Worker): void {
    this.endIdle();
    this.idle = { worker, timer: setTimeout(() => this.endIdle(), IDLE_MS) };
  }
}
