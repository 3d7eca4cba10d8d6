import type { Cancel, Time } from '../../shared/base/world';
import { Deadlines } from './deadlines';

/** Far more than any test needs, so that a timer which keeps ringing fails the test instead of hanging it. */
const MAX_STEPS = 2_000_000;
const PROMISE_DEPTH = 20;

/** Virtual time, which jumps from one deadline to the next. */
export class Timeline implements Time {
  private time = 0;
  private steps = 0;
  private readonly deadlines = new Deadlines();

  get waiting(): number {
    return this.deadlines.waiting;
  }

  now(): number {
    return this.time;
  }

  after(ms: number, run: () => void): Cancel {
    const deadline = this.deadlines.add(this.time + ms, run);
    return () => {
      deadline.run = null;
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
    const { next } = this.deadlines;
    if (!next?.run || next.at > end) return false;
    if (++this.steps > MAX_STEPS) throw new Error('Time does not move on');
    const { run } = next;
    next.run = null;
    this.time = next.at;
    run();
    return true;
  }
}
