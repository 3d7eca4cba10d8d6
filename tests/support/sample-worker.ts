import { threadId } from 'node:worker_threads';
import { ownerPort } from '../../electron/node-workers';
import { serveTasks } from '../../shared/base/threads';

/* A worker for the tests of `shared/base/threads.ts`, which bundle it. */

let kept = new Uint8Array(0);

serveTasks(
  ownerPort,
  {
    threadId: () => threadId,
    countTo(last, report) {
      for (let count = 1; count < last; count++) report(count);
      return last;
    },
    spin(_, report, isInterrupted) {
      report(threadId);
      while (!isInterrupted());
      return 'interrupted';
    },
    keep(bytes) {
      kept = bytes;
      return kept;
    },
    keptLength: () => kept.length,
    throw(code) {
      throw Object.assign(new Error('A sentence.'), { code });
    },
    crashAfterwards() {
      setImmediate(() => {
        throw new Error('late');
      });
    },
    fillMemory() {
      const hoard = [];
      for (;;) hoard.push(new Array(10_000).fill(0.5));
    },
  },
  (output) => (output instanceof Uint8Array ? [output.buffer] : []),
);
