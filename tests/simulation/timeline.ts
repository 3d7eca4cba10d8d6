import type { Cancel, Time } from '../../shared/base/world';

/** Far more than any test needs, so that a timer which keeps ringing fails the test instead of hanging it. */
const MAX_STEPS = 2_000_000;
const PROMISE_DEPTH = 20;

interface Deadline {
  at: number;
  run: () => void;
}

/** Virtual time, which jumps from one deadline to the next. */
export class Timeline implements Time {
  private time = 0;
  private steps = 0;
  /** The latest first; equal deadlines ring in the order in which they were set. */
  private readonly deadlines: Deadline[] = [];

  get waiting(): number {
    return this.deadlines.length;
  }

  now(): number {
    return this.time;
  }

  after(ms: number, run: () => void): Cancel {
    const { deadlines } = this;
    const deadline = { at: this.time + ms, run };
    deadlines.splice(this.firstAtOrBefore(deadline.at), 0, deadline);
    return () => {
      const index = deadline.at < this.time ? -1 : deadlines.indexOf(deadline, this.firstAtOrBefore(deadline.at));
      if (index >= 0) deadlines.splice(index, 1);
    };
  }

  async pass(ms: number): Promise<void> {
    await this.run(() => false, ms);
  }

  async until(holds: () => unknown, ms = 10_000): Promise<void> {
    if (!(await this.run(holds, ms))) throw new Error(`Not within ${ms} ms: ${holds}`);
  }

  /** Lets time pass for as long as the promise needs. */
  async finish<T>(promise: Promise<T>): Promise<T> {
    let done = false;
    const note = (): void => {
      done = true;
    };
    promise.then(note, note);
    while (!done) {
      for (let depth = 0; depth < PROMISE_DEPTH; depth++) await null;
      if (!done && !this.step(Infinity)) throw new Error('A promise waits for something that will never happen');
    }
    return promise;
  }

  private firstAtOrBefore(at: number): number {
    let [low, high] = [0, this.deadlines.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.deadlines[middle].at > at) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  private async run(holds: () => unknown, ms: number): Promise<boolean> {
    const end = this.time + ms;
    while (!holds()) {
      if (!this.step(end)) {
        this.time = end;
        return false;
      }
      await null;
    }
    return true;
  }

  private step(end: number): boolean {
    const next = this.deadlines.at(-1);
    if (!next || next.at > end) return false;
    if (++this.steps > MAX_STEPS) throw new Error('Time does not move on');
    this.deadlines.pop();
    this.time = next.at;
    next.run();
    return true;
  }
}
