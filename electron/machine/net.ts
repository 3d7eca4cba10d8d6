import dgram from 'node:dgram';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import os from 'node:os';
import DgramAsPromised, { type SocketAsPromised } from 'dgram-as-promised';
import type { Socket, SocketListener } from '../../shared/app/machine';
import { causeOf, type Failure, ok, type Result, refuse } from '../../shared/base';
import type { ServingNet } from '../../shared/features/phones';
import { type Adapter, broadcastAddress, reaches } from '../../shared/link/adapter';
import { isLoopback } from '../../shared/link/address';
import { realWorld } from './world';

/** Room for a burst from a full hall. */
const RECEIVE_BUFFER_BYTES = 2 * 2 ** 20;
/** The list of adapters is read again once it is this old. */
const ADAPTERS_FRESH_MS = 900;

/** Reserved for documentation by RFC 5737, so only a default route leads there. */
const UNASSIGNED_HOST = '203.0.113.1';
const DISCARD_PORT = 9;

/**
 * This machine's address on its default route, or null if it has none. Connecting a UDP socket sends nothing: the
 * system only looks up the route, and gives the socket that route's address.
 */
async function defaultRouteAddress(): Promise<string | null> {
  const socket = dgram.createSocket('udp4');
  try {
    socket.connect(DISCARD_PORT, UNASSIGNED_HOST);
    await once(socket, 'connect');
    return socket.address().address;
  } catch {
    return null;
  } finally {
    socket.close();
  }
}

/** This machine's adapters, or only the one that has the address `bind`. */
function readAdapters(bind: string | null): Adapter[] {
  if (bind && isLoopback(bind)) return [{ name: 'loopback', address: bind, netmask: '255.0.0.0' }];
  try {
    return Object.entries(os.networkInterfaces()).flatMap(([name, addresses = []]) =>
      addresses
        .filter(({ family, address }) => family === 'IPv4' && (bind ?? address) === address)
        .map(({ address, netmask, mac }) => ({ name, address, netmask, mac })),
    );
  } catch {
    // Some systems fail this call while an adapter is coming or going.
    return [];
  }
}

function bindFailure(code: string, port: number, host: string | null): Failure {
  if (code === 'EADDRINUSE') {
    return refuse(
      'port-busy',
      `Port ${port} is in use by another program. Choose another port.`,
      `端口 ${port} 已被其他程序占用，请换一个端口。`,
    );
  }
  if (code === 'EADDRNOTAVAIL') {
    return refuse('not-own-address', `${host} is not an address of this machine.`, `${host} 不是本机的地址。`);
  }
  return refuse(
    'port-refused',
    `The system refused port ${port} (${code}). Choose another port.`,
    `系统拒绝使用端口 ${port}（${code}），请换一个端口。`,
  );
}

export function wrapSocket(udp: SocketAsPromised, listener: SocketListener): Socket {
  const sending = new Set<Promise<unknown>>();
  // dgram-as-promised's own listener would store an error, and reject the next send with it instead of sending.
  udp.socket.removeAllListeners('error').on('error', (error) => listener.error(causeOf(error), null));
  return {
    port: udp.address().port,
    send(bytes, to) {
      const sent: Promise<unknown> = udp
        .send(bytes, to.port, to.host)
        .catch((error) => listener.error(causeOf(error), to))
        .finally(() => sending.delete(sent));
      sending.add(sent);
    },
    async close() {
      await Promise.all(sending);
      await udp.close();
    },
  };
}

function enlargeBuffer(udp: SocketAsPromised): void {
  try {
    udp.setRecvBufferSize(RECEIVE_BUFFER_BYTES);
  } catch {
    // Past its limit Linux grants less, but other systems refuse. The usual size will do, as links resend.
  }
}

/** Each attempt needs a socket of its own, as one cannot be bound again after a failure. */
async function bindSocket(
  port: number,
  host: string | null,
  shared: boolean,
  listener: SocketListener,
): Promise<Result<Socket>> {
  const udp = DgramAsPromised.createSocket({ type: 'udp4', reuseAddr: shared }, (bytes, from) => {
    if (from.port > 0) listener.receive(bytes, { host: from.address, port: from.port });
  });
  try {
    await udp.bind({ port, address: host ?? undefined, exclusive: true });
    udp.setBroadcast(true);
    enlargeBuffer(udp);
    return ok(wrapSocket(udp, listener));
  } catch (error) {
    udp.socket.close();
    return bindFailure(causeOf(error), port, host);
  }
}

export function realNet(bind: string | null): ServingNet {
  let known: Adapter[] = [];
  let readAt = -Infinity;
  let routed: string | null = null;

  async function refresh(): Promise<void> {
    known = readAdapters(bind);
    readAt = performance.now();
    const hasChoice = !bind && known.filter(({ address }) => !isLoopback(address)).length > 1;
    routed = hasChoice ? await defaultRouteAddress() : null;
  }

  function adapters(): Adapter[] {
    if (performance.now() - readAt > ADAPTERS_FRESH_MS) void refresh();
    return known.map((adapter) => ({ ...adapter, hasDefaultRoute: adapter.address === routed }));
  }

  return {
    bind,
    adapters,
    async open(port, listener) {
      // The caller shows the address next, and which adapter comes first depends on the default route.
      await refresh();
      return bindSocket(port, bind, false, listener);
    },
    // Windows gives a broadcast to a socket bound to the adapter's address, and Linux to one bound to the broadcast
    // address. Where neither can be bound, we listen everywhere and keep only our own subnet's datagrams.
    async openShared(port, listener) {
      const [own] = bind ? adapters() : [];
      if (!own) return bindSocket(port, null, true, listener);
      const host = process.platform === 'win32' ? own.address : broadcastAddress(own);
      const narrow = await bindSocket(port, host, true, listener);
      const receive: SocketListener['receive'] = (bytes, from) =>
        reaches(own, from.host) && listener.receive(bytes, from);
      return narrow.ok ? narrow : bindSocket(port, null, true, { ...listener, receive });
    },
    openForPhones: async (port, listener) =>
      (await import('../phones/listener')).listen(realWorld, port, bind, listener),
    async lookUp(name) {
      try {
        return ok((await lookup(name, { family: 4 })).address);
      } catch {
        return refuse(
          'unknown-host',
          `No computer named “${name}” was found. Try its IP address.`,
          `找不到名为“${name}”的电脑，请改用 IP 地址。`,
        );
      }
    },
  };
}
