import { createBirpc } from 'birpc';
import { defer } from './defer';
import { causeOf, ok, type Result } from './result';
import type { Cancel, Time } from './world';

/* Runs tasks on workers of any kind, such as Node's threads or a browser's. The caller says how to start one. */

/** One end of the channel between a worker and its owner. */
export interface WorkerPort {
  /** The buffers and ports in `transfer` are moved, not copied. */
  post(message: unknown, transfer: object[]): void;
  listen(receive: (message: unknown) => void): void;
}

export interface ThreadOptions {
  start(onCrash: (error: unknown) => void): WorkerPort & { end(): void };
  /** The answer to a job whose task has thrown, or whose worker has crashed or run out of memory. */
  failure(cause: string): Result<never>;
  /** Ends a worker that has had no job for `ms`. Without this it is kept. */
  idle?: { time: Time; ms: number };
  /**
   * One word of shared memory, which holds the id of the job that should be running. A busy worker reads no messages,
   * so this is the only way to stop a job and keep the worker. Without it, cancelling a running job ends the worker.
   */
  activeId?: Int32Array;
}

/** The input and output of each task, by its name. */
type TaskTypes<Tasks> = Record<keyof Tasks, { input: unknown; output: unknown }>;

export type TaskFunctions<Tasks extends TaskTypes<Tasks>> = {
  [Name in keyof Tasks]: (
    input: Tasks[Name]['input'],
    report: (partial: Tasks[Name]['output']) => void,
    isInterrupted: () => boolean,
  ) => Tasks[Name]['output'];
};

/** Runs tasks off this thread. `progress` gets any partial outputs and then the final one, or nothing once cancelled. */
export interface TaskRunner<Tasks extends TaskTypes<Tasks>> {
  run<Name extends keyof Tasks>(
    task: Name,
    input: Tasks[Name]['input'],
    progress: (output: Result<Tasks[Name]['output']>) => void,
  ): Cancel;
}

/** `transfer` collects what is to be moved with the next message. */
function connect<Remote extends object>(port: WorkerPort, functions: object) {
  const transfer: object[] = [];
  const rpc = createBirpc<Remote, object, false>(functions, {
    post: (message) => port.post(message, transfer.splice(0)),
    // If this returned a value, birpc would await it before the first call, and a caller may block right after a call.
    on: (receive) => void port.listen(receive),
    timeout: -1,
    proxify: false,
  });
  return { rpc, transfer };
}

/** The worker's end. `buffersOf` names the buffers of a final output that are to be moved to the owner. */
export function serveTasks<Tasks extends TaskTypes<Tasks>>(
  port: WorkerPort,
  tasks: TaskFunctions<Tasks>,
  buffersOf: (output: Tasks[keyof Tasks]['output']) => object[] = () => [],
): void {
  const { rpc, transfer } = connect<{ report(id: number, partial: unknown): void }>(port, { run });

  function run(id: number, task: keyof Tasks, input: unknown, activeId?: Int32Array): unknown {
    const isInterrupted = (): boolean => !!activeId && Atomics.load(activeId, 0) !== id;
    if (isInterrupted()) return;
    try {
      const output = tasks[task](input, (partial) => rpc.$callEvent('report', id, partial), isInterrupted);
      transfer.push(...buffersOf(output));
      return output;
    } catch (error) {
      // An error loses its `code` on the way to another thread, and keeps its message.
      throw new Error(causeOf(error));
    }
  }
}

type WorkerFunctions = { run(...job: unknown[]): unknown };
type WorkerConnection = ReturnType<typeof connect<WorkerFunctions>> & { end(): void };

/** Runs one job at a time on one worker, which is started when it is needed and keeps its memory between jobs. */
export class Thread<Tasks extends TaskTypes<Tasks>> {
  private worker: WorkerConnection | null = null;
  private job: { id: number; isDone: boolean; onOutput(output: Result<unknown>, isFinal: boolean): void } | null = null;
  private lastId = 0;
  private cancelIdleTimer: Cancel | undefined;

  constructor(private readonly options: ThreadOptions) {}

  /**
   * Cancels any job before it. `onOutput` gets the partial outputs and then the final one, and nothing once the job is
   * cancelled. The thread counts as idle only from then, even if the job was done earlier.
   */
  run<Name extends keyof Tasks>(
    task: Name,
    input: Tasks[Name]['input'],
    onOutput: (output: Result<Tasks[Name]['output']>, isFinal: boolean) => void,
    transfer: object[] = [],
  ): Cancel {
    if (this.job) this.cancel(this.job.id);
    this.cancelIdleTimer?.();
    const { activeId } = this.options;
    const id = ++this.lastId;
    if (activeId) Atomics.store(activeId, 0, id);
    const worker = this.worker ?? this.start();
    this.worker = worker;
    this.job = { id, isDone: false, onOutput };
    worker.transfer.push(...transfer);
    worker.rpc.$call('run', id, task, input, activeId).then(
      (output) => this.deliver(id, output, true),
      (error) => this.fail(worker, error),
    );
    return () => this.cancel(id);
  }

  /** Ends the worker, and leaves its job unanswered. A later job starts another. */
  end(): void {
    this.cancelIdleTimer?.();
    this.worker?.end();
    this.worker = null;
    this.job = null;
  }

  private start(): WorkerConnection {
    const port = this.options.start((error) => this.fail(worker, error));
    const report = (id: number, partial: unknown): void => this.deliver(id, partial, false);
    const worker = { ...connect<WorkerFunctions>(port, { report }), end: () => port.end() };
    return worker;
  }

  /** Deferred, because birpc would swallow an exception that `onOutput` throws. */
  private deliver(id: number, output: unknown, isFinal: boolean): void {
    defer(() => {
      if (this.job?.id !== id) return;
      this.job.isDone = isFinal;
      this.job.onOutput(ok(output), isFinal);
    });
  }

  private fail(worker: WorkerConnection, error: unknown): void {
    if (worker !== this.worker) return;
    const { job } = this;
    this.end();
    job?.onOutput(this.options.failure(causeOf(error)), true);
  }

  private cancel(id: number): void {
    if (this.job?.id !== id) return;
    const { activeId, idle } = this.options;
    if (activeId) Atomics.store(activeId, 0, 0);
    else if (!this.job.isDone) this.end();
    this.job = null;
    if (this.worker) this.cancelIdleTimer = idle?.time.after(idle.ms, () => this.end());
  }
}

/** Gives each job a thread of its own, and keeps the last one that finished for the next job. */
export class ThreadPool<Tasks extends TaskTypes<Tasks>> {
  private idle: Thread<Tasks> | null = null;

  constructor(private readonly options: Omit<ThreadOptions, 'activeId'>) {}

  run: Thread<Tasks>['run'] = (task, input, onOutput, transfer) => {
    const thread = this.idle ?? new Thread<Tasks>(this.options);
    this.idle = null;
    const keepIfDone: typeof onOutput = (output, isFinal) => {
      if (isFinal && output.ok) {
        cancel();
        this.endIdle();
        this.idle = thread;
      }
      onOutput(output, isFinal);
    };
    const cancel = thread.run(task, input, keepIfDone, transfer);
    return cancel;
  };

  endIdle(): void {
    this.idle?.end();
  }
}
