import { isUtf8 } from 'node:buffer';
import { randomBytes, scrypt } from 'node:crypto';
import iconv from 'iconv-lite';
import { SCRYPT, type World } from '../../shared/base/world';
import { keyPair } from './x25519';

const SCRYPT_MEMORY_BYTES = 64 * 2 ** 20;

export const realWorld: World = {
  now: () => performance.now(),
  date: () => Date.now(),
  after(ms, run) {
    if (ms > 0) {
      const timer = setTimeout(run, Math.ceil(ms));
      return () => clearTimeout(timer);
    }
    const immediate = setImmediate(run);
    return () => clearImmediate(immediate);
  },
  random: Math.random,
  token: (bytes) => randomBytes(bytes).toString('hex'),
  stretch: (password, salt) =>
    new Promise((resolve, reject) =>
      scrypt(
        password.normalize('NFKC'),
        salt,
        SCRYPT.dkLen,
        { ...SCRYPT, maxmem: SCRYPT_MEMORY_BYTES },
        (error, key) => (error ? reject(error) : resolve(key)),
      ),
    ),
  keyPair,
  toBase64: (bytes) => Buffer.from(bytes).toString('base64'),
  fromBase64: (base64) => Buffer.from(base64, 'base64'),
  encode: (content, encoding) => (encoding === 'utf8' ? Buffer.from(content) : iconv.encode(content, encoding)),
  decode(bytes, encoding) {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    if (encoding === 'utf8') return isUtf8(buffer) ? buffer.toString() : null;
    const content = iconv.decode(buffer, encoding);
    return content.includes('\ufffd') ? null : content;
  },
};
