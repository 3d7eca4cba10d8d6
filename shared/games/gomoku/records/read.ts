import { type Failure, ok, type Result, refuse } from '../../../base';
import { ReadingBuilder } from './builder';
import { assumedNote, type Codecs, damagedNote, type EncodingChoice, libraryEncoding, textEncoding } from './encoding';
import { checkList } from './look-alikes';
import { isMoves, parseMoves } from './moves';
import { isPos, MAX_POS_MOVES, parsePos } from './pos';
import { hasPsqHeader, isPsq, parsePsq } from './psq';
import { MAX_FILE_BYTES, type Reading, type ReadOptions, tooLarge } from './record';
import { parseRenlib } from './renlib';
import { isRenlib, mayBeOldRenlib } from './renlib-bytes';
import { isRif, parseRif, type XmlParser } from './rif';
import { isSgf, parseSgf } from './sgf';
import { findGame } from './sgf-tree';
import { findContest, findPlayOk, isLink, parseContest, parseLinks, parsePlayOk } from './sites';
import { linesOf } from './values';
import { quote } from './wording';
import { isYixin, parseYixin } from './yixin';

/** The libraries that reading needs. */
export interface ReaderTools extends Codecs {
  parseXml: XmlParser;
  /** Refuses what would be larger than `MAX_FILE_BYTES`. */
  gunzip(bytes: Uint8Array): Result<Uint8Array>;
}

type ReadContext = ReaderTools & ReadOptions;

/** The size limit for every text format but SGF and RIF. It leaves room for thousands of games. */
const MAX_LIST_CHARACTERS = 4_000_000;
/** How much of the start is looked at to tell text from other data. */
const SNIFFED_CHARACTERS = 4096;

const EMPTY = refuse('empty', 'There is nothing to read: it is empty.', '内容为空，没有可读取的棋谱。');
const LIST_TOO_LARGE = refuse(
  'too-large',
  `This is not SGF or RIF, and other text may have ${MAX_LIST_CHARACTERS} characters at most.`,
  `这不是 SGF 或 RIF，而其他文本最多 ${MAX_LIST_CHARACTERS} 个字符。`,
);

const unknown = (en: string, zh: string): Failure =>
  refuse(
    'unknown-format',
    `This is not SGF, PSQ, POS, RenLib, RIF or a list of moves such as h8i9: ${en}.`,
    `这不是 SGF、PSQ、POS、RenLib、RIF 棋谱或形如 h8i9 的着法：${zh}。`,
  );

const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8;

const isBinary = (source: string): boolean => /[^\P{Cc}\s\u0085]/u.test(source.slice(0, SNIFFED_CHARACTERS));

/** DOS editors end a file with Ctrl-Z, and some programs with a zero. */
function withoutEndMark(source: string): string {
  const trimmed = source.trimEnd();
  return trimmed.endsWith('\x1a') || trimmed.endsWith('\0') ? trimmed.slice(0, -1) : source;
}

/** The parser for the format whose marker comes first, as a name or comment may hold another's. null for SGF or none. */
function taggedFormat(head: string): typeof parsePlayOk | null {
  const signs = [
    { offset: findPlayOk(head), parse: parsePlayOk },
    { offset: findContest(head), parse: parseContest },
    { offset: findGame(head, 0), parse: null },
  ];
  return signs.filter(({ offset }) => offset >= 0).sort((a, b) => a.offset - b.offset)[0]?.parse ?? null;
}

function parseList(builder: ReadingBuilder, source: string): void {
  const lines = linesOf(source);
  const start = quote(source.trim());
  const isTrusted = builder.isStoredEarlier || hasPsqHeader(lines) || isLink(source);
  const lookAlike = isTrusted ? null : checkList(lines);
  if (lookAlike) builder.add(lookAlike);
  else if (isYixin(lines)) builder.add(parseYixin(builder, lines));
  else if (isPsq(lines)) parsePsq(builder, lines);
  else if (isLink(source)) parseLinks(builder, source);
  else if (isMoves(lines)) builder.add(parseMoves(builder, lines));
  else builder.add(unknown(`it begins ${start}`, `开头是${start}`));
}

