import { parentPort } from 'node:worker_threads';
import { WORKER_TASKS } from '../games/worker-tasks';
import type { WorkerJob, WorkerReply } from './jobs';

parentPort?.on('message', ({ task, input, ticket }: WorkerJob) => {
  const reply = (output: WorkerReply['output'], done: boolean): void =>
    parentPort?.postMessage({ id: ticket?.id, output, done } satisfies WorkerReply);
  const isInterrupted = (): boolean => !!ticket && Atomics.load(ticket.wanted, 0) !== ticket.id;
  if (isInterrupted()) return;
  const output = WORKER_TASKS[task](input as never, (partial) => reply(partial, false), isInterrupted);
  reply(output, true);
});
