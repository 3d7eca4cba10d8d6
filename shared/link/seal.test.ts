import fc from 'fast-check';
import { expect, test } from 'vitest';
import { realWorld } from '../../electron/machine/world';
import { makePacket, parsePacket } from './packet';
import { REPLAY_WINDOW, Seal } from './seal';

const LINK = '0123456789abcdef';
const PUT = { verb: 'Seq', number: 1, label: 'Put', text: 'Put|2|400|400|0' };

function ends() {
  const [one, other] = [1, 2].map((byte) => new Uint8Array(32).fill(byte));
  return [
    new Seal(realWorld, LINK, { sendingKey: one, receivingKey: other }),
    new Seal(realWorld, LINK, { sendingKey: other, receivingKey: one }),
  ];
}

test('a datagram shows its verbs, and a resend has a new counter and other bytes', () => {
  const [near] = ends();
  const [first, again] = [near.close(PUT), near.close(PUT)];
  expect(makePacket(first)).toMatch(/^Seq\|0123456789abcdef\|0\|Put\|[^|]+$/);
  expect(again.counter).toBe(1);
  expect(again.sealed).not.toBe(first.sealed);
});

test('no change to any bit is accepted, or keeps the real datagram out', () => {
  const [near, far] = ends();
  const sent = near.close(PUT);
  const wire = Buffer.from(makePacket(sent));
  const altered = [...wire.keys()].flatMap((at) =>
    [0, 1, 2, 3, 4, 5, 6].flatMap(
      (bit) => parsePacket(String(wire.map((byte, index) => (index === at ? byte ^ (1 << bit) : byte)))) ?? [],
    ),
  );
  expect(altered.length).toBeGreaterThan(100);
  expect(altered.filter((packet) => far.open(packet))).toEqual([]);
  expect(far.open(sent)).toMatchObject({ number: 1, text: PUT.text });
});

test('a datagram that is sent back to its sender is not accepted', () => {
  const [near] = ends();
  expect(near.open(near.close(PUT))).toBeNull();
});

test('in any order and however often, each is accepted once, unless a whole window has overtaken it', () => {
  const [near] = ends();
  const sent = Array.from({ length: 3 * REPLAY_WINDOW }, (_, stamp) => near.close({ verb: 'Ping', stamp }));
  const property = fc.property(fc.array(fc.nat(sent.length - 1), { maxLength: 200, size: 'max' }), (counters) => {
    const [, far] = ends();
    const accepted = new Set();
    for (const counter of counters) {
      const isDue = !accepted.has(counter) && counter > Math.max(...accepted) - REPLAY_WINDOW;
      expect(far.open(sent[counter])).toEqual(isDue ? { verb: 'Ping', stamp: counter } : null);
      if (isDue) accepted.add(counter);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
