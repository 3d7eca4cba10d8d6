import { MessageChannel, type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { refuse } from '../../../shared/base';
import { Thread } from '../../../shared/base/threads';
import type { HelperJob, HelperResult, Helpers } from '../../../shared/games/gomoku/engine/helpers';
import { sharedWord, startWorker } from '../../node-workers';

export interface HelperTasks {
  /**
   * This thread is number `index` of `helpers` that have the same job. The owner is searching and reads no messages, so
   * results go to a port that it polls.
   */
  help: { input: { job: HelperJob; index: number; helpers: number; replyTo: MessagePort }; output: unknown };
}

/** Threads that help the one that owns them, and end with it. The owner does whatever a failed one leaves undone. */
export class HelperThreads implements Helpers {
  private readonly threads: Thread<HelperTasks>[] = [];
  private allowed = Infinity;

  /** `source` is the text of the bundle of `helper-worker.ts`. No thread starts before the first job. */
  constructor(
    private readonly count: number,
    private readonly source: string,
  ) {}

  /** Ends any threads beyond `most`, starts no more than that from now on, and says how many will help. */
  limitTo(most: number): number {
    this.allowed = most;
    for (const thread of this.threads.splice(most)) thread.end();
    return Math.min(this.count, most);
  }

  during<T>(job: HelperJob, work: (collect: () => HelperResult[]) => T): T {
    const helpers = Math.min(this.count, this.allowed);
    while (this.threads.length < helpers) this.threads.push(helperThread(this.source));
    const shares = this.threads.map((thread, index) => {
      const { port1: port, port2: replyTo } = new MessageChannel();
      return { port, cancel: thread.run('help', { job, index, helpers, replyTo }, () => {}, [replyTo]) };
    });
    try {
      return work(() => shares.flatMap(({ port }) => resultsAt(port)));
    } finally {
      for (const { port, cancel } of shares) {
        cancel();
        port.close();
      }
    }
  }
}

const helperThread = (source: string): Thread<HelperTasks> =>
  new Thread({
    start: (onCrash) => startWorker(source, onCrash),
    failure: (cause) => refuse('helper-failed', cause, cause),
    activeId: sharedWord(),
  });

function resultsAt(port: MessagePort): HelperResult[] {
  const results: HelperResult[] = [];
  for (let received = receiveMessageOnPort(port); received; received = receiveMessageOnPort(port)) {
    results.push(received.message);
  }
  return results;
}
