import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';
import { guessEncoding } from './guess-encoding';

const SAMPLE_BYTES = 65_536;
const SGF_SYNTAX = '(;B[]+)';

/** UTF-32 comes first, as its little-endian mark begins like UTF-16's. */
const BYTE_ORDER_MARKS = [
  ['\xff\xfe\0\0', 'utf32le'],
  ['\0\0\xfe\xff', 'utf32be'],
  ['\xff\xfe', 'utf16le'],
  ['\xfe\xff', 'utf16be'],
  ['\xef\xbb\xbf', 'utf8'],
];

/** Every format is full of ASCII, which in UTF-16 leaves zeros on one side of each pair of bytes. */
function utf16In(head: string): string | undefined {
  const zeros = [0, 0];
  for (const { index } of head.matchAll(/\0/g)) zeros[index % 2]++;
  const [even, odd] = zeros;
  if (odd > 1 && odd > 4 * even) return 'utf16le';
  return even > 1 && even > 4 * odd ? 'utf16be' : undefined;
}

/** The encoding that SGF's `CA` names. It was read as ASCII, so an encoding that alters ASCII is rejected. */
function declaredIn(head: string): string | undefined {
  const name = /(?<![a-z])CA\s*\[\s*([\w .:-]{1,40})\]/i.exec(head)?.[1];
  if (!name || !iconv.encodingExists(name)) return undefined;
  const keepsAscii = iconv.decode(Buffer.from(SGF_SYNTAX), name) === SGF_SYNTAX;
  return keepsAscii ? name : undefined;
}

/** A short GBK name can be valid UTF-8 by chance: 谢谢 reads as лл. */
const passesForUtf8 = (sample: string): boolean =>
  (sample.match(/[a-z]?[\x80-\xff]+[a-z]?/gi) ?? []).every((run) => /^([\xc2-\xd7][\xa1-\xbf]){2,3}$/.test(run));

function encodingOf(bytes: Buffer): string {
  const head = bytes.toString('latin1', 0, SAMPLE_BYTES);
  const unicode = BYTE_ORDER_MARKS.find(([mark]) => head.startsWith(mark))?.[1] ?? utf16In(head);
  if (unicode) return unicode;
  const firstHigh = bytes.toString('latin1').search(/[\x80-\xff]/);
  if (firstHigh < 0) return 'utf8';

  // Editors re-save a file in another encoding and leave `CA` as it was, so it counts only if the bytes are valid in it.
  const sample = bytes.toString('latin1', Math.max(0, firstHigh - 1), firstHigh + SAMPLE_BYTES);
  const declared = declaredIn(head);
  if (isUtf8(bytes)) return passesForUtf8(sample) ? (declared ?? 'gb18030') : 'utf8';
  const fits = declared && !iconv.decode(bytes, declared).includes('\ufffd');
  return fits ? declared : guessEncoding(sample);
}

export function decode(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  return iconv.decode(buffer, encodingOf(buffer));
}
