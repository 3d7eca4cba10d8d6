import { splitText } from './message';
import { MAX_LABEL, type Segment } from './packet';

/** Segments in flight, and so the most that a receiver holds out of order. */
export const WINDOW = 32;

/** With its number, its tag, base64 and the longest header, this much text still fits a datagram. */
export const PIECE_BYTES = 820;

const MIN_RETRY_MS = 30;
const MAX_RETRY_MS = 1000;
const BACKOFF = 1.5;

interface Unacknowledged {
  segment: Segment;
  sends: number;
  dueAt: number;
}

/** Numbers what is to be sent, and says when to send it again. It owns no timer or socket. */
export class SendQueue {
  private waiting: Unacknowledged[] = [];
  private numbered = 0;

  get length(): number {
    return this.waiting.length;
  }

  get deadline(): number {
    return Math.min(...this.inWindow().map(({ dueAt }) => dueAt));
  }

  add(line: string): void {
    const pieces = splitText(line, PIECE_BYTES);
    const [label] = line.slice(0, MAX_LABEL).split('|');
    for (const [index, text] of pieces.entries()) {
      const verb = index === pieces.length - 1 ? 'Seq' : 'Part';
      this.waiting.push({ segment: { verb, number: ++this.numbered, label, text }, sends: 0, dueAt: 0 });
    }
  }

  /** All up to `through` have arrived, and so has `latest`. */
  acknowledge(through: number, latest: number): void {
    this.waiting = this.waiting.filter(({ segment }) => segment.number > through && segment.number !== latest);
  }

  /** The peer is back, and should not have to wait out the backoff. */
  hurry(): void {
    for (const entry of this.inWindow()) {
      entry.sends = 0;
      entry.dueAt = 0;
    }
  }

  /** A resend that is not allowed now is put off as if it had been lost. */
  takeDue(now: number, roundTripMs: number, mayResend = (): boolean => true): Segment[] {
    const segments: Segment[] = [];
    for (const entry of this.inWindow().filter(({ dueAt }) => dueAt <= now)) {
      if (entry.sends === 0 || mayResend()) segments.push(entry.segment);
      const wait = Math.max(MIN_RETRY_MS, 2 * roundTripMs) * BACKOFF ** entry.sends++;
      entry.dueAt = now + Math.min(MAX_RETRY_MS, wait);
    }
    return segments;
  }

  private inWindow(): Unacknowledged[] {
    const end = (this.waiting[0]?.segment.number ?? 0) + WINDOW;
    return this.waiting.slice(0, WINDOW).filter(({ segment }) => segment.number < end);
  }
}
