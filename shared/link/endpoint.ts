import { type Cancel, evictIfFull, type Time, TokenBucket, type World } from '../base';
import { type Address, sameAddress } from './address';
import { NO_LISTENER } from './channel';
import { Acceptor, Dial, Handshakes, keysOf } from './handshake';
import { Link, type LinkOwner } from './link';
import { MAX_DATAGRAM_BYTES, type Message } from './message';
import { makePacket, type PacketOf, parsePacket } from './packet';

/** An idle timer rings at most this late, so that a flood of datagrams cannot put it off for ever. */
const LONGEST_WAIT_MS = 100;

/**
 * Timers for low-priority work, such as answering handshakes. One that is due rings only after a turn of the event loop
 * in which no datagram came, so that the work does not delay a move that is already queued in the socket.
 */
class IdleTime implements Time {
  private datagrams = 0;

  constructor(private readonly time: Time) {}

  noteDatagram(): void {
    this.datagrams++;
  }

  now(): number {
    return this.time.now();
  }

  after(ms: number, run: () => void): Cancel {
    const { time } = this;
    const latest = time.now() + ms + LONGEST_WAIT_MS;
    const awaitTurn = (): void => {
      const before = this.datagrams;
      cancel = time.after(0, () => (this.datagrams === before || time.now() >= latest ? run() : awaitTurn()));
    };
    let cancel = time.after(ms, awaitTurn);
    return () => cancel();
  }
}

/** Links that are open but have sent no message yet. Past this number, which is a full hall's, the oldest is dropped. */
const MAX_UNANNOUNCED = 1000;
const BACKGROUND_RESENDS = { burst: 100, perSecond: 1000 };
const DRAIN_MS = 1500;
/** However many `Gone` packets arrive for a link, its far end is checked for a restart only once in this time. */
const RESTART_CHECK_MS = 3500;

export type Send = (bytes: Uint8Array, to: Address) => void;

/** Who answers at an endpoint: a profile or a hall. */
interface EndpointIdentity {
  id: string;
  /** The endpoint's key is made from it. */
  secret: string;
  /** The endpoint's name in discovery, which is the same at all its addresses. */
  node: string;
  capabilities: readonly string[];
}

/** All the links on one socket. */
export class Endpoint {
  readonly node: string;
  readonly handshakes: Handshakes;
  readonly idleTime: IdleTime;
  private readonly links = new Map<string, Link>();
  private readonly unannounced = new Set<Link>();
  /** The links that we dialled, and whose far end has not been checked for a restart within `RESTART_CHECK_MS`. */
  private readonly checkable = new WeakSet<Link>();
  private readonly owner: LinkOwner;
  private readonly acceptor: Acceptor;
  private closing = false;
  private drained: (() => void) | null = null;

  constructor(
    private readonly world: World,
    { id, secret, node, capabilities }: EndpointIdentity,
    readonly send: Send,
    /** Is given each new link with its first message, and must listen to it or deny it. */
    private readonly answer: (link: Link, first: Message) => void,
  ) {
    this.node = node;
    this.idleTime = new IdleTime(world);
    this.handshakes = new Handshakes(world, keysOf(world, secret), { id, run: world.token(8), can: [...capabilities] });
    this.owner = {
      time: world,
      backgroundResends: new TokenBucket(world, BACKGROUND_RESENDS),
      transmit: (packet, to) => send(world.encode(makePacket(packet), 'utf8'), to),
      forget: (link) => {
        this.links.delete(link.id);
        this.unannounced.delete(link);
        if (this.links.size === 0) this.drained?.();
      },
    };
    this.acceptor = new Acceptor(world, this.idleTime, this.handshakes, this.owner.transmit);
  }

  /** Our public key. */
  get key(): string {
    return this.handshakes.key;
  }

  dial(addresses: () => Address[]): Link {
    const id = this.world.token(8);
    const link = new Link(id, new Dial(this.world, this.handshakes, id), addresses()[0], this.owner, addresses);
    this.links.set(id, link);
    this.checkable.add(link);
    return link;
  }

  /** The socket has been cut, as a phone's is by sleep. */
  noteCut(): void {
    for (const link of this.links.values()) link.noteCut();
  }

  /** The socket works again, so every link is probed at once. */
  noteReopened(): void {
    for (const link of this.links.values()) link.check();
  }

  /** Whether the datagram was in Wuzi's envelope. */
  receive(bytes: Uint8Array, from: Address): boolean {
    this.idleTime.noteDatagram();
    const packet = bytes.length <= MAX_DATAGRAM_BYTES ? parsePacket(this.world.decode(bytes, 'utf8') ?? '') : null;
    if (!packet) return false;
    const link = this.links.get(packet.link);
    switch (packet.verb) {
      case 'Hello':
        // A link that is still greeting may have dialled this very endpoint.
        if (!this.closing && (!link || link.phase === 'greeting')) this.acceptor.receiveHello(packet, from);
        break;
      case 'Key':
        if (!this.closing && !link) this.accept(packet, from);
        break;
      case 'Wait':
      case 'Hi':
        link?.receiveAnswer(packet, from);
        break;
      case 'Gone':
        if (link && link.phase !== 'greeting' && sameAddress(from, link.address)) this.receiveGone(link);
        break;
      default:
        if (link) link.receive(packet, from);
        else if (packet.verb === 'Seq' || packet.verb === 'Ping')
          this.owner.transmit({ verb: 'Gone', link: packet.link }, from);
    }
    return true;
  }

  /** Takes no new link. Once `ready`, closes every link, and gives their last messages a moment to arrive. */
  async close(ready?: Promise<unknown>): Promise<void> {
    this.closing = true;
    this.acceptor.stop();
    await ready;
    for (const link of this.links.values()) link.close();
    await new Promise<void>((resolve) => {
      const cancel = this.world.after(DRAIN_MS, resolve);
      this.drained = () => {
        cancel();
        resolve();
      };
      if (this.links.size === 0) this.drained();
    });
    for (const link of this.links.values()) link.end();
  }

  /**
   * Anyone can forge `Gone`, so it ends only a link that is silent anyway. For a live one that we dialled, a new handshake
   * shows whether the far end has really restarted.
   */
  private receiveGone(link: Link): void {
    if (link.lostSince !== null) link.end();
    if (link.phase !== 'open' || !this.checkable.delete(link)) return;
    const check = this.dial(() => [link.address]);
    check.listener = {
      ...NO_LISTENER,
      change: () => {
        if (check.phase !== 'open') return;
        const hasRestarted = check.farEnd.key === link.farEnd.key && check.farEnd.run !== link.farEnd.run;
        if (hasRestarted) link.end();
        check.close();
      },
    };
    this.world.after(RESTART_CHECK_MS, () => {
      check.close();
      this.checkable.add(link);
    });
  }

  private accept(key: PacketOf<'Key'>, from: Address): void {
    const session = this.acceptor.receiveKey(key, from);
    if (!session) return;
    const link = new Link(key.link, session, from, this.owner);
    evictIfFull(this.unannounced, MAX_UNANNOUNCED)?.end();
    this.links.set(link.id, link);
    this.unannounced.add(link);
    link.listener = {
      ...NO_LISTENER,
      message: (first) => {
        link.listener = NO_LISTENER;
        if (this.closing) return;
        this.answer(link, first);
        if (link.phase === 'open') this.unannounced.delete(link);
      },
    };
  }
}
