import type { Random } from './random';

export type Cancel = () => void;

export const ENCODINGS = ['gbk', 'utf8'] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** How every machine stretches a password. */
export const SCRYPT = { N: 2 ** 15, r: 8, p: 1, dkLen: 32 };

export interface Time {
  /** Monotonic milliseconds: never set back, and unrelated to the calendar. */
  now(): number;
  after(ms: number, run: () => void): Cancel;
}

export interface Codec {
  encode(content: string, encoding: Encoding): Uint8Array;
  /** null when the bytes are not valid in that encoding. */
  decode(bytes: Uint8Array, encoding: Encoding): string | null;
}

/** An X25519 key pair. */
export interface KeyPair {
  publicKey: Uint8Array;
  /** The secret shared with the owner of `publicKey`. It throws if that is no usable key. */
  agree(publicKey: Uint8Array): Uint8Array;
}

/** All that pure code needs from outside, sockets and files aside. The simulation passes in a virtual one. */
export interface World extends Time, Codec {
  /** Calendar milliseconds, for dating records only. */
  date(): number;
  random: Random;
  /** Unguessable: twice `bytes` hex digits. */
  token(bytes: number): string;
  /** Stretches a password with scrypt. */
  stretch(password: string, salt: string): Promise<Uint8Array>;
  /** The pair that has this private key of 32 bytes, or with none, a new pair. */
  keyPair(privateKey?: Uint8Array): KeyPair;
  toBase64(bytes: Uint8Array): string;
  fromBase64(base64: string): Uint8Array;
}
