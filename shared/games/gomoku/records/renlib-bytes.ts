import { NO_TEXT, type TextId } from '../tree/texts';
import type { Decode } from './encoding';
import { commentFrom, MAX_COMMENT_CHARACTERS, MAX_NAME_CHARACTERS, nameFrom } from './values';

/* The bytes of a RenLib library: a header, then the nodes depth first, each a point, flags, and any texts. */

const MAGIC = [...'\xffRenLib\xff'].map((character) => character.charCodeAt(0));
const HEADER_BYTES = 20;
const CENTRE = 0x78;

export const FLAG = {
  sibling: 0x80,
  noChild: 0x40,
  oldComment: 0x20,
  mark: 0x10,
  comment: 0x08,
  start: 0x04,
  noMove: 0x02,
  extended: 0x01,
};
/** A flag in the second of the two extension bytes. */
const HAS_LABEL = 0x01;

export const isRenlib = (bytes: Uint8Array): boolean => MAGIC.every((byte, index) => bytes[index] === byte);

/** The oldest libraries have no header, and start with the centre's code. That is an ASCII x, so text may match too. */
export const mayBeOldRenlib = (bytes: Uint8Array): boolean => bytes[0] === CENTRE && bytes.includes(0);

/** Steps through the nodes, and holds the one that it is at. A text is a range of the bytes, empty if there is none. */
export class RenlibCursor {
  /** 16 × row + column + 1 from the top left, or 0. */
  code = 0;
  flags = 0;
  start = 0;
  end: number;
  commentStart = 0;
  commentEnd = 0;
  labelStart = 0;
  labelEnd = 0;
  /** The bytes end within this node. */
  isCutShort = false;
  /** Siblings announced and not yet begun, or -1 once the tree is whole. */
  pendingSiblings = 0;

  constructor(private readonly bytes: Uint8Array) {
    this.end = isRenlib(bytes) ? HEADER_BYTES : 0;
  }

  /** Some files never mark their last node as childless, so the end of the bytes may end the tree too. */
  next(): boolean {
    const { bytes } = this;
    if (this.end >= bytes.length || this.pendingSiblings < 0) return false;
    this.start = this.end;
    this.code = bytes[this.start];
    this.flags = bytes[this.start + 1];
    const { flags } = this;
    this.end += flags & FLAG.extended ? 4 : 2;
    this.isCutShort = this.end > bytes.length;
    this.commentStart = this.end;
    if (flags & FLAG.oldComment) this.commentEnd = this.skipOldText();
    else this.commentEnd = flags & FLAG.comment ? this.skipText() : this.end;
    this.labelStart = this.end;
    this.labelEnd = flags & FLAG.extended && bytes[this.start + 3] & HAS_LABEL ? this.skipText() : this.end;
    if (flags & FLAG.sibling) this.pendingSiblings++;
    if (flags & FLAG.noChild) this.pendingSiblings--;
    return !this.isCutShort;
  }

  /** Skips a text that ends with a zero byte, and gives the offset of that byte. */
  private skipText(): number {
    let zero = this.end;
    while (zero < this.bytes.length && this.bytes[zero] !== 0) zero++;
    if (zero >= this.bytes.length) this.isCutShort = true;
    this.skipPadded(zero);
    return zero;
  }

  /** An old comment is ASCII, and its last byte has the top bit set. */
  private skipOldText(): number {
    let last = this.end;
    while (last < this.bytes.length - 1 && this.bytes[last] < 0x80) last++;
    this.skipPadded(last);
    return last + 1;
  }

  private skipPadded(last: number): void {
    this.end = last + 2 - ((last - this.end) % 2);
  }
}

const SAMPLE_BYTES = 400;
/** The encoding is detected from at most this many of the texts that are not ASCII. */
const SAMPLED_TEXTS = 1000;
const SPACE = 0x20;
/** A label of up to this many bytes fits exactly in a number, which is a far cheaper cache key than a string. */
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
 * The distinct texts with the most non-ASCII bytes. The sample is short, because a library that was merged from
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

  /** The comment of the cursor's node. Its title, if it has one, becomes the first line. */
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
