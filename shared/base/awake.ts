import { every } from './alarm';
import type { Cancel, World } from './world';

const TICK_MS = 500;
/** A longer gap between two readings of the clock means that this process was not running. */
const LONGEST_GAP_MS = 1500;
const NOTICEABLE_MS = 3500;

export interface AwakeWorld extends World {
  /** When the last sleep ended that was long enough for a peer to have missed us. */
  wokeAt(): number;
  /** Cancels every timer, and sets no more, so that nothing keeps the process alive. */
  stop: Cancel;
}

/**
 * A world whose monotonic clock stands still while the machine sleeps or the process is stalled. Silence, absence and
 * thinking time are all measured by it, so that our own sleep is never counted against anyone.
 */
export function awakeWorld(world: World): AwakeWorld {
  let readAt = world.now();
  let sleptMs = 0;
  let wokeAt = -Infinity;
  let stopped = false;
  const timers = new Set<Cancel>();

  function now(): number {
    const reading = world.now();
    const gap = reading - readAt;
    readAt = reading;
    if (gap > LONGEST_GAP_MS) {
      sleptMs += gap - TICK_MS;
      if (gap > NOTICEABLE_MS) wokeAt = reading - sleptMs;
    }
    return reading - sleptMs;
  }

  function after(ms: number, run: () => void): Cancel {
    if (stopped) return () => {};
    const due = now() + ms;
    const ring = (): void => {
      const leftMs = due - now();
      if (leftMs > 1) {
        cancelTimer = world.after(leftMs, ring);
        return;
      }
      timers.delete(cancel);
      run();
    };
    let cancelTimer = world.after(ms, ring);
    const cancel = (): void => {
      timers.delete(cancel);
      cancelTimer();
    };
    timers.add(cancel);
    return cancel;
  }

  const stopTicking = every(world, TICK_MS, now);

  function stop(): void {
    stopped = true;
    stopTicking();
    for (const cancel of timers) cancel();
  }

  return { ...world, now, after, wokeAt: () => wokeAt, stop };
}