function readText(whole: string, context: ReadContext): Result<Reading> {
  const source = withoutEndMark(whole);
  if (!source.trim()) return EMPTY;
  const builder = new ReadingBuilder(context);
  const head = source.slice(0, SNIFFED_CHARACTERS);
  const parseTagged = taggedFormat(head);
  if (isRif(head)) return parseRif(builder, source, context.parseXml) ?? builder.finish();
  if (!parseTagged && !isBinary(head.split(/[(（]/)[0]) && isSgf(source)) parseSgf(builder, source);
  else if (isBinary(source)) return unknown('it holds other data than text', '其中含有非文本数据');
  else if (source.length > MAX_LIST_CHARACTERS) return LIST_TOO_LARGE;
  else (parseTagged ?? parseList)(builder, source);
  return builder.finish();
}

function noteEncoding(read: Result<Reading>, { name, assumed }: EncodingChoice, isDamaged: boolean): Result<Reading> {
  if (!read.ok) return read;
  const notes = [assumed && assumedNote(name), isDamaged && damagedNote(name)].filter((note) => note !== false);
  return ok({
    collection: read.value.collection,
    notes: [...notes.map((text) => ({ text, games: [] })), ...read.value.notes],
    assumedEncoding: assumed || isDamaged ? name : null,
  });
}

function readLibrary(bytes: Uint8Array, context: ReadContext): Result<Reading> {
  const builder = new ReadingBuilder(context);
  let choice = { name: context.encoding ?? 'UTF-8', assumed: false };
  const game = parseRenlib(builder, bytes, (sample) => {
    if (!context.encoding) choice = libraryEncoding(context, sample);
    return (written) => context.decode(written, choice.name);
  });
  builder.add(game);
  return noteEncoding(builder.finish(), choice, false);
}

function readPos(bytes: Uint8Array): Result<Reading> {
  const builder = new ReadingBuilder({});
  builder.add(parsePos(builder, bytes));
  return builder.finish();
}

function readBytes(bytes: Uint8Array, context: ReadContext): Result<Reading> {
  if (isRenlib(bytes)) return readLibrary(bytes, context);
  // Text can have a POS file's length by chance: any 105 bytes that begin with h do.
  const pos = isPos(bytes) ? readPos(bytes) : null;
  if (pos?.ok && bytes.some((byte) => byte < 9 || byte > 126)) return pos;
  const choice = context.encoding ? { name: context.encoding, assumed: false } : textEncoding(context, bytes);
  const source = context.decode(bytes, choice.name);
  const read = readText(source, context);
  if (read.ok) return noteEncoding(read, choice, source.includes('\ufffd'));
  if (pos?.ok) return pos;
  if (read.problem.code !== 'unknown-format') return read;
  if (mayBeOldRenlib(bytes)) return readLibrary(bytes, context);
  if (!isBinary(source)) return read;
  if (pos) return pos;
  // Unlike other data, a POS file hardly repeats a byte.
  const resemblesPos = bytes.length <= MAX_POS_MOVES + 1 && new Set(bytes).size >= 0.9 * bytes.length;
  if (!resemblesPos) return read;
  const [count, found] = [bytes[0], bytes.length - 1];
  return unknown(
    `as POS, it announces ${count} moves and holds ${found}`,
    `若是 POS，它标明 ${count} 手，实有 ${found} 手`,
  );
}

/** Every game in a file, gzipped or not, or in pasted text. The content tells the format. */
export function readCollection(input: Uint8Array | string, tools: ReaderTools, options: ReadOptions): Result<Reading> {
  const context = { ...tools, ...options };
  if (input.length > MAX_FILE_BYTES) return tooLarge();
  if (typeof input === 'string') return readText(input, context);
  if (options.encoding !== undefined && !tools.knows(options.encoding)) {
    const name = quote(options.encoding);
    return refuse(
      'unknown-encoding',
      `${name} is not an encoding such as UTF-8, GBK, Big5 or Shift_JIS.`,
      `${name}不是 UTF-8、GBK、Big5、Shift_JIS 之类的编码名称。`,
    );
  }
  const bytes = isGzip(input) ? tools.gunzip(input) : ok(input);
  return bytes.ok ? readBytes(bytes.value, context) : bytes;
}
