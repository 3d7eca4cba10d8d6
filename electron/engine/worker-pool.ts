import type { Worker } from 'node:worker_threads';
import { ok, type Result } from '../../shared/base/result';
import type { Cancel } from '../../shared/base/world';
import type { TaskName, TaskOutput, WorkerJob, WorkerReply } from './jobs';
import { IDLE_MS, startWorker, workerFailure } from './thread';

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
      onOutput(workerFailure(error));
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
