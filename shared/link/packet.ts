import { parseCount } from './message';

export const PROTOCOL_VERSION = 1;

/** Stands in a first greeting, so that the answer with the real cookie is no larger than the greeting. */
export const NO_COOKIE = '0'.repeat(16);

/** One datagram between two copies of Wuzi: `Verb|link|number|text`, as far as the verb has them. */
export type Packet = { link: string } & (
  | { verb: 'Hello'; version: number; cookie: string; capabilities?: readonly string[] }
  | { verb: 'Wait'; version: number; cookie: string }
  | { verb: 'Hi'; version: number; node: string; capabilities?: readonly string[] }
  | { verb: 'Seq' | 'Part'; number: number; text: string }
  | { verb: 'Ack'; through: number; number: number }
  | { verb: 'Ping' | 'Pong'; stamp: number }
  | { verb: 'Gone' }
);

const isId = (field: string | undefined): field is string => /^[0-9a-f]{16}$/.test(field ?? '');

const CAPABILITIES_PREFIX = 'can=';

const makeCapabilities = (capabilities: readonly string[] | undefined): string[] =>
  capabilities ? [CAPABILITIES_PREFIX + capabilities.join(',')] : [];

const parseCapabilities = (field: string | undefined): string[] | undefined =>
  field?.startsWith(CAPABILITIES_PREFIX) ? field.slice(CAPABILITIES_PREFIX.length).split(',') : undefined;

function fieldsOf(packet: Packet): (string | number)[] {
  switch (packet.verb) {
    case 'Hello':
      return [packet.version, packet.cookie, ...makeCapabilities(packet.capabilities)];
    case 'Wait':
      return [packet.version, packet.cookie];
    case 'Hi':
      return [packet.version, packet.node, ...makeCapabilities(packet.capabilities)];
    case 'Seq':
    case 'Part':
      return [packet.number, packet.text];
    case 'Ack':
      return [packet.through, packet.number];
    case 'Ping':
    case 'Pong':
      return [packet.stamp];
    case 'Gone':
      return [];
  }
}

export const makePacket = (packet: Packet): string => [packet.verb, packet.link, ...fieldsOf(packet)].join('|');

export function parsePacket(datagram: string): Packet | null {
  const [verb, link, first, ...rest] = datagram.split('|');
  if (!isId(link)) return null;
  if (verb === 'Gone') return { verb, link };
  const number = parseCount(first);
  if (number === null) return null;
  const [id] = rest;
  switch (verb) {
    case 'Hello':
      return isId(id) ? { verb, link, version: number, cookie: id, capabilities: parseCapabilities(rest[1]) } : null;
    case 'Wait':
      return isId(id) ? { verb, link, version: number, cookie: id } : null;
    case 'Hi':
      return isId(id) ? { verb, link, version: number, node: id, capabilities: parseCapabilities(rest[1]) } : null;
    case 'Seq':
    case 'Part':
      return rest.length > 0 ? { verb, link, number, text: rest.join('|') } : null;
    case 'Ack': {
      const latest = parseCount(rest[0]);
      return latest === null ? null : { verb, link, through: number, number: latest };
    }
    case 'Ping':
    case 'Pong':
      return { verb, link, stamp: number };
    default:
      return null;
  }
}
