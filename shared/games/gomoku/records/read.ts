import { type Failure, ok, type Result, refuse } from '../../../base/result';
import { linesOf } from './lines';
import { isMoves, parseMoves } from './moves';
import { isPos, MAX_POS_MOVES, parsePos } from './pos';
import { isPsq, parsePsq } from './psq';
import { type GameRecord, MAX_FILE_BYTES, tooLarge } from './record';
import { isRenlib, mayBeOldRenlib, parseRenlib } from './renlib';
import { isSgf, parseSgf } from './sgf';
import { quote } from './wording';

/** Finds the encoding of a text file and decodes it. */
export type Decoder = (bytes: Uint8Array) => string;

/** For PSQ and move strings: room for thousands of games. */
const MAX_LIST_CHARACTERS = 4_000_000;
/** How much of the start is looked at to tell text from other data. */
const SNIFFED = 4096;

const EMPTY = refuse('empty', 'There is nothing to read: it is empty.', '内容为空，没有可读取的棋谱。');
const LIST_TOO_LARGE = refuse(
  'too-large',
  `This is not SGF, and other text may have ${MAX_LIST_CHARACTERS} characters at most.`,
  `这不是 SGF，而其他文本最多 ${MAX_LIST_CHARACTERS} 个字符。`,
);

const unknown = (en: string, zh: string): Failure =>
  refuse(
    'unknown-format',
    `This is not SGF, PSQ, POS, RenLib or a list of moves such as h8i9: ${en}.`,
    `这不是 SGF、PSQ、POS、RenLib 棋谱或形如 h8i9 的着法：${zh}。`,
  );

const single = (game: Result<GameRecord>): Result<GameRecord[]> => (game.ok ? ok([game.value]) : game);

const isBinary = (source: string): boolean => /[^\P{Cc}\s\u0085]/u.test(source.slice(0, SNIFFED));

/** DOS editors end a file with Ctrl-Z, and some programs with a zero. */
function withoutEndMark(source: string): string {
  const trimmed = source.trimEnd();
  return trimmed.endsWith('\x1a') || trimmed.endsWith('\0') ? trimmed.slice(0, -1) : source;
}

function readText(source: string): Result<GameRecord[]> {
  if (!source.trim()) return EMPTY;
  const heading = source.slice(0, SNIFFED).split(/[(（]/)[0];
  if (!isBinary(heading) && isSgf(source)) return parseSgf(source);
  if (isBinary(source)) return unknown('it holds other data than text', '其中含有非文本数据');
  if (source.length > MAX_LIST_CHARACTERS) return LIST_TOO_LARGE;
  const lines = linesOf(source);
  if (isPsq(lines)) return parsePsq(lines);
  if (isMoves(lines)) return single(parseMoves(lines));
  const start = quote(source.trim());
  return unknown(`it begins ${start}`, `开头是${start}`);
}

function readBytes(bytes: Uint8Array, decode: Decoder): Result<GameRecord[]> {
  if (isRenlib(bytes)) return single(parseRenlib(bytes));
  // Text can have a POS file's length by chance: any 105 bytes that begin with h do.
  const pos = isPos(bytes) ? single(parsePos(bytes)) : null;
  if (pos?.ok && bytes.some((byte) => byte < 9 || byte > 126)) return pos;
  const source = decode(bytes);
  const read = readText(withoutEndMark(source));
  if (read.ok) return read;
  if (pos?.ok) return pos;
  if (read.problem.code !== 'unknown-format') return read;
  if (mayBeOldRenlib(bytes)) return single(parseRenlib(bytes));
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

/** Every game in a file, or in pasted text, which is never decoded again. The content tells the format. */
export function readRecords(input: Uint8Array | string, decode: Decoder): Result<GameRecord[]> {
  if (input.length > MAX_FILE_BYTES) return tooLarge();
  return typeof input === 'string' ? readText(withoutEndMark(input)) : readBytes(input, decode);
}
