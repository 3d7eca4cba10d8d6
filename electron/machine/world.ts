import crypto from 'node:crypto';
import { promisify } from 'node:util';
import { type KeyPair, SCRYPT, type World } from '../../shared/base';
import { codec } from '../io/codec';

/** What precedes the private key's 32 bytes in PKCS #8 (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b656e04220420', 'hex');

interface NodeKeys {
  privateKey: crypto.KeyObject;
  publicKey: { x?: string };
}

function keysFrom(bytes: Uint8Array): NodeKeys {
  const privateKey = crypto.createPrivateKey({
    key: Buffer.concat([PKCS8_PREFIX, bytes]),
    format: 'der',
    type: 'pkcs8',
  });
  return { privateKey, publicKey: privateKey.export({ format: 'jwk' }) };
}

/** Ten times as fast as importing random bytes. Node's types lack this documented form of the call. */
const generate = crypto.generateKeyPairSync as unknown as (type: 'x25519', options: object) => NodeKeys;

function keyPair(bytes?: Uint8Array): KeyPair {
  const { privateKey, publicKey } = bytes
    ? keysFrom(bytes)
    : generate('x25519', { publicKeyEncoding: { format: 'jwk' } });
  return {
    publicKey: Buffer.from(publicKey.x ?? '', 'base64url'),
    agree(theirs) {
      const key = { kty: 'OKP', crv: 'X25519', x: Buffer.from(theirs).toString('base64url') };
      return crypto.diffieHellman({ privateKey, publicKey: crypto.createPublicKey({ key, format: 'jwk' }) });
    },
  };
}

const SCRYPT_OPTIONS = { ...SCRYPT, maxmem: 64 * 2 ** 20 };
const scrypt = promisify<string, string, number, crypto.ScryptOptions, Buffer>(crypto.scrypt);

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
  token: (bytes) => crypto.randomBytes(bytes).toString('hex'),
  stretch: (password, salt) => scrypt(password.normalize('NFKC'), salt, SCRYPT.dkLen, SCRYPT_OPTIONS),
  keyPair,
  toBase64: (bytes) => Buffer.from(bytes).toString('base64'),
  fromBase64: (base64) => Buffer.from(base64, 'base64'),
  ...codec,
};
