import assert from 'node:assert/strict';
import fs from 'node:fs';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { realWorld } from '../electron/machine/world';
import { browserWorld } from '../renderer/phone/world';
import type { World } from '../shared/base/world';
import { decrypt, encrypt, type HandshakeKeys, initiate, respond } from '../shared/link/noise';

/* Holds the handshake, with a computer's X25519 and with a phone's, to a file of test vectors in Cacophony's format. */

type Role = 'init' | 'resp';
type Vector = Record<`${Role}_${'prologue' | 'static' | 'ephemeral'}` | 'protocol_name' | 'handshake_hash', string> & {
  messages: { payload: string; ciphertext: string }[];
};

const HANDSHAKE_MESSAGES = 3;
const NO_HEADER = new Uint8Array();

function check(world: World, vector: Vector): void {
  const keysOf = (role: Role): HandshakeKeys => ({
    prologue: hexToBytes(vector[`${role}_prologue`]),
    staticKeys: world.keyPair(hexToBytes(vector[`${role}_static`])),
    ephemeral: world.keyPair(hexToBytes(vector[`${role}_ephemeral`])),
  });
  const payloads = vector.messages.map(({ payload }) => hexToBytes(payload));
  const initiator = initiate(keysOf('init'), payloads[0]);
  const responder = respond(keysOf('resp'), initiator.first, payloads[1]);
  const near = responder && initiator.finish(responder.second, payloads[2]);
  const far = near && responder.finish(near.third);
  assert(responder && near && far, 'The handshake failed.');
  assert.deepEqual([near.payload, far.payload], payloads.slice(1, HANDSHAKE_MESSAGES));
  assert.deepEqual([near.hash, far.hash].map(bytesToHex), [vector.handshake_hash, vector.handshake_hash]);

  // The two go on taking turns, the responder first.
  const transport = payloads.slice(HANDSHAKE_MESSAGES).map((payload, index) => {
    const [sender, receiver] = index % 2 === 0 ? [far, near] : [near, far];
    const counter = Math.floor(index / 2);
    const sealed = encrypt(sender.sendingKey, counter, NO_HEADER, payload);
    assert.deepEqual(decrypt(receiver.receivingKey, counter, NO_HEADER, sealed), payload);
    return sealed;
  });
  assert.deepEqual(
    [initiator.first, responder.second, near.third, ...transport].map(bytesToHex),
    vector.messages.map(({ ciphertext }) => ciphertext),
  );
}

const { vectors }: { vectors: Vector[] } = JSON.parse(fs.readFileSync(process.argv[2], 'utf8'));
const ours = vectors.filter(({ protocol_name }) => protocol_name === 'Noise_XX_25519_ChaChaPoly_SHA256');
assert(ours.length > 0, 'The file has no vector of this protocol.');
for (const world of [realWorld, browserWorld(() => true)]) for (const vector of ours) check(world, vector);
console.log(`Noise: ${ours.length} of ${ours.length} vectors hold, on a computer and on a phone`);
