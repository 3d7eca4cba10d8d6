import { parentPort } from 'node:worker_threads';
import { help } from '../../../shared/games/gomoku/engine/helping';
import type { HelperOrder } from './helper-threads';

parentPort?.on('message', ({ id, wanted, replyTo, ...share }: HelperOrder) => {
  const isInterrupted = (): boolean => Atomics.load(wanted, 0) !== id;
  if (!isInterrupted()) help(share, (result) => replyTo.postMessage(result), isInterrupted);
});
