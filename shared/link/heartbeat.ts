import type { Time } from '../base/world';

const HEARTBEAT_MS = 1000;
const PROBE_MS = 200;
const SILENT_MS = 3500;
const DEAD_MS = 60_000;

/**
 * Whether a link's peer is there, and when to ask again. Only an answer to something we sent counts as a sign of life,
 * so a path that works one way falls silent at both ends.
 */
export class Heartbeat {
  roundTripMs = 0;
  probeAt: number;
  /** As of the last `noteChange`. */
  silent = false;
  answeredAt: number;

  constructor(private readonly time: Time) {
    this.answeredAt = this.probeAt = time.now();
  }

  /** When the peer last answered, if that is too long ago. */
  get lostSince(): number | null {
    return this.time.now() - this.answeredAt >= SILENT_MS ? this.answeredAt : null;
  }

  get isDead(): boolean {
    return this.time.now() - this.answeredAt >= DEAD_MS;
  }

  /** The first ping is due at once. */
  opened(): void {
    this.answeredAt = this.probeAt = this.time.now();
  }

  probed(): void {
    this.probeAt = this.time.now() + (this.silent ? 2 * PROBE_MS : PROBE_MS);
  }

  acknowledged(): void {
    this.answeredAt = this.time.now();
  }

  /** `stamp` is when the ping was sent. */
  ponged(stamp: number): void {
    const now = this.time.now();
    const sample = Math.min(HEARTBEAT_MS, Math.max(0, now - stamp));
    this.roundTripMs = this.roundTripMs ? (3 * this.roundTripMs + sample) / 4 : sample;
    this.answeredAt = now;
    this.probeAt = now + HEARTBEAT_MS;
  }

  /** Whether the peer has fallen silent, or come back, since this was last asked. */
  noteChange(): boolean {
    const before = this.silent;
    this.silent = this.lostSince !== null;
    return this.silent !== before;
  }
}
