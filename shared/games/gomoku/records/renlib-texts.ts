import { NO_TEXT, type TextId } from '../tree/texts';
import type { Decode } from './encoding';
import { FLAG, RenlibCursor } from './renlib-nodes';
import { commentFrom, MAX_COMMENT_CHARACTERS, MAX_NAME_CHARACTERS, nameFrom } from './values';

const SAMPLE_BYTES = 400;
/** The sample is taken from the first so many texts that go beyond ASCII. */
const SAMPLED_TEXTS = 1000;
const SPACE = 0x20;
/** So many bytes make an exact number, which is a far cheaper key than a string. */
const KEY_BYTES = 6;
const MAX_KNOWN_LABELS = 500_000;
const MAX_CHARACTER_BYTES = 4;
const SHORT_TEXT_BYTES = 1000;
const TITLE_END = '\b';

function isAscii(bytes: Uint8Array, start: number, end: number): boolean {
  for (let index = start; index < end; index++) if (bytes[index] >= 0x80) return false;
  return true;
}

const bytesBeyondAscii = (words: number[]): number => words.filter((byte) => byte >= 0x80).length;

/**
 * The texts that say most about their encoding, each once. The sample is short, because a library that was merged from
 * several may hold a few texts in another encoding, and one of those would rule out the right one.
 */
function sampleOf(texts: Uint8Array[]): Uint8Array {
  const distinct = [...new Map(texts.map((words) => [words.join(), [...words, SPACE]])).values()];
  const isTooMuch = distinct.flat().length > SAMPLE_BYTES;
  if (isTooMuch) distinct.sort((a, b) => bytesBeyondAscii(b) - bytesBeyondAscii(a));
  return Uint8Array.from(distinct.flat().slice(0, SAMPLE_BYTES), (byte) => Math.max(byte, SPACE));
}

/** Counts the nodes, and takes a sample of the texts, from which their encoding is told. */
export function survey(bytes: Uint8Array): { count: number; sample: Uint8Array; last: RenlibCursor } {
  const cursor = new RenlibCursor(bytes);
  const texts: Uint8Array[] = [];
  function gather(start: number, end: number): void {
    if (start === end || texts.length === SAMPLED_TEXTS || isAscii(bytes, start, end)) return;
    // A long comment may be English up to its last line.
    let first = start;
    while (bytes[first] < 0x80 && end - first > SAMPLE_BYTES) first++;
    texts.push(bytes.subarray(first, Math.min(end, first + SAMPLE_BYTES)));
  }
  let count = 0;
  for (; cursor.next(); count++) {
    if (!(cursor.flags & FLAG.oldComment)) gather(cursor.commentStart, cursor.commentEnd);
    gather(cursor.labelStart, cursor.labelEnd);
  }
  return { count, sample: sampleOf(texts), last: cursor };
}

/** Decodes a library's comments and labels. */
export class RenlibTexts {
  private readonly labels = new Map<number, TextId>();

  constructor(
    private readonly bytes: Uint8Array,
    private readonly decode: Decode,
    private readonly store: (words: string) => TextId,
  ) {}

  /** A title becomes the first line. */
  comment({ commentStart, commentEnd, flags }: RenlibCursor): string {
    if (commentStart === commentEnd) return '';
    const end = Math.min(commentEnd, commentStart + MAX_CHARACTER_BYTES * MAX_COMMENT_CHARACTERS);
    const written =
      flags & FLAG.oldComment
        ? this.decode(Uint8Array.from(this.bytes.subarray(commentStart, end), (byte) => byte & 0x7f))
        : this.text(commentStart, end);
    return commentFrom(written.split(TITLE_END).filter(Boolean).join('\n'));
  }

  label({ labelStart, labelEnd }: RenlibCursor): TextId {
    if (labelStart === labelEnd) return NO_TEXT;
    if (labelEnd - labelStart > KEY_BYTES) return this.storeLabel(labelStart, labelEnd);
    let key = 0;
    for (let index = labelStart; index < labelEnd; index++) key = 256 * key + this.bytes[index];
    const known = this.labels.get(key);
    if (known !== undefined) return known;
    if (this.labels.size === MAX_KNOWN_LABELS) this.labels.clear();
    const id = this.storeLabel(labelStart, labelEnd);
    this.labels.set(key, id);
    return id;
  }

  private storeLabel(start: number, end: number): TextId {
    return this.store(nameFrom(this.text(start, Math.min(end, start + MAX_CHARACTER_BYTES * MAX_NAME_CHARACTERS))));
  }

  private text(start: number, end: number): string {
    const bytes = this.bytes.subarray(start, end);
    const isShortAscii = bytes.length <= SHORT_TEXT_BYTES && isAscii(bytes, 0, bytes.length);
    return isShortAscii ? Reflect.apply(String.fromCharCode, null, bytes) : this.decode(bytes);
  }
}
