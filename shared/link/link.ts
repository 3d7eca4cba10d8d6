import { Alarm } from '../base/alarm';
import { type Problem, problem } from '../base/result';
import { TokenBucket } from '../base/token-bucket';
import type { Time } from '../base/world';
import { type Address, sameAddress } from './address';
import { Heartbeat } from './heartbeat';
import { Inbox } from './inbox';
import { type Message, makeMessage, makeProblem, parseMessage } from './message';
import { Outbox, type Segment, WINDOW } from './outbox';
import { NO_COOKIE, type Packet, PROTOCOL_VERSION } from './packet';

const LINGER_MS = 5000;
const MAX_BACKLOG = 256;
/** Answers to pings and repeats. New segments are always acknowledged. */
const ECHOES = { burst: 200, perSecond: 100 };

export interface LinkListener {
  message(message: Message): void;
  /** The link opened, fell silent, came back, has room again, or answered a `check`. */
  change(): void;
  /** `fault` is set only when dialling again would not help. */
  closed(fault: Problem | null): void;
}

export const NO_LISTENER: LinkListener = { message() {}, change() {}, closed() {} };

export interface Carrier {
  time: Time;
  transmit(packet: Packet, to: Address): void;
  forget(link: Link): void;
}

const versionClash = (theirs: number): Problem =>
  problem(
    'version',
    `The other side speaks protocol ${theirs} and this copy speaks ${PROTOCOL_VERSION}. Update the older one.`,
    `对方使用协议版本 ${theirs}，本机为 ${PROTOCOL_VERSION}。请更新较旧的一方。`,
  );

/**
 * Messages between two copies, delivered once and in order.
 *
 * A dialled link is `greeting` until it is answered; an accepted one is born `open`. `closing` delivers what is left
 * to send, and what still arrives. The link is known by its id alone, and follows the address it last heard from.
 */
export class Link {
  listener: LinkListener = NO_LISTENER;
  /** The node at the far end of a dialled link, once it has answered. */
  peer: string | null = null;
  private readonly inbox = new Inbox();
  private readonly outbox = new Outbox();
  private readonly alarm: Alarm;
  private readonly echoes: TokenBucket;
  private readonly pulse: Heartbeat;
  private closeBy = Infinity;
  private checking = false;

  constructor(
    readonly id: string,
    public phase: 'greeting' | 'open' | 'closing' | 'closed',
    public address: Address,
    private readonly carrier: Carrier,
    /** Where else the peer may be; tried until it answers, and whenever it falls silent. */
    public elsewhere: () => Address[] = () => [],
  ) {
    this.pulse = new Heartbeat(carrier.time);
    this.echoes = new TokenBucket(carrier.time, ECHOES);
    this.alarm = new Alarm(carrier.time, () => this.work());
    this.alarm.set(this.pulse.probeAt);
  }

  get hasRoom(): boolean {
    return this.phase === 'open' && this.outbox.length < WINDOW;
  }

  get roundTripMs(): number {
    return this.pulse.roundTripMs;
  }

  get lostSince(): number | null {
    return this.pulse.lostSince;
  }

  get answeredAt(): number {
    return this.pulse.answeredAt;
  }

  get isUp(): boolean {
    return this.phase === 'open' && this.lostSince === null;
  }

  send(message: Message): void {
    if (this.phase !== 'open') return;
    this.outbox.add(makeMessage(message));
    if (this.outbox.length > MAX_BACKLOG) this.alarm.set(0);
    else this.sendDue();
  }

  /** Asks for a sign of life now, instead of at the next heartbeat. */
  check(): void {
    if (this.phase === 'closed') return;
    this.checking = true;
    this.probe(this.carrier.time.now());
    this.sendDue();
  }

  /** Tells the peer why it is not wanted, and closes. */
  deny(reason: Problem): void {
    this.listener = { ...NO_LISTENER, closed: this.listener.closed };
    this.send(makeProblem('Deny', reason));
    this.close();
  }

  close(): void {
    if (this.phase === 'greeting') this.end();
    if (this.phase !== 'open') return;
    this.send(['Bye']);
    this.phase = 'closing';
    this.closeBy = this.carrier.time.now() + LINGER_MS;
  }

