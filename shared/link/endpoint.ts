import { oldestIfFull } from '../base/bounded';
import { hash } from '../base/hash';
import { problem } from '../base/result';
import type { World } from '../base/world';
import { type Address, makeAddress } from './address';
import { type Carrier, Link, NO_LISTENER } from './link';
import { MAX_DATAGRAM_BYTES, type Message } from './message';
import { makePacket, type Packet, PROTOCOL_VERSION, parsePacket } from './packet';

/** Links that have greeted but not yet said what they want. The oldest makes way for a newer one. */
const MAX_STRANGERS = 256;
const COOKIE_LIFE_MS = 10_000;
const DRAIN_MS = 1500;

const SELF = problem(
  'self',
  'That is this window’s own address. Type the other player’s.',
  '这是本窗口自己的地址，请输入对方的地址。',
);

export type Send = (bytes: Uint8Array, to: Address) => void;

/** All the links on one socket. A greeting leaves no trace until its sender has shown that it can hear us. */
export class Endpoint {
  private readonly links = new Map<string, Link>();
  private readonly strangers = new Set<Link>();
  private readonly carrier: Carrier;
  private readonly cookieKey: string;
  private drained: (() => void) | null = null;

  constructor(
    private readonly world: World,
    /** Tells this running copy from all others, whatever addresses it has. */
    readonly node: string,
    readonly send: Send,
    /** Is given each new link with its first message, and must listen to it or deny it. */
    private readonly answer: (link: Link, first: Message) => void,
  ) {
    this.cookieKey = world.token(16);
    this.carrier = {
      time: world,
      transmit: (packet, to) => send(world.encode(makePacket(packet), 'utf8'), to),
      forget: (link) => {
        this.links.delete(link.id);
        this.strangers.delete(link);
        if (this.links.size === 0) this.drained?.();
      },
    };
  }

  dial(addresses: () => Address[]): Link {
    const link = new Link(this.world.token(8), 'greeting', addresses()[0], this.carrier, addresses);
    this.links.set(link.id, link);
    return link;
  }

  /** Whether the datagram was in Wuzi's envelope. */
  receive(bytes: Uint8Array, from: Address): boolean {
    const packet = bytes.length <= MAX_DATAGRAM_BYTES ? parsePacket(this.world.decode(bytes, 'utf8') ?? '') : null;
    if (!packet) return false;
    const link = this.links.get(packet.link);
    if (packet.verb === 'Hello') this.receiveHello(packet, from, link);
    else if (link) link.receive(packet, from);
    else if (packet.verb === 'Seq' || packet.verb === 'Ping') {
      this.carrier.transmit({ verb: 'Gone', link: packet.link }, from);
    }
    return true;
  }

  /** Closes every link, and gives their last words a moment to arrive. */
  async close(): Promise<void> {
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

  private receiveHello(hello: Packet & { verb: 'Hello' }, from: Address, known: Link | undefined): void {
    if (known?.phase === 'greeting') {
      known.end(SELF);
      return;
    }
    if (this.drained) return;
    const period = Math.floor(this.world.now() / COOKIE_LIFE_MS);
    const cookie = hash([this.cookieKey, hello.link, makeAddress(from), period].join()).slice(0, 16);
    const reply = { link: hello.link, version: PROTOCOL_VERSION };
    if (hello.cookie !== cookie || hello.version !== PROTOCOL_VERSION) {
      this.carrier.transmit({ verb: 'Wait', ...reply, cookie }, from);
      return;
    }
    if (!known) this.accept(new Link(hello.link, 'open', from, this.carrier));
    this.carrier.transmit({ verb: 'Hi', ...reply, node: this.node }, from);
  }

  private accept(link: Link): void {
    oldestIfFull(this.strangers, MAX_STRANGERS)?.end();
    this.links.set(link.id, link);
    this.strangers.add(link);
    link.listener = {
      ...NO_LISTENER,
      message: (first) => {
        link.listener = NO_LISTENER;
        this.answer(link, first);
        if (link.phase === 'open') this.strangers.delete(link);
      },
    };
  }
}
