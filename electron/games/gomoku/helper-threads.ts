import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import type { HelperJob, HelperResult, HelperShare, Helpers } from '../../../shared/games/gomoku/engine/helpers';

export interface HelperOrder extends HelperShare {
  /** The job goes on while the shared memory `wanted` holds its `id`. */
  id: number;
  wanted: Int32Array;
  replyTo: MessagePort;
}

/** Threads that help the one that owns them, and end with it. The owner is busy, so it polls for their results. */
export class HelperThreads implements Helpers {
  private readonly workers: Worker[] = [];
  private allowed = Infinity;
  private readonly wanted = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  private jobs = 0;

  /** `source` is the text of the bundle of `helper-worker.ts`. No thread starts before the first job. */
  constructor(
    private readonly count: number,
    private readonly source: string,
  ) {}

  /** Ends any threads beyond `most`, starts no more than that from now on, and says how many will help. */
  limitTo(most: number): number {
    this.allowed = most;
    for (const worker of this.workers.splice(most)) void worker.terminate();
    return Math.min(this.count, most);
  }

  during<T>(job: HelperJob, work: (collect: () => HelperResult[]) => T): T {
    const { wanted } = this;
    const helpers = Math.min(this.count, this.allowed);
    const id = ++this.jobs;
    Atomics.store(wanted, 0, id);
    while (this.workers.length < helpers) this.workers.push(this.start());
    const ports = this.workers.map((worker, index) => {
      const { port1, port2: replyTo } = new MessageChannel();
      worker.postMessage({ job, index, helpers, id, wanted, replyTo } satisfies HelperOrder, [replyTo]);
      return port1;
    });
    try {
      return work(() => ports.flatMap(resultsAt));
    } finally {
      Atomics.store(wanted, 0, 0);
      for (const port of ports) port.close();
    }
  }

  private start(): Worker {
    const worker = new Worker(this.source, { eval: true });
    // The owner does whatever a failed helper leaves undone.
    worker.on('error', () => {}).unref();
    return worker;
  }
}

function resultsAt(port: MessagePort): HelperResult[] {
  const results: HelperResult[] = [];
  for (let received = receiveMessageOnPort(port); received; received = receiveMessageOnPort(port)) {
    results.push(received.message);
  }
  return results;
}