  /** Drops the link without a word. */
  end(fault: Problem | null = null): void {
    if (this.phase === 'closed') return;
    this.phase = 'closed';
    this.alarm.stop();
    this.carrier.forget(this);
    this.listener.closed(fault);
  }

  receive(packet: Packet, from: Address): void {
    // After a sleep, a datagram may be seen before any timer has noticed the silence.
    this.noteSilence();
    if (this.phase === 'closed') return;
    if (this.phase === 'greeting') {
      this.receiveAnswer(packet, from);
      return;
    }
    if (packet.verb === 'Wait' || packet.verb === 'Hi') return;
    if (packet.verb === 'Gone') {
      if (sameAddress(from, this.address)) this.end();
      return;
    }
    this.address = from;
    if (this.pulse.silent && (packet.verb === 'Ping' || packet.verb === 'Pong') && this.echoes.take()) {
      this.outbox.hurry();
      this.sendDue();
    }
    if (packet.verb === 'Seq' || packet.verb === 'Part') this.receiveSegment(packet);
    if (packet.verb === 'Ping' && this.echoes.take()) this.transmit({ ...packet, verb: 'Pong' });
    if (packet.verb === 'Pong') this.receivePong(packet.stamp);
    if (packet.verb === 'Ack') this.receiveAck(packet.through, packet.number);
  }

  private receiveAnswer(packet: Packet, from: Address): void {
    if (packet.verb !== 'Wait' && packet.verb !== 'Hi') return;
    if (packet.version !== PROTOCOL_VERSION) {
      this.end(versionClash(packet.version));
    } else if (packet.verb === 'Wait') {
      if (this.echoes.take()) this.carrier.transmit({ ...packet, verb: 'Hello' }, from);
    } else {
      this.phase = 'open';
      this.peer = packet.node;
      this.address = from;
      this.pulse.opened();
      this.alarm.set(this.pulse.probeAt);
      this.listener.change();
    }
  }

  private receiveSegment(segment: Segment): void {
    if (!this.inbox.add(segment)) return;
    const before = this.inbox.through;
    const lines = this.inbox.take();
    if (!lines) {
      this.end();
      return;
    }
    const { through } = this.inbox;
    if (through > before || this.echoes.take()) {
      this.transmit({ verb: 'Ack', link: this.id, through, number: segment.number });
    }
    for (const message of lines.map(parseMessage)) {
      if (message[0] === 'Bye') this.end();
      if (this.phase !== 'closed') this.listener.message(message);
    }
  }

  private receiveAck(through: number, latest: number): void {
    const wasFull = !this.hasRoom;
    this.outbox.acknowledge(through, latest);
    this.pulse.acknowledged();
    this.work();
    if (wasFull && this.hasRoom) this.listener.change();
  }

  private receivePong(stamp: number): void {
    const { checking } = this;
    this.checking = false;
    this.pulse.ponged(stamp);
    this.work();
    if (checking) this.listener.change();
  }

  private work(): void {
    const now = this.carrier.time.now();
    const dead = this.phase !== 'greeting' && this.pulse.isDead;
    const done = this.phase === 'closing' && (this.outbox.length === 0 || now >= this.closeBy);
    if (dead || done || this.outbox.length > MAX_BACKLOG) {
      this.end();
      return;
    }
    if (now >= this.pulse.probeAt) this.probe(now);
    this.sendDue();
    this.noteSilence();
  }

  private noteSilence(): void {
    if (this.pulse.noteChange()) this.listener.change();
  }

  private probe(now: number): void {
    const link = this.id;
    const greeting = this.phase === 'greeting';
    const packet: Packet = greeting
      ? { verb: 'Hello', link, version: PROTOCOL_VERSION, cookie: NO_COOKIE }
      : { verb: 'Ping', link, stamp: Math.floor(now) };
    const others = greeting || this.pulse.silent ? this.elsewhere() : [];
    this.transmit(packet);
    for (const to of others) if (!sameAddress(to, this.address)) this.carrier.transmit(packet, to);
    this.pulse.probed();
  }

  private sendDue(): void {
    for (const segment of this.outbox.takeDue(this.carrier.time.now(), this.roundTripMs)) {
      this.transmit({ ...segment, link: this.id });
    }
    this.alarm.set(Math.min(this.pulse.probeAt, this.outbox.deadline));
  }

  private transmit(packet: Packet): void {
    this.carrier.transmit(packet, this.address);
  }
}
