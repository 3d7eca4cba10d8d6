import type { Time } from './world';

export interface Rate {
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
