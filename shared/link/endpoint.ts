import { oldestIfFull } from '../base/bounded';
import { hash } from '../base/hash';
import { problem } from '../base/result';
import { TokenBucket } from '../base/token-bucket';
import type { World } from '../base/world';
import { type Address, makeAddress } from './address';
import { NO_LISTENER } from './channel';
import { Link, type LinkOwner } from './link';
import { MAX_DATAGRAM_BYTES, type Message } from './message';
import { makePacket, type Packet, PROTOCOL_VERSION, parsePacket } from './packet';

/** Links that are open but have sent no message yet. Past this number, which is a full hall's, the oldest is dropped. */
const MAX_UNANNOUNCED = 1000;
const BACKGROUND_RESENDS = { burst: 100, perSecond: 1000 };
const COOKIE_LIFE_MS = 10_000;
const DRAIN_MS = 1500;

const SELF = problem(
  'self',
  'That is this window’s own address. Type the other player’s.',
  '这是本窗口自己的地址，请输入对方的地址。',
);

export type Send = (bytes: Uint8Array, to: Address) => void;

/** All the links on one socket. No state is kept for a greeting until its sender has echoed our cookie. */
export class Endpoint {
  private readonly links = new Map<string, Link>();
  private readonly unannounced = new Set<Link>();
  private readonly owner: LinkOwner;
  private readonly cookieKey: string;
  private closing = false;
  private drained: (() => void) | null = null;

  constructor(
    private readonly world: World,
    /** Tells this running copy from all others, whatever addresses it has. */
    readonly node: string,
    readonly send: Send,
    /** Is given each new link with its first message, and must listen to it or deny it. */
    private readonly answer: (link: Link, first: Message) => void,
    /** Listed to each peer as its link opens. */
    capabilities?: readonly string[],
  ) {
    this.cookieKey = world.token(16);
    this.owner = {
      time: world,
      capabilities,
      backgroundResends: new TokenBucket(world, BACKGROUND_RESENDS),
      transmit: (packet, to) => send(world.encode(makePacket(packet), 'utf8'), to),
      forget: (link) => {
        this.links.delete(link.id);
        this.unannounced.delete(link);
        if (this.links.size === 0) this.drained?.();
      },
    };
  }

  dial(addresses: () => Address[]): Link {
    const link = new Link(this.world.token(8), 'greeting', addresses()[0], this.owner, addresses);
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
      this.owner.transmit({ verb: 'Gone', link: packet.link }, from);
    }
    return true;
  }

  /** Takes no new link. Once `ready`, closes every link, and gives their last messages a moment to arrive. */
  async close(ready?: Promise<unknown>): Promise<void> {
    this.closing = true;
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

  private receiveHello(hello: Packet & { verb: 'Hello' }, from: Address, known: Link | undefined): void {
    if (known?.phase === 'greeting') {
      known.end(SELF);
      return;
    }
    if (this.closing) return;
    const period = Math.floor(this.world.now() / COOKIE_LIFE_MS);
    const cookie = hash([this.cookieKey, hello.link, makeAddress(from), period].join()).slice(0, 16);
    const reply = { link: hello.link, version: PROTOCOL_VERSION };
    if (hello.cookie !== cookie || hello.version !== PROTOCOL_VERSION) {
      this.owner.transmit({ verb: 'Wait', ...reply, cookie }, from);
      return;
    }
    if (!known) this.accept(hello, from);
    this.owner.transmit({ verb: 'Hi', ...reply, node: this.node, capabilities: this.owner.capabilities }, from);
  }

  private accept(hello: Packet & { verb: 'Hello' }, from: Address): void {
    const link = new Link(hello.link, 'open', from, this.owner);
    link.capabilities = hello.capabilities;
    oldestIfFull(this.unannounced, MAX_UNANNOUNCED)?.end();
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
