import { type Text, text } from '../../../base';
import type { ReadOptions } from './record';

export type Decode = (bytes: Uint8Array) => string;

/** The libraries that turn bytes into text. */
export interface Codecs {
  /** The likeliest of the candidates, by a name that `decode` knows. If the bytes suit none, the last. */
  detect(bytes: Uint8Array, candidates: string[]): string;
  canDetect(encoding: string): boolean;
  knows(encoding: string): boolean;
  /** Drops a byte order mark, and gives U+FFFD for what is not valid. */
  decode(bytes: Uint8Array, encoding: string): string;
}

export interface EncodingChoice {
  name: string;
  /** It was detected: neither the file nor the player named it. */
  assumed: boolean;
}

type DecodingContext = Codecs & ReadOptions;

const SAMPLE_BYTES = 65_536;
const PLAIN_ASCII: EncodingChoice = { name: 'UTF-8', assumed: false };

const UNICODE = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-32'];

const latin1 = (bytes: Uint8Array): string => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

/** The candidates are few, because with more of them a short Chinese name is often detected as Korean. */
function detect(context: DecodingContext, sample: Uint8Array, declared: string | null): string {
  if (context.storedEarlier) return encodingInFormat1(context, sample, declared);
  return context.detect(sample, [...UNICODE, 'gb18030', declared ?? 'windows-1252']);
}

/**
 * A study of format 1 stores its file's bytes but not their encoding, so this repeats that format's detection: the
 * declared encoding unless the text is plainly in another, and else the likeliest of these code pages.
 */
function encodingInFormat1({ detect, decode }: Codecs, sample: Uint8Array, declared: string | null): string {
  const codePages = ['gb18030', 'big5', 'cp932', 'cp949', 'windows-1250', 'windows-1251', 'windows-1252'];
  const detected = detect(sample, [...UNICODE, ...codePages]);
  if (!declared) return detected;
  const decoded = decode(sample, declared);
  const isMisreadUnicode = /^utf/i.test(detected) && decoded.length > decode(sample, detected).length;
  const beyondAscii = decoded.match(/\P{ASCII}/gu) ?? [];
  const invalid = beyondAscii.filter((character) => character === '\ufffd');
  return isMisreadUnicode || invalid.length > beyondAscii.length / 10 ? detected : declared;
}

/** XML that names no encoding is UTF-8. null if this is not XML. */
function declaredByXml(head: string): string | null {
  if (!/^\s*<[?d]/.test(head)) return null;
  return /^[^>]{0,100}encoding\s*=\s*["']([\w.:-]{1,40})/.exec(head)?.[1] ?? 'UTF-8';
}

/** A `CA` that can be read as ASCII is not in UTF-16 or UTF-32, whatever it says. */
function declaredBySgf(head: string, codecs: Codecs): string | null {
  const name = /(?:^|[^a-z])CA\s*\[\s*([\w .:-]{1,40})\]/i.exec(head)?.[1].trim();
  if (!name || /utf.?(16|32)/i.test(name)) return null;
  return codecs.knows(name) && codecs.canDetect(name) ? name : null;
}

/** The encoding of a RenLib library, which declares none. `sample` is taken from its texts that are not ASCII. */
export function libraryEncoding(context: DecodingContext, sample: Uint8Array): EncodingChoice {
  if (sample.length === 0) return PLAIN_ASCII;
  return { name: detect(context, sample, null), assumed: true };
}

/** The encoding of a text file. SGF's `CA` is only a candidate, as editors convert a file and leave `CA` unchanged. */
export function textEncoding(context: DecodingContext, bytes: Uint8Array): EncodingChoice {
  let first = 0;
  while (first < bytes.length && bytes[first] < 0x80) first++;
  if (first === bytes.length) return PLAIN_ASCII;
  const head = latin1(bytes.subarray(0, SAMPLE_BYTES));
  const ofXml = declaredByXml(head);
  if (ofXml && context.knows(ofXml)) return { name: ofXml, assumed: false };

  // The sample starts where ASCII ends, which may be megabytes in.
  const start = Math.max(0, first - 64) & ~3;
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const declared = declaredBySgf(head, context);
  const name = detect(context, sample, declared);
  const hasByteOrderMark = /^(\xef\xbb\xbf|\xff\xfe|(\0\0)?\xfe\xff)/.test(head);
  // One encoding has several names, such as GB2312, GBK and GB18030.
  const isAsDeclared = declared !== null && context.decode(sample, declared) === context.decode(sample, name);
  return { name, assumed: !hasByteOrderMark && !isAsDeclared };
}

export const assumedNote = (name: string): Text =>
  text(
    `The text was read as ${name}. If it looks wrong, choose another encoding.`,
    `文字按 ${name} 编码读取；若有乱码，请另选编码。`,
  );

export const damagedNote = (name: string): Text =>
  text(
    `Some characters are damaged or not ${name}, and show as “\ufffd”.`,
    `部分字符已损坏或不是 ${name} 编码，显示为“\ufffd”。`,
  );
