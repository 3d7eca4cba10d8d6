import { splitText } from './message';
import { MAX_LABEL, type Segment } from './packet';

/** Segments in flight, and so the most that a receiver holds out of order. */
export const WINDOW = 32;

/** With its number, its tag, base64 and the longest header, this much text still fits a datagram. */
export const PIECE_BYTES = 820;

const MIN_RETRY_MS = 30;
/** So few segments, such as a move, are cheap to repeat, and someone is waiting for them. */
const FEW = { segments: 4, retryMs: 8 };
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

  /** Makes every segment in the window due now, so that a peer that has come back need not wait out the backoff. */
  hurry(): void {
    for (const entry of this.inWindow()) {
      entry.sends = 0;
      entry.dueAt = 0;
    }
  }

  /** A resend that is not allowed now is put off as if it had been lost. */
  takeDue(now: number, roundTripMs: number, mayResend = (): boolean => true): Segment[] {
    const segments: Segment[] = [];
    const leastMs = this.length <= FEW.segments ? FEW.retryMs : MIN_RETRY_MS;
    for (const entry of this.inWindow().filter(({ dueAt }) => dueAt <= now)) {
      if (entry.sends === 0 || mayResend()) segments.push(entry.segment);
      const wait = Math.max(leastMs, 2 * roundTripMs) * BACKOFF ** entry.sends++;
      entry.dueAt = now + Math.min(MAX_RETRY_MS, wait);
    }
    return segments;
  }

  private inWindow(): Unacknowledged[] {
    const end = (this.waiting[0]?.segment.number ?? 0) + WINDOW;
    return this.waiting.slice(0, WINDOW).filter(({ segment }) => segment.number < end);
  }
}

export const MAX_MESSAGE_CHARACTERS = 32_768;

/** Puts segments in order and joins them into messages, each delivered once. */
export class ReceiveQueue {
  /** Every segment up to this number has arrived. */
  through = 0;
  private readonly early = new Map<number, Segment>();
  private partial = '';

  /** Whether the segment is held or already delivered, and so may be acknowledged. */
  add(segment: Segment): boolean {
    if (segment.number > this.through + WINDOW) return false;
    if (segment.number > this.through) this.early.set(segment.number, segment);
    return true;
  }

  /** The messages that are now whole, or null if one has grown past the limit. */
  take(): string[] | null {
    const lines: string[] = [];
    for (let next = this.early.get(this.through + 1); next; next = this.early.get(this.through + 1)) {
      this.early.delete(++this.through);
      this.partial += next.text;
      if (this.partial.length > MAX_MESSAGE_CHARACTERS) return null;
      if (next.verb === 'Part') continue;
      lines.push(this.partial);
      this.partial = '';
    }
    return lines;
  }
}
