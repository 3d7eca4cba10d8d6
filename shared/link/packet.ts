import { parseCount } from './message';

export const PROTOCOL_VERSION = 2;

/** Stands in a first greeting, before the real cookie is known. */
export const NO_COOKIE = '0'.repeat(16);

/** The most characters of a message's verb that a sealed datagram shows in the clear. */
export const MAX_LABEL = 16;

const SEALED_VERBS = ['Seq', 'Part', 'Ack', 'Ping', 'Pong'] as const;

/** A datagram of an open link. `label` is the verb of the message that it carries a piece of. */
export interface SealedPacket {
  verb: (typeof SEALED_VERBS)[number];
  link: string;
  counter: number;
  label?: string;
  sealed: string;
}

/** `first`, `second` and `third` are the messages of the handshake. They and `sealed` are in base64. */
export type Packet =
  | { verb: 'Hello'; link: string; version: number; cookie: string; first: string }
  | { verb: 'Wait'; link: string; version: number; cookie: string }
  | { verb: 'Hi'; link: string; second: string }
  | { verb: 'Key'; link: string; first: string; third: string }
  | { verb: 'Gone'; link: string }
  | SealedPacket;

export type PacketOf<Verb extends Packet['verb']> = Extract<Packet, { verb: Verb }>;

/** A piece of a message. `Seq` ends the message; `Part` is continued by the next segment. */
export interface Segment {
  verb: 'Seq' | 'Part';
  number: number;
  label?: string;
  text: string;
}

/** What a sealed packet says. */
export type Frame =
  Segment | { verb: 'Ack'; through: number; number: number } | { verb: 'Ping' | 'Pong'; stamp: number };

const isId = (field: string | undefined): field is string => /^[0-9a-f]{16}$/.test(field ?? '');

const LAST_GROUP = /^[A-Za-z0-9+/]*(?:[AQgw]==|[AEIMQUYcgkosw048]=)?$/;

/** Accepts only canonical base64: padded, and with no stray bits in the last character. */
const isBase64 = (field: string): boolean =>
  field.length % 4 === 0 && !/[^A-Za-z0-9+/]/.test(field.slice(0, -4)) && LAST_GROUP.test(field.slice(-4));

/** The readable part of a sealed packet, which the seal authenticates. */
export const makeHeader = ({ verb, link, counter, label }: Omit<SealedPacket, 'sealed'>): string =>
  `${verb}|${link}|${counter}|${label === undefined ? '' : `${label}|`}`;

export function makePacket(packet: Packet): string {
  const start = `${packet.verb}|${packet.link}`;
  switch (packet.verb) {
    case 'Hello':
      return `${start}|${packet.version}|${packet.cookie}|${packet.first}`;
    case 'Wait':
      return `${start}|${packet.version}|${packet.cookie}`;
    case 'Hi':
      return `${start}|${packet.second}`;
    case 'Key':
      return `${start}|${packet.first}|${packet.third}`;
    case 'Gone':
      return start;
    default:
      return makeHeader(packet) + packet.sealed;
  }
}

/** Accepts only the canonical form of each field, so that no altered packet can still be authentic. */
function parseSealed(verb: SealedPacket['verb'], link: string, [count, ...rest]: string[]): SealedPacket | null {
  const counter = parseCount(count);
  const label = verb === 'Seq' || verb === 'Part' ? rest.shift() : undefined;
  const sealed = rest.join('|');
  return counter !== null && String(counter) === count && isBase64(sealed)
    ? { verb, link, counter, label, sealed }
    : null;
}

export function parsePacket(datagram: string): Packet | null {
  const [verb, link, ...fields] = datagram.split('|');
  if (!isId(link)) return null;
  const [one = '', two = '', three = ''] = fields;
  switch (verb) {
    case 'Hello':
    case 'Wait': {
      // Every version begins these two alike, so that any two copies can tell which of them is the older.
      const version = parseCount(one);
      if (version === null || !isId(two)) return null;
      if (verb === 'Wait') return { verb, link, version, cookie: two };
      return { verb, link, version, cookie: two, first: isBase64(three) ? three : '' };
    }
    case 'Hi':
      return isBase64(one) ? { verb, link, second: one } : null;
    case 'Key':
      return isBase64(one) && isBase64(two) ? { verb, link, first: one, third: two } : null;
    case 'Gone':
      return { verb, link };
    default: {
      const sealedVerb = SEALED_VERBS.find((each) => each === verb);
      return sealedVerb ? parseSealed(sealedVerb, link, fields) : null;
    }
  }
}

/** The part of a frame that is sealed. */
export function makeFrame(frame: Frame): string {
  if ('text' in frame) return `${frame.number}|${frame.text}`;
  return frame.verb === 'Ack' ? `${frame.through}|${frame.number}` : String(frame.stamp);
}

export function parseFrame(verb: Frame['verb'], content: string): Frame | null {
  const [first, ...rest] = content.split('|');
  const count = parseCount(first);
  if (count === null) return null;
  if (verb === 'Ping' || verb === 'Pong') return { verb, stamp: count };
  if (verb !== 'Ack') return rest.length > 0 ? { verb, number: count, text: rest.join('|') } : null;
  const number = parseCount(rest[0]);
  return number === null ? null : { verb, through: count, number };
}
