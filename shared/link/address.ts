import * as v from 'valibot';
import { Id, ok, type Result, refuse, tidy, whole } from '../base';

export const GAME_PORT = 5888;
export const SECOND_PORT = 5887;
export const DISCOVERY_PORT = 5889;
export const HALL_PORT = 5238;

/** The ports to bind, in the order in which they are tried. 0 means any free port. */
export type Ports = readonly [number, ...number[]];
export const HALL_PORTS: Ports = [HALL_PORT, 0];
export const LOOPBACK = '127.0.0.1';

export const Port = whole(1, 65535);

export const isIp = (host: string): boolean =>
  /^\d{1,3}(\.\d{1,3}){3}$/.test(host) && host.split('.').every((part) => Number(part) <= 255);

/**
 * An IPv4 address and a port. `browser` marks a phone, which UDP does not reach. A switch sends to it by its `node`,
 * which is the same on every connection, so its host and port are only for showing. A stored address may lack the node.
 */
export const Address = v.object({
  host: v.pipe(v.string(), v.check(isIp)),
  port: Port,
  browser: v.optional(v.literal(true)),
  node: v.optional(Id),
});
export type Address = v.InferOutput<typeof Address>;

/** Its port is made from its node, which tells apart the phones behind one router. */
export const phoneAddress = (host: string, node: string): Address => ({
  host,
  port: Number.parseInt(node.slice(0, 4), 16) || 1,
  browser: true,
  node,
});

export const makeAddress = ({ host, port }: Address): string => `${host}:${port}`;

export const sameAddress = (a: Address, b: Address): boolean =>
  a.node || b.node ? a.node === b.node : a.host === b.host && a.port === b.port && a.browser === b.browser;

export const isLoopback = (host: string): boolean => host.startsWith('127.');

/** Reads an IP address or host name, with or without a port, as people type and paste them. */
export function parseAddress(typed: string): Result<{ host: string; port: number | null }> {
  const cleaned = typed
    .normalize('NFKC')
    .replace(/[。,、·]/g, '.')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase()
    .trim()
    .replace(/^(\S+\.\d+)\s+(\d{4,5})$/, '$1:$2')
    .replace(/\s*([.:])\s*/g, '$1')
    .replace(/^[a-z]+:\/\/|[./]$/g, '');
  if (!cleaned) return refuse('no-address', 'Type the other player’s address.', '请输入对方的地址。');
  const [name, port, ...more] = cleaned.split(':');
  if (more.length > 0) {
    return refuse(
      'ipv6',
      'Wuzi needs an IPv4 address, such as 192.168.1.40.',
      'Wuzi 需要 IPv4 地址，例如 192.168.1.40。',
    );
  }
  if (port !== undefined && !(/^\d+$/.test(port) && v.is(Port, Number(port)))) {
    return refuse('bad-port', 'The port must be a number from 1 to 65535.', '端口必须是 1 到 65535 之间的数字。');
  }
  const numeric = /^[\d.]*$/.test(name);
  if (numeric ? !isIp(name) : !/^[\p{L}\d_][\p{L}\d_.-]{0,252}$/u.test(name)) {
    const shown = tidy(typed, 40);
    return refuse(
      'bad-address',
      `“${shown}” is not an address. One looks like 192.168.1.40.`,
      `“${shown}”不是有效的地址。地址形如 192.168.1.40。`,
    );
  }
  const host = numeric ? name.split('.').map(Number).join('.') : name;
  if (numeric && !(Number.parseInt(host, 10) >= 1 && Number.parseInt(host, 10) < 224)) {
    return refuse('not-a-computer', `${host} is not the address of one computer.`, `${host} 不是某台电脑的地址。`);
  }
  return ok({ host, port: port === undefined ? null : Number(port) });
}
