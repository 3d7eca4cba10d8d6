import fc from 'fast-check';
import { expect, test } from 'vitest';
import { realWorld } from '../../electron/machine/world';
import { seeded } from '../base/random';
import { MAX_DATAGRAM_BYTES } from './message';
import { makePacket, type Segment } from './packet';
import { MAX_MESSAGE_CHARACTERS, ReceiveQueue, SendQueue, WINDOW } from './queues';
import { Seal } from './seal';

test('lines arrive once and in order, whatever is lost, repeated or overtaken', () => {
  const line = fc.tuple(fc.constantFrom('a', '棋', '😀|'), fc.nat(700)).map(([unit, count]) => unit.repeat(count));
  const property = fc.property(fc.array(line, { maxLength: 60, size: 'max' }), fc.nat(), (lines, seed) => {
    const [random, sendQueue, receiveQueue] = [seeded(seed), new SendQueue(), new ReceiveQueue()];
    const delivered: string[] = [];
    const flying: Segment[] = [];
    for (const each of lines) sendQueue.add(each);
    for (let now = 0; sendQueue.length > 0 && now < 1e6; now += 200) {
      flying.push(...sendQueue.takeDue(now, 0).flatMap((segment) => Array(Math.floor(random() * 3)).fill(segment)));
      while (flying.length > 0 && random() < 0.9) {
        const [segment] = flying.splice(random() * flying.length, 1);
        if (!receiveQueue.add(segment)) continue;
        delivered.push(...(receiveQueue.take() ?? []));
        if (random() < 0.7) sendQueue.acknowledge(receiveQueue.through, segment.number);
      }
    }
    expect([delivered, sendQueue.length]).toEqual([lines, 0]);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('the longest piece fits a datagram, with the longest number, counter and label', () => {
  const key = new Uint8Array(32);
  const seal = new Seal(realWorld, 'f'.repeat(16), { sendingKey: key, receivingKey: key });
  const sendQueue = new SendQueue();
  sendQueue.add('x'.repeat(5000));
  const [segment] = sendQueue.takeDue(0, 0);
  const packet = { ...seal.close({ ...segment, number: 1e15 - 1 }), counter: 1e15 - 1 };
  expect(Buffer.byteLength(makePacket(packet))).toBeLessThanOrEqual(MAX_DATAGRAM_BYTES);
});

test('only a window is in flight, and it is sent again ever more slowly, up to a second', () => {
  const sendQueue = new SendQueue();
  for (let count = 0; count < 100; count++) sendQueue.add('x');
  const waits = Array.from({ length: 12 }, () => {
    const now = sendQueue.deadline;
    expect(sendQueue.takeDue(now, 0)).toHaveLength(WINDOW);
    return Math.round(sendQueue.deadline - now);
  });
  expect([...waits.slice(0, 2), ...waits.slice(-2)]).toEqual([30, 45, 1000, 1000]);
});

test('an inbox holds neither what is beyond the window nor an endless message', () => {
  const receiveQueue = new ReceiveQueue();
  expect(receiveQueue.add({ verb: 'Seq', number: WINDOW + 1, text: '' })).toBe(false);
  receiveQueue.add({ verb: 'Part', number: 1, text: 'x'.repeat(MAX_MESSAGE_CHARACTERS) });
  expect(receiveQueue.take()).toEqual([]);
  receiveQueue.add({ verb: 'Part', number: 2, text: 'x' });
  expect(receiveQueue.take()).toBeNull();
});
