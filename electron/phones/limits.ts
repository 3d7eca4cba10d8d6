import type { Socket } from 'node:net';
import { oldestIfFull } from '../../shared/base/bounded';
import { TokenBucket } from '../../shared/base/token-bucket';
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

const MAX_TRACKED_HOSTS = 1000;

/** The TCP connections of one listener, counted by the machine that they come from. */
export class Connections {
  private readonly open = new Map<Socket, string>();
  private readonly rates = new Map<string, TokenBucket>();

  constructor(
    private readonly time: Time,
    private readonly limits: Limits,
  ) {}

  /** Whether it is within the limits. If so it is counted until it closes. */
  admit(socket: Socket): boolean {
    const { open, limits } = this;
    const host = socket.remoteAddress;
    if (!host || !this.rateOf(host).take()) return false;
    const fromHost = [...open.values()].filter((other) => other === host).length;
    if (open.size >= limits.connections || fromHost >= limits.connectionsPerHost) return false;
    open.set(socket, host);
    socket.once('close', () => open.delete(socket));
    return true;
  }

  destroyAll(): void {
    for (const socket of this.open.keys()) socket.destroy();
  }

  private rateOf(host: string): TokenBucket {
    const known = this.rates.get(host);
    if (known) return known;
    const oldest = oldestIfFull(this.rates, MAX_TRACKED_HOSTS);
    if (oldest) this.rates.delete(oldest);
    const rate = new TokenBucket(this.time, this.limits.newConnectionsPerHost);
    this.rates.set(host, rate);
    return rate;
  }
}
