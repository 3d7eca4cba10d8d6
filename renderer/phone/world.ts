import { scryptAsync } from '@noble/hashes/scrypt.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { SCRYPT, type World } from '../../shared/base/world';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/**
 * The world of a page on plain HTTP, which has no `crypto.subtle`. Its timers do nothing once `mayRun` is false. It
 * knows only UTF-8, as a phone never meets the classic program.
 */
export const browserWorld = (mayRun: () => boolean): World => ({
  now: () => performance.now(),
  date: () => Date.now(),
  after(ms, run) {
    const timer = setTimeout(() => mayRun() && run(), Math.ceil(ms));
    return () => clearTimeout(timer);
  },
  random: Math.random,
  token: (bytes) => bytesToHex(crypto.getRandomValues(new Uint8Array(bytes))),
  stretch: (password, salt) => scryptAsync(password.normalize('NFKC'), salt, SCRYPT),
  encode: (content) => encoder.encode(content),
  decode(bytes) {
    try {
      return decoder.decode(bytes);
    } catch {
      return null;
    }
  },
});
