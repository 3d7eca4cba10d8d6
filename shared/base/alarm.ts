import type { Cancel, Time } from './world';

/** A timer that rings at most once for the moment it was last set to. */
export class Alarm {
  private cancel: Cancel | null = null;

  constructor(
    private readonly time: Time,
    private readonly ring: () => void,
  ) {}

  /** `Infinity` turns it off. */
  set(at: number): void {
    this.stop();
    if (at !== Infinity) this.cancel = this.time.after(Math.max(0, at - this.time.now()), this.ring);
  }

  stop(): void {
    this.cancel?.();
    this.cancel = null;
  }
}

export function every(time: Time, ms: number, run: () => void): Cancel {
  const alarm: Alarm = new Alarm(time, () => {
    alarm.set(time.now() + ms);
    run();
  });
  alarm.set(time.now());
  return () => alarm.stop();
}
