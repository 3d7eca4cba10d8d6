import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { codec } from '../../tests/simulation/codec';
import { HEADER } from '../../tests/simulation/samples';
import { type ClassicMessage, makeClassic, parseClassic } from '../features/classic/messages';
import { MAX_DATAGRAM_BYTES, makeMessage, parseCount, parseMessage, parseProblem, splitText } from '../link/message';
import type { Action, TableEvent } from '../table/event';
import { OFFERS } from '../table/header';
import { startTable } from '../table/table';
import { type Greeting, makeGreeting, parseGreeting } from './greeting';
import { eventAt, makeEvent, makeRequest, parseClientMessage, parseServerMessage, requestAt } from './messages';

fc.configureGlobal({ seed: 1, numRuns: 300 });

const ID = '0123456789abcdef';
const table = startTable(HEADER);
const awkward = fc.string({ unit: fc.constantFrom('|', '%', '7C', '25', 'a', ' ', '棋', '😀') });
const carried = (message: string[]): string[] => parseMessage(makeMessage(message));

describe('messages', () => {
  test('any fields come back as they were', () => {
    fc.assert(
      fc.property(fc.array(awkward, { minLength: 1 }), (fields) => void expect(carried(fields)).toEqual(fields)),
    );
  });

  test('text is cut between characters, into pieces that fit', () => {
    const property = fc.property(fc.string({ unit: 'binary' }), fc.integer({ min: 4, max: 20 }), (content, bytes) => {
      const pieces = splitText(content, bytes).map((piece) => Buffer.from(piece));
      expect(pieces.join('')).toBe(content);
      expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThanOrEqual(bytes);
    });
    fc.assert(property);
  });

  test.each(['', ' 1', '-1', '1.0', '1e3', '0x1', '１', '9'.repeat(16), '1\n'])('%j is not a count', (field) => {
    expect(parseCount(field)).toBeNull();
  });

  test('a stranger’s refusal is made safe to show', () => {
    expect(parseProblem(['Deny', 'new', `\u001b[2J${'x'.repeat(999)}`]).zh).toBe(`[2J${'x'.repeat(197)}`);
  });
});

describe('requests and events', () => {
  function parseRequest(fields) {
    const message = parseClientMessage(fields);
    return message.verb === 'Request' ? requestAt(table, message) : null;
  }

  function parseEvent(fields) {
    const message = parseServerMessage(fields);
    return message.verb === 'Event' ? eventAt(table, message) : null;
  }

  const actions: Action[] = [
    ...['h8', 'a1', 'o15', 'pass', 'color white', 'a|b%'].map((text) => ({ kind: 'move', text }) as const),
    ...(['offer', 'accept', 'decline', 'withdraw'] as const).flatMap((kind) =>
      OFFERS.map((offer) => ({ kind, offer })),
    ),
    ...(['resign', 'claim', 'adjourn', 'leave'] as const).map((kind) => ({ kind })),
    { kind: 'talk', text: '好|%7C' },
  ];

  test.each(actions)('%j travels as a request and as an event', (action) => {
    expect(parseRequest([...carried(makeRequest({ action, revision: 0 }, table)), 'more'])).toEqual({
      action,
      revision: 0,
    });
    const event = { ...action, ...(action.kind === 'talk' && { name: '甲|' }), seat: 1, at: 7 } as TableEvent;
    expect(parseEvent([...carried(makeEvent(event, table)), 'more'])).toEqual(event);
  });

  test.each(['Flag', 'Lapse', 'Tick', 'Away', 'Back'])('only the referee can say %s', (verb) => {
    expect(parseRequest([verb, '0'])).toBeNull();
    expect(parseEvent([verb, '0', '-', '5'])).toEqual({ kind: verb.toLowerCase(), seat: null, at: 5 });
  });

  test('whatever is read from jumbled fields can be written and read again', () => {
    const verb = fc.constantFrom('Put', 'Move', 'Talk', 'Reveal', 'ReSet', 'Exit', 'constructor', '__proto__');
    const field = fc.oneof(fc.constantFrom('0', '1', '2', '400', '[[0,"a"]]', '-'), awkward, fc.json());
    const property = fc.property(verb, fc.array(field), (first, fields) => {
      const request = parseRequest([first, ...fields]);
      if (request) expect(parseRequest(makeRequest(request, table))).toEqual(request);
      const event = parseEvent([first, ...fields]);
      if (event) expect(parseEvent(makeEvent(event, table))?.kind).toBe(event.kind);
    });
    fc.assert(property, { numRuns: 2000 });
  });
});

