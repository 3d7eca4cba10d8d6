import { type Failure, refuse } from '../../../base/result';

/* An XML parser keeps every open element and every name, and builds a tag at many bytes a character. A few kilobytes of
   gzip could so take gigabytes. RenjuNet's database is four deep, and has some twenty names. */

const MAX_DEPTH = 100;
const MAX_NAMES = 100;
const MAX_NAME_CHARACTERS = 1000;
const MAX_ELEMENTS = 5_000_000;
const MAX_STRETCH_CHARACTERS = 100_000;

const TOO_DEEP = refuse(
  'too-deep',
  `XML elements nest more than ${MAX_DEPTH} deep.`,
  `XML 元素嵌套超过 ${MAX_DEPTH} 层。`,
);
const TOO_MANY_NAMES = refuse(
  'too-large',
  `XML may have ${MAX_NAMES} kinds of element at most, with names of up to ${MAX_NAME_CHARACTERS} characters.`,
  `XML 最多 ${MAX_NAMES} 种元素，每个名称最多 ${MAX_NAME_CHARACTERS} 个字符。`,
);
const TOO_MANY_ELEMENTS = refuse(
  'too-large',
  `XML may have ${MAX_ELEMENTS} elements at most.`,
  `XML 最多 ${MAX_ELEMENTS} 个元素。`,
);
const TOO_LONG = refuse(
  'too-long',
  `In XML, one game, tag, text or comment may have ${MAX_STRETCH_CHARACTERS} characters at most.`,
  `XML 中的一局、一个标签、一段文字或注释最多 ${MAX_STRETCH_CHARACTERS} 个字符。`,
);

/** Follows a parser, and says after each piece of text whether it may go on. */
export class XmlLimits {
  private depth = 0;
  private elements = 0;
  private readonly names = new Set<string>();
  /** Characters since the last tag that was not within a game. They are counted by whole pieces, a piece late. */
  private stretch = 0;
  private failure: Failure | null = null;

  open(name: string): void {
    this.names.add(name);
    if (++this.depth > MAX_DEPTH) this.failure ??= TOO_DEEP;
    if (++this.elements > MAX_ELEMENTS) this.failure ??= TOO_MANY_ELEMENTS;
    if (this.names.size > MAX_NAMES || name.length > MAX_NAME_CHARACTERS) this.failure ??= TOO_MANY_NAMES;
  }

  close(): void {
    this.depth--;
  }

  /** Nothing that has been read so far is still being gathered. */
  endStretch(): void {
    this.stretch = 0;
  }

  afterPiece(characters: number): Failure | null {
    if (this.stretch > MAX_STRETCH_CHARACTERS) this.failure ??= TOO_LONG;
    this.stretch += characters;
    return this.failure;
  }
}
