/** Data that must reach the disk before it is published. */
export interface Durable {
  /** Whether every sync of what was written so far has ended, if only with an error. */
  readonly isSynced: boolean;
  /** Runs `task` once everything written before this call is synced. */
  whenSynced(task: () => void): void;
}

/** Runs one slow job at a time. All the requests that arrive during a run share the next one. */
export class Syncer implements Durable {
  /** The tasks that wait for the run in progress, and those that wait for the run after it. */
  private running: (() => void)[] | null = null;
  private queued: (() => void)[] | null = null;

  constructor(private readonly job: (done: () => void) => void) {}

  get isSynced(): boolean {
    return this.running === null;
  }

  request(): void {
    if (this.running) this.queued ??= [];
    else this.run([]);
  }

  whenSynced(task: () => void): void {
    const waiting = this.queued ?? this.running;
    if (waiting) waiting.push(task);
    else task();
  }

  private run(waiting: (() => void)[]): void {
    this.running = waiting;
    this.job(() => {
      const { queued } = this;
      this.running = null;
      this.queued = null;
      if (queued) this.run(queued);
      for (const task of waiting) task();
    });
  }
}
