import type { Worker } from 'node:worker_threads';
import { ok, type Result } from '../../shared/base/result';
import type { Cancel } from '../../shared/base/world';
import type { TaskName, TaskOutput, WorkerJob, WorkerReply } from './jobs';
import { IDLE_MS, startWorker, workerFailure } from './thread';

/**
 * One thread for one job after another, so that what it has learnt is kept. A busy thread reads no messages, so a job
 * is interrupted through shared memory, and its late replies are known by their id.
 */
export class LastingWorker {
  private worker: Worker | null = null;
  private readonly wanted = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private jobs = 0;
  private current: { id: number; onOutput(output: Result<unknown>): void } | null = null;
  private idleTimer: NodeJS.Timeout | undefined;

  /** Takes the place of any job before it. The thread is not idle until the job is cancelled, even once it is done. */
  run<Name extends TaskName>(job: WorkerJob<Name>, onOutput: (output: Result<TaskOutput<Name>>) => void): Cancel {
    const { wanted } = this;
    const id = ++this.jobs;
    clearTimeout(this.idleTimer);
    this.current = { id, onOutput };
    Atomics.store(wanted, 0, id);
    this.worker ??= this.start();
    this.worker.postMessage({ ...job, ticket: { id, wanted } } satisfies WorkerJob<Name>);
    return () => {
      if (this.current?.id !== id) return;
      this.current = null;
      Atomics.store(wanted, 0, 0);
      this.idleTimer = setTimeout(() => this.close(), IDLE_MS).unref();
    };
  }

  close(): void {
    clearTimeout(this.idleTimer);
    void this.worker?.terminate();
    this.worker = null;
    this.current = null;
  }

  private start(): Worker {
    const worker = startWorker();
    worker.on('message', ({ id, output }: WorkerReply) => {
      if (this.current && this.current.id === id) this.current.onOutput(ok(output));
    });
    worker.on('error', (error) => {
      if (worker !== this.worker) return;
      const { current } = this;
      this.close();
      current?.onOutput(workerFailure(error));
    });
    return worker;
  }
}
