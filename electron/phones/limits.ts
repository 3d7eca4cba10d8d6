import type { Socket } from 'node:net';
import { TokenBuckets } from '../../shared/base/limits';
import type { Time } from '../../shared/base/world';

/** What one listener allows; docs/phones.md has the same table. */
export const LIMITS = {
  connections: 600,
  /** A class behind one router shares an address. */
  connectionsPerHost: 100,
  newConnectionsPerHost: { burst: 300, perSecond: 20 },
  /** A phone acknowledges every event of a game that it catches up with. */
  frames: { burst: 2000, perSecond: 200 },
  /** Until a request is answered or becomes a WebSocket, and then between two frames. */
  idleMs: 10_000,
  /** Past this, datagrams to a phone are dropped. Its link sends them again. */
  unsentBytes: 256 * 1024,
};
export type Limits = typeof LIMITS;

/** The TCP connections of one listener, counted by the machine that they come from. */
export class Connections {
  private readonly open = new Map<Socket, string>();
  private readonly rates: TokenBuckets;

  constructor(
    time: Time,
    private readonly limits: Limits,
  ) {
    this.rates = new TokenBuckets(time, limits.newConnectionsPerHost);
  }

  /** Whether it is within the limits. If so it is counted until it closes. */
  admit(socket: Socket): boolean {
    const { open, limits } = this;
    const host = socket.remoteAddress;
    if (!host || !this.rates.of(host).take()) return false;
    const fromHost = [...open.values()].filter((other) => other === host).length;
    // Others must not be able to keep out the organiser's own projector.
    const isFull = open.size >= limits.connections && host !== socket.localAddress;
    if (isFull || fromHost >= limits.connectionsPerHost) return false;
    open.set(socket, host);
    socket.once('close', () => open.delete(socket));
    return true;
  }

  destroyAll(): void {
    for (const socket of this.open.keys()) socket.destroy();
  }
}
