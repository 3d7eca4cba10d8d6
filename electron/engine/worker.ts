import { parentPort } from 'node:worker_threads';
import { WORKER_TASKS } from '../games/worker-tasks';
import type { WorkerJob, WorkerReply } from './jobs';

const reply = (message: WorkerReply): void => parentPort?.postMessage(message);

parentPort?.on('message', ({ task, input }: WorkerJob) => {
  const output = WORKER_TASKS[task](input as never, (partial) => reply({ output: partial, done: false }));
  reply({ output, done: true });
});
