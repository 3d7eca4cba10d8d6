import { type Text, text } from '../../../base/text';

export type Decode = (bytes: Uint8Array) => string;

/** The libraries that turn bytes into text. */
export interface Codecs {
  /** The likeliest encoding, by a name that `decode` knows. */
  detect(bytes: Uint8Array): string;
  knows(encoding: string): boolean;
  /** Drops a byte order mark, and gives U+FFFD for what is not valid. */
  decode(bytes: Uint8Array, encoding: string): string;
}

export interface EncodingChoice {
  name: string;
  /** Neither the file nor the player said so. */
  assumed: boolean;
}

const SAMPLE_BYTES = 65_536;
const SYNTAX = '(;B[]+)';

const latin1 = (bytes: Uint8Array): string => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');

const isXml = (head: string): boolean => /^\s*<[?d]/.test(head);

/** What SGF's `CA` or XML's declaration names. XML that names none is UTF-8. */
function declaredIn(head: string): string | null {
  if (isXml(head)) return /^[^>]{0,100}encoding\s*=\s*["']([\w.:-]{1,40})/.exec(head)?.[1] ?? 'UTF-8';
  return /(?<![a-z])CA\s*\[\s*([\w .:-]{1,40})\]/i.exec(head)?.[1].trim() ?? null;
}

/** Editors save a file in another encoding and leave its declaration as it was, so one counts only if the bytes bear it out. */
function fits(codecs: Codecs, sample: Uint8Array, declared: string, detected: string): boolean {
  const syntax = Uint8Array.from(SYNTAX, (character) => character.charCodeAt(0));
  if (codecs.decode(syntax, declared) !== SYNTAX) return false;
  const decoded = codecs.decode(sample, declared);
  // UTF-8 read as something else comes out longer. A short GBK name that is valid UTF-8 by chance does not.
  if (/^utf/i.test(detected) && decoded.length > codecs.decode(sample, detected).length) return false;
  const beyondAscii = decoded.match(/\P{ASCII}/gu) ?? [];
  // The sample may end within a character, and a large file may hold a few bad bytes.
  return beyondAscii.filter((character) => character === '\ufffd').length <= beyondAscii.length / 10;
}

/** For a library's texts. One that was merged from several may mix encodings, so each sample has a vote. */
export function detectEncoding(codecs: Codecs, samples: Uint8Array[]): EncodingChoice {
  const votes = new Map<string, number>();
  for (const sample of samples) {
    const name = codecs.detect(sample);
    votes.set(name, (votes.get(name) ?? 0) + sample.filter((byte) => byte >= 0x80).length);
  }
  const [name] = [...votes].sort(([, a], [, b]) => b - a)[0] ?? [];
  return name ? { name, assumed: true } : { name: 'UTF-8', assumed: false };
}

/** For a whole text file. The sample starts where ASCII ends, which may be megabytes in. */
export function chooseEncoding(codecs: Codecs, bytes: Uint8Array): EncodingChoice {
  let first = 0;
  while (first < bytes.length && bytes[first] < 0x80) first++;
  if (first === bytes.length) return { name: 'UTF-8', assumed: false };
  const start = Math.max(0, first - 64) & ~3;
  const sample = bytes.subarray(start, start + SAMPLE_BYTES);
  const detected = codecs.detect(sample);
  const head = latin1(bytes.subarray(0, SAMPLE_BYTES));
  const hasByteOrderMark = /^(\xef\xbb\xbf|\xff\xfe|(\0\0)?\xfe\xff)/.test(head);
  if (hasByteOrderMark) return { name: detected, assumed: false };
  const declared = declaredIn(head);
  // A program wrote the XML, so its declaration holds despite bad bytes.
  const counts = declared && codecs.knows(declared) && (isXml(head) || fits(codecs, sample, declared, detected));
  return counts ? { name: declared, assumed: false } : { name: detected, assumed: true };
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
