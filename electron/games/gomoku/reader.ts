import { gunzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';
import sax from 'sax';
import { ok, type Result, refuse } from '../../../shared/base';
import { type ReaderTools, readCollection } from '../../../shared/games/gomoku/records/read';
import { MAX_FILE_BYTES, type Reading, type ReadOptions, tooLarge } from '../../../shared/games/gomoku/records/record';

const DAMAGED_GZIP = refuse('cut-short', 'The gzip file is damaged or cut short.', 'gzip 文件已损坏或不完整。');

const TOOLS: ReaderTools = {
  detect(bytes, candidates) {
    const last = candidates[candidates.length - 1];
    const { encoding } = chardet.detect(bytes, { includeEncodings: candidates, noMatchEncoding: last });
    // jschardet gives null for data that is not text, and spells a few code pages in a way that iconv-lite does not know.
    const name = encoding?.replace(/-sig$/i, '') ?? 'UTF-8';
    return iconv.encodingExists(name) ? name : last;
  },

  canDetect(encoding) {
    try {
      new chardet.UniversalDetector({ includeEncodings: [encoding] });
      return true;
    } catch {
      return false;
    }
  },

  knows: (encoding) => iconv.encodingExists(encoding),
  decode: (bytes, encoding) => iconv.decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), encoding),

  gunzip(bytes) {
    try {
      return ok(gunzipSync(bytes, { maxOutputLength: MAX_FILE_BYTES }));
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : DAMAGED_GZIP;
    }
  },

  parseXml(visitor) {
    // Not strict, so that a stray “&” or a missing quote costs at most the game that it is in.
    const parser = sax.parser(false, { lowercase: true, noscript: true });
    parser.onopentag = (tag) => {
      visitor.open(tag.name, tag.attributes as sax.Tag['attributes']);
      // The parser would hold them for as long as the element is open.
      tag.attributes = {};
    };
    parser.ontext = (words) => visitor.text(words);
    parser.oncdata = (words) => visitor.text(words);
    parser.onclosetag = (name) => visitor.close(name);
    parser.onerror = () => parser.resume();
    return (piece) => parser.resume().write(piece);
  },
};

export const read = (input: Uint8Array | string, options: ReadOptions = {}): Result<Reading> =>
  readCollection(input, TOOLS, options);
