import { parentPort, type TransferListItem, Worker } from 'node:worker_threads';
import type { ThreadOptions, WorkerPort } from '../shared/base/threads';

/** Starts a worker from the text of its bundle. It does not keep the process alive. */
export function startWorker(
  source: string,
  onCrash: (error: unknown) => void,
  workerData?: object,
): ReturnType<ThreadOptions['start']> {
  const worker = new Worker(source, { eval: true, workerData }).on('error', onCrash);
  return {
    post: (message, transfer: TransferListItem[]) => worker.postMessage(message, transfer),
    // Adding a listener for messages would undo an earlier `unref`.
    listen: (receive) => worker.on('message', receive).unref(),
    end: () => worker.terminate(),
  };
}

/** Inside a worker, the channel to the thread that started it. */
export const ownerPort: WorkerPort = {
  post: (message, transfer: TransferListItem[]) => parentPort?.postMessage(message, transfer),
  listen: (receive) => parentPort?.on('message', receive),
};

export const sharedWord = (): Int32Array => new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
