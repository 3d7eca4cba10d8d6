import type { Segment } from './packet';
import { WINDOW } from './send-queue';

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
