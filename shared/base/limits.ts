import type { Time } from './world';

/** Makes room for one more, and gives the key that had to go, if any. */
export function evictIfFull<Key>(held: Set<Key> | Map<Key, unknown>, most: number): Key | undefined {
  if (held.size < most) return undefined;
  const [oldest] = held.keys();
  held.delete(oldest);
  return oldest;
}

const MAX_KEYS = 1000;

interface Rate {
  burst: number;
  perSecond: number;
}

/** Limits a rate: it holds up to `burst` tokens, and gains `perSecond` of them. */
export class TokenBucket {
  private left: number;
  private countedAt: number;

  constructor(
    private readonly time: Time,
    private readonly rate: Rate,
  ) {
    this.left = rate.burst;
    this.countedAt = time.now();
  }

  take(): boolean {
    const now = this.time.now();
    this.left = Math.min(this.rate.burst, this.left + ((now - this.countedAt) * this.rate.perSecond) / 1000);
    this.countedAt = now;
    if (this.left < 1) return false;
    this.left -= 1;
    return true;
  }

  giveBack(): void {
    this.left += 1;
  }
}

/** A token bucket for each key. The least recently used are forgotten. */
export class TokenBuckets {
  private readonly buckets = new Map<string, TokenBucket>();

  constructor(
    private readonly time: Time,
    private readonly rate: Rate,
  ) {}

  of(key: string): TokenBucket {
    const bucket = this.buckets.get(key) ?? new TokenBucket(this.time, this.rate);
    this.buckets.delete(key);
    evictIfFull(this.buckets, MAX_KEYS);
    this.buckets.set(key, bucket);
    return bucket;
  }
}
