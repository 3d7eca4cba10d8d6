import { x25519 } from '@noble/curves/ed25519.js';
import { scryptAsync } from '@noble/hashes/scrypt.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { SCRYPT, type World } from '../../shared/base';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/**
 * The world of a page on plain HTTP, which has no `crypto.subtle`. Its timers do nothing once `mayRun` is false. It
 * supports only UTF-8, as a phone never plays the classic program.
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
  keyPair: (privateKey = crypto.getRandomValues(new Uint8Array(32))) => ({
    // `getPublicKey` would first build tables, which takes a phone longer than its few handshakes do.
    publicKey: x25519.getSharedSecret(privateKey, x25519.GuBytes),
    agree: (publicKey) => x25519.getSharedSecret(privateKey, publicKey),
  }),
  toBase64: (bytes) => btoa(String.fromCharCode(...bytes)),
  fromBase64: (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0)),
  encode: (content) => encoder.encode(content),
  decode(bytes) {
    try {
      return decoder.decode(bytes);
    } catch {
      return null;
    }
  },
});