describe('greetings', () => {
  const { players, settings } = HEADER;
  const invite: Greeting = {
    verb: 'Invite',
    player: players[0],
    node: ID,
    settings,
    wish: 'first',
    watchable: true,
    unfinished: [],
  };

  test.each<Greeting>([
    invite,
    { verb: 'Resume', match: ID, number: 2, proof: ID.repeat(4), watchable: false, ended: 'claim' },
    { verb: 'Recall', match: ID, proof: ID.repeat(4), over: false },
    { verb: 'Watch', name: '观众|' },
  ])('$verb comes back as it was', (greeting) => {
    expect(parseGreeting(carried(makeGreeting(greeting)))).toEqual(greeting);
  });

  test('one with an unknown verb, a blank name or impossible settings is none', () => {
    const spoilt = [
      { player: { id: ID, name: ' \n' } },
      { settings: { ...settings, size: 1e6 } },
      { verb: 'toString' },
    ];
    for (const change of spoilt) expect(parseGreeting(makeGreeting({ ...invite, ...change } as Greeting))).toBeNull();
    fc.assert(fc.property(fc.json(), (json) => parseGreeting(['Invite', json]) === null));
  });
});

describe('the six classic messages', () => {
  const read = (content: string, encoding: 'gbk' | 'utf8' = 'gbk') =>
    parseClassic(codec.encode(content, encoding), codec, encoding);

  test.each<[string, ClassicMessage]>([
    ['Put|2|400|400', { verb: 'Put', color: 'black', move: 'h8' }],
    ['Put|1|230|400\r\n\0', { verb: 'Put', color: 'white', move: 'e8' }],
    ['Talk|谢谢|%7C', { verb: 'Talk', text: '谢谢|%7C' }],
    ['Talk|谢谢', { verb: 'Talk', text: '谢谢' }],
    ['Lose|', { verb: 'Lose' }],
    ['ReSet|', { verb: 'ReSet' }],
    ['OkSet|', { verb: 'OkSet' }],
    ['Exit|', { verb: 'Exit' }],
  ])('%j is read and written', (datagram, message) => {
    expect([read(datagram), read(datagram, 'utf8'), read(makeClassic(message)[0])]).toEqual([
      message,
      message,
      message,
    ]);
  });

  test('text is in the chosen encoding, even if it is valid in the other', () => {
    const bytes = codec.encode('Talk|你好', 'utf8');
    expect(parseClassic(bytes, codec, 'gbk')).toEqual({ verb: 'Talk', text: '浣犲ソ' });
  });

  test.each(['Exit', 'Put|2|400', 'Put|3|400|400', 'Put|2|24|400', 'Put|2|775|400', 'Put|2|4e2|400', 'Draw|'])(
    '%j is dropped',
    (datagram) => expect(read(datagram)).toBeNull(),
  );

  test('a long line becomes several that fit, and random bytes are nothing', () => {
    const datagrams = makeClassic({ verb: 'Talk', text: '棋'.repeat(500) });
    expect(datagrams.map((each) => Buffer.byteLength(each) <= MAX_DATAGRAM_BYTES)).toEqual([true, true]);
    fc.assert(fc.property(fc.uint8Array(), (bytes) => parseClassic(bytes, codec, 'gbk') === null));
  });
});
