import os from 'node:os';
import { Worker } from 'node:worker_threads';
import { causeOf, type Result, refuse } from '../../shared/base/result';
import { builtText } from '../built';

/** An idle worker holds the engine's tables in memory, so it is ended after this long. */
export const IDLE_MS = 120_000;

/** Each thread has its own copy of the network and the patterns, and beyond this they add little. */
const MAX_THREADS = 8;

/** A worker may search on further threads, as long as one core is left for the window. */
export function startWorker(): Worker {
  const threads = Math.max(1, Math.min(MAX_THREADS, os.availableParallelism() - 1));
  const workerData = { threads, helperSource: builtText('worker-helper.cjs') };
  return new Worker(builtText('worker.cjs'), { eval: true, workerData });
}

export function workerFailure(error: unknown): Result<never> {
  const cause = causeOf(error);
  return refuse('engine-failed', `The computer player failed (${cause}).`, `电脑棋手出错了（${cause}）。`);
}
