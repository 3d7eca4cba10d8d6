import { Worker } from 'node:worker_threads';
import { causeOf, refuse } from '../../../shared/base/result';
import type { RecordReader } from '../../../shared/features/study/studies';
import { builtText } from '../../built';
import type { ReaderJob, ReaderReply } from './reader-worker';

export const readInWorker: RecordReader = (input, { onProgress, ...options }, answer) => {
  const workerData: ReaderJob = { input, options };
  const worker = new Worker(builtText('worker-reader.cjs'), { eval: true, workerData });
  let isCancelled = false;
  worker.on('message', (reply: ReaderReply) => {
    if (isCancelled) return;
    if ('fraction' in reply) onProgress?.(reply.fraction);
    else answer(reply);
  });
  worker.on('error', (error) => {
    const cause = causeOf(error);
    if (!isCancelled)
      answer(refuse('unreadable', `The record could not be read (${cause}).`, `无法读取棋谱（${cause}）。`));
  });
  return () => {
    isCancelled = true;
    void worker.terminate();
  };
};
