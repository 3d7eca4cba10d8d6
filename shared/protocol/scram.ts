import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { hex, ok, type Result, refuse, type World } from '../base';

/* SCRAM (RFC 5802) with SHA-256, and scrypt in place of PBKDF2. `stretched` is scrypt of the password and the salt. */

/** All that a hall stores of a password. It suffices to check a proof, but not to make one. */
export const Verifier = v.object({ salt: hex(16), storedKey: hex(32), serverKey: hex(32) });
export type Verifier = v.InferOutput<typeof Verifier>;

const MIN_PASSWORD = 4;
const MAX_PASSWORD = 200;

const sign = (key: Uint8Array, content: string): Uint8Array => hmac(sha256, key, utf8ToBytes(content));

const xor = (a: Uint8Array, b: Uint8Array): Uint8Array => a.map((byte, index) => byte ^ b[index]);

/** What both sides sign. With the link's handshake in it, a proof can be neither replayed nor relayed. */
export const exchangeOf = (
  handshakeHash: string,
  hall: string,
  name: string,
  clientNonce: string,
  hallNonce: string,
): string => JSON.stringify([hall, name, clientNonce, hallNonce, handshakeHash]);

/** What a user needs in order to sign in: the password, stretched with the account's salt. */
export const Credential = v.object({ salt: hex(16), stretched: hex(32) });
export type Credential = v.InferOutput<typeof Credential>;

export async function credentialFor(world: World, password: string, salt: string): Promise<Credential> {
  return { salt, stretched: bytesToHex(await world.stretch(password, salt)) };
}

/** The credential of a newly chosen password, with a fresh salt. */
export async function newCredential(world: World, password: string): Promise<Result<Credential>> {
  const isAllowed = password.length >= MIN_PASSWORD && password.length <= MAX_PASSWORD;
  if (isAllowed) return ok(await credentialFor(world, password, world.token(16)));
  const range = `${MIN_PASSWORD}–${MAX_PASSWORD}`;
  return refuse('password-length', `A password has ${range} characters.`, `密码需要 ${range} 个字符。`);
}

const keyOf = ({ stretched }: Credential, name: 'Client Key' | 'Server Key'): Uint8Array =>
  sign(hexToBytes(stretched), name);

export const verifierOf = (credential: Credential): Verifier => ({
  salt: credential.salt,
  storedKey: bytesToHex(sha256(keyOf(credential, 'Client Key'))),
  serverKey: bytesToHex(keyOf(credential, 'Server Key')),
});

export function proofOf(credential: Credential, exchange: string): string {
  const clientKey = keyOf(credential, 'Client Key');
  return bytesToHex(xor(clientKey, sign(sha256(clientKey), exchange)));
}

export function checkProof({ storedKey }: Verifier, exchange: string, proof: string): boolean {
  if (!v.is(hex(32), proof)) return false;
  const clientKey = xor(hexToBytes(proof), sign(hexToBytes(storedKey), exchange));
  return bytesToHex(sha256(clientKey)) === storedKey;
}

/** Shows the user that the hall really holds their verifier. */
export const hallSignature = ({ serverKey }: Verifier, exchange: string): string =>
  bytesToHex(sign(hexToBytes(serverKey), exchange));
