import type { Socket, SocketListener } from '../../shared/app/machine';
import type { Random } from '../../shared/base/random';
import { ok, type Result, refuse } from '../../shared/base/result';
import { type Adapter, broadcastAddress } from '../../shared/link/adapter';
import { type Address, isLoopback, LOOPBACK, makeAddress } from '../../shared/link/address';
import { Timeline } from './timeline';
import { Wiretap } from './wiretap';

const FIRST_FREE_PORT = 40_000;

export const adapter = (address: string, name = 'eth0'): Adapter => ({ name, address, netmask: '255.255.255.0' });

/** By netmask, then by address. Every datagram asks this of every host. */
const SUBNETS: Record<string, Record<string, string>> = {};

/** The broadcast address that `address` would have on this adapter. */
function subnetOf(address: string, own: Adapter): string {
  SUBNETS[own.netmask] ??= {};
  SUBNETS[own.netmask][address] ??= broadcastAddress({ ...own, address });
  return SUBNETS[own.netmask][address];
}

interface Datagram {
  from: Address;
  to: Address;
  bytes: Uint8Array;
  /** As anyone on the network reads it. */
  wire: string;
  /** With its seal opened; see `Wiretap`. */
  readonly text: string;
}

/** Chances for each datagram, and the longest delay. Unequal delays reorder. */
export interface Weather {
  loss: number;
  duplication: number;
  delayMs: number;
}

export const CALM: Weather = { loss: 0, duplication: 0, delayMs: 0 };

/** A network that exists only in memory. */
export class Lan {
  readonly time = new Timeline();
  readonly hosts: Host[] = [];
  readonly wiretap = new Wiretap();
  weather = CALM;
  /** Sees every datagram that leaves a host. It may drop one with null, or pass on another in its place. */
  tap: (datagram: Datagram) => Datagram | null = (datagram) => datagram;

  constructor(readonly random: Random) {}

  host(adapters = [adapter(`192.168.1.${this.hosts.length + 10}`)]): Host {
    const host = new Host(this, adapters);
    this.hosts.push(host);
    return host;
  }

  /** Every datagram from now on. */
  record(): Datagram[] {
    const { tap } = this;
    const sent: Datagram[] = [];
    this.tap = (datagram) => {
      sent.push(datagram);
      return tap(datagram);
    };
    return sent;
  }

  drop(unwanted: (datagram: Datagram) => boolean): void {
    this.tap = (datagram) => (unwanted(datagram) ? null : datagram);
  }

  /** Has every copy, or the one on that host, say something else inside its seals. */
  rewrite(said: RegExp | string, instead: string | ((said: string) => string), sender?: Host): void {
    this.tap = (sent) => {
      if (sender && sent.from.host !== sender.ip) return sent;
      const wire = this.wiretap.alter(sent.wire, (content) => content.replace(said, instead as string));
      return wire === sent.wire ? sent : { ...sent, bytes: Buffer.from(wire) };
    };
  }

  carry(sender: Host, sent: Datagram): void {
    const { random, weather } = this;
    const datagram = this.tap(sent);
    if (!datagram) return;
    for (const host of this.hosts) {
      const reached = host === sender || (!isLoopback(datagram.to.host) && sender.plugged && host.plugged);
      if (!reached || !host.answersTo(datagram.to.host)) continue;
      for (let copies = random() < weather.duplication ? 2 : 1; copies > 0; copies--) {
        if (random() >= weather.loss) this.time.after(1 + random() * weather.delayMs, () => host.receive(datagram));
      }
    }
  }
}

export class Host {
  plugged = true;
  /** Lets in only what answers something sent from here. */
  firewall = false;
  /** What the system says instead of sending. */
  sendError: string | null = null;
  /** Ports that the system refuses, with its code. */
  readonly refused = new Map<number, string>();
  private readonly sockets = new Set<{ port: number; listener: SocketListener }>();
  private readonly solicited = new Set<string>();
  private nextPort = FIRST_FREE_PORT;

  constructor(
    readonly lan: Lan,
    public adapters: Adapter[],
  ) {}

  get ip(): string {
    return this.adapters[0].address;
  }

  answersTo(ip: string): boolean {
    return isLoopback(ip) || this.adapters.some((own) => own.address === ip || subnetOf(own.address, own) === ip);
  }

  open(wanted: number, listener: SocketListener, shared = false): Result<Socket> {
    const port = wanted || this.nextPort++;
    const busy = !shared && [...this.sockets].some((socket) => socket.port === port);
    const code = busy ? 'EADDRINUSE' : this.refused.get(port);
    if (code) return refuse(code, code, code);
    const socket = { port, listener };
    this.sockets.add(socket);
    return ok({
      port,
      send: (bytes, to) => this.send(port, listener, bytes, to),
      close: async () => void this.sockets.delete(socket),
    });
  }

  /** A socket for a test to speak through by hand. */
  raw(port = 0): { heard: Buffer[]; send(content: string | Uint8Array, to: Address): void } {
    const heard: Buffer[] = [];
    const socket = this.open(port, { receive: (bytes) => heard.push(Buffer.from(bytes)), error() {} });
    if (!socket.ok) throw new Error(socket.problem.en);
    return { heard, send: (content, to) => socket.value.send(Buffer.from(content), to) };
  }

  raise(code: string): void {
    for (const { listener } of this.sockets) listener.error(code, null);
  }

  receive({ from, to, bytes }: Pick<Datagram, 'from' | 'to' | 'bytes'>): void {
    if (this.firewall && !this.solicited.has(`${to.port} ${makeAddress(from)}`)) return;
    for (const { port, listener } of this.sockets) if (port === to.port) listener.receive(bytes, from);
  }

  private send(port: number, listener: SocketListener, bytes: Uint8Array, to: Address): void {
    const host = isLoopback(to.host)
      ? LOOPBACK
      : this.adapters.find((own) => subnetOf(to.host, own) === subnetOf(own.address, own))?.address;
    if (!host || this.sendError) {
      listener.error(this.sendError ?? 'ENETUNREACH', to);
      return;
    }
    if (this.firewall) this.solicited.add(`${port} ${makeAddress(to)}`);
    const { wiretap } = this.lan;
    const wire = Buffer.from(bytes).toString();
    wiretap.observe(wire);
    this.lan.carry(this, {
      from: { host, port },
      to,
      bytes,
      wire,
      get text() {
        return wiretap.read(wire);
      },
    });
  }
}
