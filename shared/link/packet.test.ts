import fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeFrame, makePacket, parseFrame, parsePacket } from './packet';

const ID = '0123456789abcdef';
const SEEDED = { seed: 1, numRuns: 1000 };

const link = fc.constant(ID);
const count = fc.maxSafeNat().map((number) => number % 1e15);
const base64 = fc.uint8Array({ maxLength: 80 }).map((bytes) => Buffer.from(bytes).toString('base64'));
const label = fc.constantFrom('Put', 'Talk', '');
const packet = fc.oneof(
  fc.record({ verb: fc.constant('Hello'), link, version: count, cookie: link, first: base64 }),
  fc.record({ verb: fc.constant('Wait'), link, version: count, cookie: link }),
  fc.record({ verb: fc.constant('Hi'), link, second: base64 }),
  fc.record({ verb: fc.constant('Key'), link, first: base64, third: base64 }),
  fc.record({ verb: fc.constantFrom('Seq', 'Part'), link, counter: count, label, sealed: base64 }),
  fc.record({ verb: fc.constantFrom('Ack', 'Ping', 'Pong'), link, counter: count, sealed: base64 }),
  fc.record({ verb: fc.constant('Gone'), link }),
);

test('a packet comes back as it was', () => {
  fc.assert(
    fc.property(packet, (sent) => void expect(parsePacket(makePacket(sent))).toEqual(sent)),
    SEEDED,
  );
});

test('a frame comes back as it was', () => {
  const frame = fc.oneof(
    fc.record({
      verb: fc.constantFrom('Seq', 'Part'),
      number: count,
      text: fc.string({ unit: fc.constantFrom('|', 'a', '棋') }),
    }),
    fc.record({ verb: fc.constant('Ack'), through: count, number: count }),
    fc.record({ verb: fc.constantFrom('Ping', 'Pong'), stamp: count }),
  );
  fc.assert(
    fc.property(frame, (sent) => void expect(parseFrame(sent.verb, makeFrame(sent))).toEqual(sent)),
    SEEDED,
  );
});

test('whatever is read from a spoilt packet has one spelling, in base64 that any browser decodes', () => {
  const insertion = fc.oneof(
    fc.constantFrom('', '|', '0', '=', 'A', 'B', '-', '\n', ' ', '棋'),
    fc.string({ unit: 'binary' }),
  );
  const property = fc.property(packet, fc.nat(), fc.nat(3), insertion, (sent, place, cut, inserted) => {
    const whole = makePacket(sent);
    const at = place % (whole.length + 1);
    const spoilt = whole.slice(0, at) + inserted + whole.slice(at + cut);
    const read = parsePacket(spoilt);
    if (!read) return;
    expect(parsePacket(makePacket(read))).toEqual({
      ...read,
      ...('sealed' in read && /Seq|Part/.test(read.verb) && { label: read.label ?? '' }),
    });
    if (read.sealed) expect(makePacket(read)).toBe(spoilt);
    for (const field of [read.first, read.second, read.third, read.sealed])
      if (field) expect(btoa(atob(field))).toBe(field);
  });
  fc.assert(property, { ...SEEDED, numRuns: 5000 });
});

test('random text is no packet', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => void expect(parsePacket(text)).toBeNull()),
    SEEDED,
  );
});

test.each([
  'Seq',
  `Seq|${ID}|x|Put|AAAA`,
  `Ack|${ID}|01|AAAA`,
  `Ack|${ID}|1|AAAA|more`,
  `Hi|${ID}|AB==`,
  `Sing|${ID}|1`,
  'Gone|12',
])('%j is none', (datagram) => expect(parsePacket(datagram)).toBeNull());

test('a greeting of any version is read as far as that version', () => {
  expect(parsePacket(`Hello|${ID}|9|${ID}|something|new`)).toMatchObject({ verb: 'Hello', version: 9 });
});
