import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { type KeyPair, orNull } from '../base';

/*
 * The XX handshake of the Noise Protocol Framework, revision 34, whose names are used here:
 *
 *   -> e
 *   <- e, ee, s, es
 *   -> s, se
 *
 * A message that cannot be read changes nothing, so the real one may still follow a forgery.
 */

/** The name is exactly as long as a hash, and so is used unpadded. */
const PROTOCOL_NAME = utf8ToBytes('Noise_XX_25519_ChaChaPoly_SHA256');
const KEY_BYTES = 32;
const TAG_BYTES = 16;
const EMPTY: Uint8Array = new Uint8Array();

/** Four zero bytes, then the counter as 64 bits, little-endian. */
function nonceOf(counter: number): Uint8Array {
  const nonce = new Uint8Array(12);
  for (let index = 4, rest = counter; rest > 0; index++, rest = Math.floor(rest / 256)) nonce[index] = rest % 256;
  return nonce;
}

export const encrypt = (key: Uint8Array, counter: number, associated: Uint8Array, plaintext: Uint8Array): Uint8Array =>
  chacha20poly1305(key, nonceOf(counter), associated).encrypt(plaintext);

/** null unless the ciphertext is authentic. */
export const decrypt = (
  key: Uint8Array,
  counter: number,
  associated: Uint8Array,
  ciphertext: Uint8Array,
): Uint8Array | null => orNull(() => chacha20poly1305(key, nonceOf(counter), associated).decrypt(ciphertext));

class SymmetricState {
  hash: Uint8Array = PROTOCOL_NAME;
  private chainingKey: Uint8Array = PROTOCOL_NAME;
  /** In this pattern nothing is encrypted before the first `mixKey`. */
  private key = EMPTY;
  private counter = 0;

  copy(): SymmetricState {
    return Object.assign(new SymmetricState(), this);
  }

  mixHash(data: Uint8Array): void {
    this.hash = sha256(concatBytes(this.hash, data));
  }

  mixKey(material: Uint8Array): void {
    [this.chainingKey, this.key] = this.derive(material);
    this.counter = 0;
  }

  encryptAndHash(plaintext: Uint8Array): Uint8Array {
    const ciphertext = encrypt(this.key, this.counter++, this.hash, plaintext);
    this.mixHash(ciphertext);
    return ciphertext;
  }

  decryptAndHash(ciphertext: Uint8Array): Uint8Array {
    const plaintext = decrypt(this.key, this.counter++, this.hash, ciphertext);
    if (!plaintext) throw new Error('The handshake message is not authentic.');
    this.mixHash(ciphertext);
    return plaintext;
  }

  /** The initiator's sending key, and the responder's. */
  split(): [Uint8Array, Uint8Array] {
    return this.derive(EMPTY);
  }

  private derive(material: Uint8Array): [Uint8Array, Uint8Array] {
    const output = hkdf(sha256, material, this.chainingKey, undefined, 2 * KEY_BYTES);
    return [output.slice(0, KEY_BYTES), output.slice(KEY_BYTES)];
  }
}

/** What one side brings to one handshake. */
export interface HandshakeKeys {
  prologue: Uint8Array;
  staticKeys: KeyPair;
  ephemeral: KeyPair;
}

/** What a finished handshake gives one side. */
export interface Agreement {
  remoteKey: Uint8Array;
  /** The payload of the other side's last message. */
  payload: Uint8Array;
  hash: Uint8Array;
  sendingKey: Uint8Array;
  receivingKey: Uint8Array;
}

interface Initiator {
  first: Uint8Array;
  /** Reads the second message, and writes the third. */
  finish(second: Uint8Array, payload: Uint8Array): (Agreement & { third: Uint8Array }) | null;
}

interface Responder {
  second: Uint8Array;
  finish(third: Uint8Array): Agreement | null;
}

const cut = (bytes: Uint8Array, at: number): [Uint8Array, Uint8Array] => [bytes.subarray(0, at), bytes.subarray(at)];

/** The state after the first message. That has no key to encrypt with, so writing it and reading it are alike. */
function afterFirst(prologue: Uint8Array, initiatorsEphemeral: Uint8Array, payload: Uint8Array): SymmetricState {
  const state = new SymmetricState();
  for (const data of [prologue, initiatorsEphemeral, payload]) state.mixHash(data);
  return state;
}

export function initiate({ prologue, staticKeys, ephemeral }: HandshakeKeys, firstPayload = EMPTY): Initiator {
  return {
    first: concatBytes(ephemeral.publicKey, firstPayload),
    finish: (second, thirdPayload) =>
      orNull(() => {
        const state = afterFirst(prologue, ephemeral.publicKey, firstPayload);
        const [remoteEphemeral, rest] = cut(second, KEY_BYTES);
        const [sealedKey, sealedPayload] = cut(rest, KEY_BYTES + TAG_BYTES);
        state.mixHash(remoteEphemeral);
        state.mixKey(ephemeral.agree(remoteEphemeral));
        const remoteKey = state.decryptAndHash(sealedKey);
        state.mixKey(ephemeral.agree(remoteKey));
        const payload = state.decryptAndHash(sealedPayload);

        const ownKey = state.encryptAndHash(staticKeys.publicKey);
        state.mixKey(staticKeys.agree(remoteEphemeral));
        const third = concatBytes(ownKey, state.encryptAndHash(thirdPayload));
        const [sendingKey, receivingKey] = state.split();
        return { third, remoteKey, payload, hash: state.hash, sendingKey, receivingKey };
      }),
  };
}

/** Reads the first message, and writes the second. */
export function respond(keys: HandshakeKeys, first: Uint8Array, secondPayload: Uint8Array): Responder | null {
  const { prologue, staticKeys, ephemeral } = keys;
  const [remoteEphemeral, firstPayload] = cut(first, KEY_BYTES);
  const afterSecond = afterFirst(prologue, remoteEphemeral, firstPayload);

  function readThird(third: Uint8Array): Agreement {
    const state = afterSecond.copy();
    const [sealedKey, sealedPayload] = cut(third, KEY_BYTES + TAG_BYTES);
    const remoteKey = state.decryptAndHash(sealedKey);
    state.mixKey(ephemeral.agree(remoteKey));
    const payload = state.decryptAndHash(sealedPayload);
    const [receivingKey, sendingKey] = state.split();
    return { remoteKey, payload, hash: state.hash, sendingKey, receivingKey };
  }

  return orNull(() => {
    afterSecond.mixHash(ephemeral.publicKey);
    afterSecond.mixKey(ephemeral.agree(remoteEphemeral));
    const ownKey = afterSecond.encryptAndHash(staticKeys.publicKey);
    afterSecond.mixKey(staticKeys.agree(remoteEphemeral));
    const second = concatBytes(ephemeral.publicKey, ownKey, afterSecond.encryptAndHash(secondPayload));
    return { second, finish: (third) => orNull(() => readThird(third)) };
  });
}
