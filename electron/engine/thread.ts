import fs from 'node:fs';
import { Worker } from 'node:worker_threads';
import { causeOf } from '../../shared/base/errors';
import { type Result, refuse } from '../../shared/base/result';
import { builtFile } from '../built';

/** An idle worker holds the engine's tables in memory, so it is ended after this long. */
export const IDLE_MS = 120_000;

/** The source is passed as text because a worker cannot load a file from inside the packaged app's archive. */
export const startWorker = (): Worker => new Worker(fs.readFileSync(builtFile('worker.cjs'), 'utf8'), { eval: true });

export function workerFailure(error: unknown): Result<never> {
  const cause = causeOf(error);
  return refuse('engine-failed', `The computer player failed (${cause}).`, `电脑棋手出错了（${cause}）。`);
}
