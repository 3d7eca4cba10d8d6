import { expect, test } from 'vitest';
import { realWorld } from '../../electron/machine/world';
import { initiate, respond } from './noise';

/* tools/noise-vectors.ts holds the handshake to the published vectors. */

const bytes = (text) => Uint8Array.from(Buffer.from(text));
const side = (prologue = 'link') => ({
  prologue: bytes(prologue),
  staticKeys: realWorld.keyPair(),
  ephemeral: realWorld.keyPair(),
});
const flipped = (message, at) => message.map((byte, index) => (index === at ? byte ^ 1 : byte));

function begin(ours = side(), theirs = side()) {
  const initiator = initiate(ours);
  return { initiator, responder: respond(theirs, initiator.first, bytes('from the responder')) };
}

test('each side learns the other’s key and payload, and has a key for each direction', () => {
  const [ours, theirs] = [side(), side()];
  const { initiator, responder } = begin(ours, theirs);
  const near = initiator.finish(responder.second, bytes('from the initiator'));
  const far = responder.finish(near.third);
  expect([...near.remoteKey]).toEqual([...theirs.staticKeys.publicKey]);
  expect([...far.remoteKey]).toEqual([...ours.staticKeys.publicKey]);
  expect(near.payload).toEqual(bytes('from the responder'));
  expect(far).toMatchObject({
    payload: bytes('from the initiator'),
    hash: near.hash,
    sendingKey: near.receivingKey,
    receivingKey: near.sendingKey,
  });
  expect(near.sendingKey).not.toEqual(near.receivingKey);
});

test('a message that is altered or cut anywhere is refused, and the real one is still read', () => {
  const { initiator, responder } = begin();
  const spoilt = (message) => [...message.keys()].flatMap((at) => [flipped(message, at), message.subarray(0, at)]);
  expect(spoilt(responder.second).filter((second) => initiator.finish(second, bytes('x')))).toEqual([]);
  const { third } = initiator.finish(responder.second, bytes('x'));
  expect(spoilt(third).filter((each) => responder.finish(each))).toEqual([]);
  expect(responder.finish(third)).not.toBeNull();
});

test('a handshake for one link does not serve another', () => {
  const { initiator, responder } = begin(side('one'), side('other'));
  expect(initiator.finish(responder.second, bytes('x'))).toBeNull();
});

test.each([0, 31, 32])('%i zero bytes are no ephemeral key', (length) => {
  expect(respond(side(), new Uint8Array(length), bytes('x'))).toBeNull();
});
