import type { WORKER_TASKS } from '../games/worker-tasks';

type Tasks = typeof WORKER_TASKS;

export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<Tasks[Name]>;

export interface WorkerJob<Name extends TaskName = TaskName> {
  task: Name;
  input: TaskInput<Name>;
}

export interface WorkerReply<Name extends TaskName = TaskName> {
  output: TaskOutput<Name>;
  /** Whether this is the job's last reply. */
  done: boolean;
}
