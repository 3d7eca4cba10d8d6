/** Something that is saved before anyone is told of it. */
export interface Durable {
  /** Whether the disk has answered for everything written so far, if only with an error. */
  readonly isSynced: boolean;
  /** Runs `task` once that is so of everything written before this call. */
  whenSynced(task: () => void): void;
}

/** Runs one slow job at a time. All the requests that arrive during a run share the next one. */
export class Syncer implements Durable {
  /** Who waits for the run in progress, and for the one after it. */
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
