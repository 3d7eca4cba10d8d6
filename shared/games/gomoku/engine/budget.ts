export interface SearchLimits {
  nodes?: number;
  /** In plies. */
  depth?: number;
  /** When to stop, by the clock `now`, in milliseconds. */
  time?: { until: number; now: () => number };
}

const NODES_BETWEEN_CHECKS = 128;

/** Counts the positions that a search visits, and says when it must stop. */
export class Budget {
  nodes = 0;
  spent = false;

  constructor(private readonly limits: SearchLimits) {}

  visit(): void {
    if (++this.nodes % NODES_BETWEEN_CHECKS !== 0) return;
    const { nodes = Infinity, time } = this.limits;
    if (this.nodes >= nodes || (time && time.now() >= time.until)) this.spent = true;
  }
}

/** A time limit that expires as soon as `isInterrupted` is true: its clock reads 0 until then, and 1 afterwards. */
export const untilInterrupted = (isInterrupted: () => boolean): SearchLimits['time'] => ({
  until: 1,
  now: () => Number(isInterrupted()),
});
