import { type Failure, refuse } from '../../../base';
import { quote, unclosed } from './wording';

/* SGF's syntax: games, branches, nodes and properties. Chinese and Japanese keyboards type its signs full-width. */

/** Some editors open a branch for every move, so this is well above the longest game. */
export const MAX_DEPTH = 10_000;
/** The most property values in one node. */
const MAX_VALUES = 100_000;

/** One value of a property: `AB[aa][bb]` gives two. */
export interface SgfProperty {
  name: string;
  /** Still escaped. */
  value: string;
  offset: number;
}

export interface SgfVisitor {
  openBranch(): void;
  closeBranch(): void;
  /** A node with at least one property. Some programs put every move in the root. */
  node(properties: SgfProperty[]): void;
}

/** Where the scan of a game stopped, and what was wrong if that is not its end. */
interface SgfScan {
  end: number;
  fault: { offset: number; failure: Failure } | null;
}

const GAME_START = /[(（]\s*(?:[;；]|[a-z]{1,2}\s*\[)/gi;
const ROOT_START = /\(\s*;\s*(?:GM|FF|CA|SZ|AP|EV|GN|PB|PW|RU|DT)\s*\[|(?<=\)\s{0,2}\n)\(;/g;
const NAME = /[a-z\dａ-ｚ０-９]{1,40}(?=\s*[[［])/iy;
const SPACE = /\s+/y;
const ASCII_VALUE_STOP = /[\\\]]/g;
const WIDE_VALUE_STOP = /[\\\]］]/g;
/** The properties whose values are free text, in which people and programs forget to escape “]”. */
const TEXT_NAMES = new Set(['C', 'GC', 'N', 'GN', 'EV', 'PB', 'PW', 'PC']);
const SGF_GOES_ON = /[\s;；(（)）]{0,20000}(?:(?<!\w)[A-Z\d][A-Za-z\d]{0,39}\s{0,9}[[［]|[a-zａ-ｚＡ-Ｚ]{1,2}[[［]|$)/y;
const BRANCH_ENDS = /[\s;；]{0,100}[)）]/y;
const ENDS_IN_MOVE = /;\s*[BW]\[[a-z]{0,2}$/;

const UNCLOSED = refuse('cut-short', 'This “[” is never closed.', '此处的“[”没有对应的“]”。');
const CUT_SHORT = unclosed(')');
const TOO_DEEP = refuse('too-deep', `Branches nest more than ${MAX_DEPTH} deep.`, `分支嵌套超过 ${MAX_DEPTH} 层。`);
const TOO_MANY = refuse(
  'too-long',
  `A node has more than ${MAX_VALUES} values.`,
  `一个节点的属性值超过 ${MAX_VALUES} 个。`,
);

function find(pattern: RegExp, source: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(source)?.index ?? -1;
}

function matchesAt(pattern: RegExp, source: string, offset: number): boolean {
  pattern.lastIndex = offset;
  return pattern.test(source);
}

/** Where the next game opens, or -1. */
export const findGame = (source: string, from: number): number => find(GAME_START, source, from);

/** A stricter `findGame` for use inside a broken game, whose branches must not be taken for games. */
export const findRoot = (source: string, from: number): number => find(ROOT_START, source, from);

/** Old files spell names out, and only the capitals count: `AddBlack` is `AB`. */
function nameOf(written: string): string {
  if (/^[A-Z]+$/.test(written)) return written;
  const name = written.normalize('NFKC');
  return name.length > 2 ? name.replace(/[a-z]/g, '') || name : name.toUpperCase();
}

/** Scans one game, in a loop so that depth costs no stack. */
export class SgfScanner {
  private depth = 0;
  private name: string | null = null;
  private properties: SgfProperty[] = [];
  private afterBranch = false;
  private hasMoves = false;
  private branchStart = 0;

  constructor(
    private readonly source: string,
    private at: number,
    private readonly visitor: SgfVisitor,
  ) {}

  scan(): SgfScan {
    let fault: SgfScan['fault'];
    do fault = this.token();
    while (!fault && this.depth > 0);
    this.endNode();
    return { end: this.at, fault };
  }

  private token(): SgfScan['fault'] {
    const { source, at } = this;
    const sign = source[at];
    if (sign === '(' || sign === '（') return this.open();
    if (sign === ')' || sign === '）') return this.close();
    const isMoveName = (sign === 'B' || sign === 'W') && source[at + 1] === '[';
    if (!isMoveName && sign !== ';' && sign !== '[' && matchesAt(SPACE, source, at))
      return this.skipTo(SPACE.lastIndex);
    if (this.afterBranch) return this.unexpected(at);
    if (sign === '[' || sign === '［') return this.value();
    if (sign === ';' || sign === '；') {
      this.endNode();
      return this.skipTo(at + 1);
    }
    if (!isMoveName && !matchesAt(NAME, source, at)) return this.unexpected(at);
    this.name = isMoveName ? sign : nameOf(source.slice(at, NAME.lastIndex));
    this.hasMoves ||= isMoveName;
    const startsAnotherGame = (this.name === 'GM' || this.name === 'FF') && this.depth > 1 && this.hasMoves;
    if (!startsAnotherGame) return this.skipTo(isMoveName ? at + 1 : NAME.lastIndex);
    this.at = this.branchStart;
    return { offset: this.branchStart, failure: CUT_SHORT };
  }

  private open(): SgfScan['fault'] {
    this.endNode();
    if (++this.depth > MAX_DEPTH) return { offset: this.at, failure: TOO_DEEP };
    this.branchStart = this.at;
    this.afterBranch = false;
    if (this.depth > 1) this.visitor.openBranch();
    return this.skipTo(this.at + 1);
  }

  private close(): null {
    this.endNode();
    this.afterBranch = true;
    if (--this.depth > 0) this.visitor.closeBranch();
    return this.skipTo(this.at + 1);
  }

  private value(): SgfScan['fault'] {
    const { source, name, at: offset } = this;
    if (name === null) return this.unexpected(offset);
    if (this.properties.length === MAX_VALUES) return { offset, failure: TOO_MANY };
    const first = this.closingBracket(offset, offset + 1);
    if (first < 0) return { offset, failure: UNCLOSED };
    const closing = TEXT_NAMES.has(name) ? this.endOfText(offset, first) : first;
    if (closing < 0) return this.unexpected(first + 1);
    this.properties.push({ name, value: source.slice(offset + 1, closing), offset });
    return null;
  }

  /** Moves past the next “]” that is not escaped, and gives where it is, or -1. */
  private closingBracket(opening: number, from: number): number {
    const { source } = this;
    const stop = source[opening] === '[' ? ASCII_VALUE_STOP : WIDE_VALUE_STOP;
    for (stop.lastIndex = from; stop.test(source); stop.lastIndex++) {
      this.at = stop.lastIndex;
      if (source[this.at - 1] !== '\\') return this.at - 1;
    }
    this.at = source.length;
    return -1;
  }

  /** A text ends at the first “]” after which SGF goes on. It never takes in a move. */
  private endOfText(opening: number, first: number): number {
    const { source } = this;
    for (let closing = first; closing >= 0; closing = this.closingBracket(opening, closing + 1)) {
      if (closing > first && ENDS_IN_MOVE.test(source.slice(Math.max(first, closing - 12), closing))) return -1;
      if (matchesAt(SGF_GOES_ON, source, closing + 1) || this.endsGame(closing + 1)) return closing;
    }
    return -1;
  }

  /** Whether only the game's closing brackets follow. Any words may come after the last of those. */
  private endsGame(from: number): boolean {
    let open = this.depth;
    for (let at = from; open > 0 && matchesAt(BRANCH_ENDS, this.source, at); at = BRANCH_ENDS.lastIndex) open--;
    return open === 0;
  }

  private endNode(): void {
    this.name = null;
    if (this.properties.length === 0) return;
    this.visitor.node(this.properties);
    this.properties = [];
  }

  private skipTo(offset: number): null {
    this.at = offset;
    return null;
  }

  private unexpected(offset: number): SgfScan['fault'] {
    if (offset >= this.source.length) return { offset, failure: CUT_SHORT };
    const rest = this.source.slice(offset, offset + 100).trimStart();
    const found = quote(rest.split(/[\r\n]/)[0]);
    const failure = refuse('sgf-syntax', `${found} does not belong here in SGF.`, `SGF 的此处不应出现${found}。`);
    return { offset, failure };
  }
}
