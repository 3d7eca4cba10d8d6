import { createPrivateKey, createPublicKey, diffieHellman, generateKeyPairSync, type KeyObject } from 'node:crypto';
import type { KeyPair } from '../../shared/base/world';

/** What precedes the private key's 32 bytes in PKCS #8 (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b656e04220420', 'hex');

interface NodeKeys {
  privateKey: KeyObject;
  publicKey: { x?: string };
}

function keysFrom(bytes: Uint8Array): NodeKeys {
  const privateKey = createPrivateKey({ key: Buffer.concat([PKCS8_PREFIX, bytes]), format: 'der', type: 'pkcs8' });
  return { privateKey, publicKey: privateKey.export({ format: 'jwk' }) };
}

/** Ten times as fast as importing random bytes. Node's types lack this documented form of the call. */
const generate = generateKeyPairSync as unknown as (type: 'x25519', options: object) => NodeKeys;

export function keyPair(bytes?: Uint8Array): KeyPair {
  const { privateKey, publicKey } = bytes
    ? keysFrom(bytes)
    : generate('x25519', { publicKeyEncoding: { format: 'jwk' } });
  return {
    publicKey: Buffer.from(publicKey.x ?? '', 'base64url'),
    agree(theirs) {
      const key = { kty: 'OKP', crv: 'X25519', x: Buffer.from(theirs).toString('base64url') };
      return diffieHellman({ privateKey, publicKey: createPublicKey({ key, format: 'jwk' }) });
    },
  };
}
