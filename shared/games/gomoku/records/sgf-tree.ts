import { type Failure, ok, type Result, refuse } from '../../../base/result';
import { atOffset, failAt, quote } from './wording';

/** Some editors open a branch for every move, so this is well above the longest game. */
export const MAX_DEPTH = 10_000;
/** On one game's main line. */
const MAX_VALUES = 100_000;

/** One value of a property: `AB[aa][bb]` gives two. */
export interface SgfProperty {
  name: string;
  /** Still escaped. */
  value: string;
  offset: number;
}

export interface SgfTree {
  /** The main line. Nodes are not kept apart, as some programs put every move in the root. */
  properties: SgfProperty[];
  branches: boolean;
  end: number;
}

// Chinese and Japanese keyboards type the full-width forms.
const GAME_START = /[(（]\s*(?:[;；]|[a-z]{1,2}\s*\[)/gi;
const TOKEN = /\s*(?:([(（])|([)）])|([;；])|([[［])|([a-z\dａ-ｚ０-９]{1,40}(?=\s*[[［])))/iy;
const ASCII_VALUE_STOP = /[\\\]]/g;
const WIDE_VALUE_STOP = /[\\\]］]/g;

/** Where the next game opens, or -1. */
export function findGame(source: string, from: number): number {
  GAME_START.lastIndex = from;
  return GAME_START.exec(source)?.index ?? -1;
}

/** Old files spell names out, and only the capitals count: `AddBlack` is `AB`. */
function nameOf(written: string): string {
  if (/^[A-Z]+$/.test(written)) return written;
  const name = written.normalize('NFKC');
  return name.length > 2 ? name.replace(/[a-z]/g, '') || name : name.toUpperCase();
}

function closingBracket(source: string, opening: number): number {
  const stop = source[opening] === '[' ? ASCII_VALUE_STOP : WIDE_VALUE_STOP;
  stop.lastIndex = opening + 1;
  while (stop.test(source)) {
    if (source[stop.lastIndex - 1] !== '\\') return stop.lastIndex - 1;
    stop.lastIndex++;
  }
  return -1;
}

function unexpected(source: string, from: number): Failure {
  const rest = source.slice(from).trimStart();
  const found = quote(rest.slice(0, 100).split(/[\r\n]/)[0]);
  const reason = rest
    ? refuse('sgf-syntax', `${found} does not belong here in SGF.`, `SGF 的此处不应出现${found}。`)
    : refuse('cut-short', 'The game is cut short: a closing “)” is missing.', '棋谱不完整：缺少结尾的“)”。');
  return failAt(atOffset(source, rest ? source.length - rest.length : from), reason);
}

const UNCLOSED = refuse('cut-short', 'This “[” is never closed.', '此处的“[”没有对应的“]”。');
const TOO_DEEP = refuse('too-deep', `Branches nest more than ${MAX_DEPTH} deep.`, `分支嵌套超过 ${MAX_DEPTH} 层。`);
const TOO_MANY = refuse(
  'too-long',
  `A game has more than ${MAX_VALUES} values.`,
  `一局的属性值超过 ${MAX_VALUES} 个。`,
);

/** Reads the game that opens at `start`. Variations are checked and dropped, in a loop so that depth costs no stack. */
export function parseTree(source: string, start: number): Result<SgfTree> {
  const tree: SgfTree = { properties: [], branches: false, end: start };
  let depth = 0;
  let name: string | null = null;
  let onMainLine = true;
  let afterBranch = false;
  do {
    TOKEN.lastIndex = tree.end;
    const token = TOKEN.exec(source);
    if (!token) return unexpected(source, tree.end);
    const [, open, close, , bracket, word] = token;
    const isNodeAfterBranch = afterBranch && !open && !close;
    const isValueWithoutName = bracket && name === null;
    if (isNodeAfterBranch || isValueWithoutName) return unexpected(source, tree.end);
    const offset = TOKEN.lastIndex - 1;
    tree.end = offset + 1;
    afterBranch = Boolean(close);
    if (!bracket) name = word ? nameOf(word) : null;
    if (open) {
      if (++depth > MAX_DEPTH) return failAt(atOffset(source, offset), TOO_DEEP);
      tree.branches = !onMainLine;
    } else if (close) {
      depth--;
      onMainLine = false;
    } else if (name !== null && bracket) {
      const closing = closingBracket(source, offset);
      if (closing < 0) return failAt(atOffset(source, offset), UNCLOSED);
      if (onMainLine) tree.properties.push({ name, value: source.slice(offset + 1, closing), offset });
      if (tree.properties.length > MAX_VALUES) return failAt(atOffset(source, offset), TOO_MANY);
      tree.end = closing + 1;
    }
  } while (depth > 0);
  return ok(tree);
}
