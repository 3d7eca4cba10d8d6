import type { WORKER_TASKS } from '../games/worker-tasks';

type Tasks = typeof WORKER_TASKS;

export type TaskName = keyof Tasks;
export type TaskInput<Name extends TaskName> = Parameters<Tasks[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<Tasks[Name]>;

export interface WorkerJob<Name extends TaskName = TaskName> {
  task: Name;
  input: TaskInput<Name>;
  /** Lets the job be interrupted: it goes on while the shared memory `wanted` holds its `id`. */
  ticket?: { id: number; wanted: Int32Array };
}

export interface WorkerReply<Name extends TaskName = TaskName> {
  /** That of the job's ticket. */
  id?: number;
  output: TaskOutput<Name>;
  /** Whether this is the job's last reply. */
  done: boolean;
}
