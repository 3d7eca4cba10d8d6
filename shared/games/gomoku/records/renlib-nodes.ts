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
/** In the second of the two extension bytes. */
const HAS_LABEL = 0x01;

export const isRenlib = (bytes: Uint8Array): boolean => MAGIC.every((byte, index) => bytes[index] === byte);

/** The oldest libraries have no header, and open on the centre. So does any text that begins with x. */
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
  owed = 0;

  constructor(private readonly bytes: Uint8Array) {
    this.end = isRenlib(bytes) ? HEADER_BYTES : 0;
  }

  /** Some files never mark their last node as childless, so the end of the bytes may end the tree too. */
  next(): boolean {
    const { bytes } = this;
    if (this.end >= bytes.length || this.owed < 0) return false;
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
    if (flags & FLAG.sibling) this.owed++;
    if (flags & FLAG.noChild) this.owed--;
    return !this.isCutShort;
  }

  /** A text ends with a zero. Gives where. */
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
