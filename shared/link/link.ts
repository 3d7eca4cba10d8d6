import { Alarm } from '../base/alarm';
import { defer } from '../base/defer';
import { type Problem, problem } from '../base/result';
import { TokenBucket } from '../base/token-bucket';
import type { Time } from '../base/world';
import { type Address, sameAddress } from './address';
import { type Channel, type ChannelListener, NO_LISTENER } from './channel';
import { Heartbeat } from './heartbeat';
import { type Message, makeMessage, makeProblem, parseMessage } from './message';
import { NO_COOKIE, type Packet, PROTOCOL_VERSION } from './packet';
import { ReceiveQueue } from './receive-queue';
import { type Segment, SendQueue, WINDOW } from './send-queue';

const LINGER_MS = 5000;
const MAX_BACKLOG = 256;
/** Answers to pings and repeats. New segments are always acknowledged. */
const ECHOES = { burst: 200, perSecond: 100 };

/** What a link uses of its endpoint. */
export interface LinkOwner {
  time: Time;
  capabilities: readonly string[] | undefined;
  /** Shared by all the links that are `background`. */
  backgroundResends: TokenBucket;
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
 * A dialled link is `greeting` until it is answered; an accepted one starts `open`. `closing` delivers what is left
 * to send, and what still arrives. The link is known by its id alone, and follows the address it last heard from.
 */
export class Link implements Channel {
  listener: ChannelListener = NO_LISTENER;
  capabilities: readonly string[] | undefined;
  /** Nobody's game waits for this link, so its resends may be postponed. */
  background = false;
  /** The node at the far end of a dialled link, once it has answered. */
  peer: string | null = null;
  private readonly receiveQueue = new ReceiveQueue();
  private readonly sendQueue = new SendQueue();
  private readonly alarm: Alarm;
  private readonly echoes: TokenBucket;
  private readonly heartbeat: Heartbeat;
  private closeBy = Infinity;
  private checking = false;

  constructor(
    readonly id: string,
    public phase: 'greeting' | 'open' | 'closing' | 'closed',
    public address: Address,
    private readonly owner: LinkOwner,
    /** Where else the peer may be; tried until it answers, and whenever it falls silent. */
    public otherAddresses: () => Address[] = () => [],
  ) {
    this.heartbeat = new Heartbeat(owner.time);
    this.echoes = new TokenBucket(owner.time, ECHOES);
    this.alarm = new Alarm(owner.time, () => this.poll());
    this.alarm.set(this.heartbeat.probeAt);
  }

  get hasRoom(): boolean {
    return this.phase === 'open' && this.sendQueue.length < WINDOW;
  }

  /** Segments that are not yet acknowledged. */
  get backlog(): number {
    return this.sendQueue.length;
  }

  get roundTripMs(): number {
    return this.heartbeat.roundTripMs;
  }

  get lostSince(): number | null {
    return this.heartbeat.lostSince;
  }

  get answeredAt(): number {
    return this.heartbeat.answeredAt;
  }

  get isUp(): boolean {
    return this.phase === 'open' && this.lostSince === null;
  }

  send(message: Message): void {
    if (this.phase !== 'open') return;
    this.sendQueue.add(makeMessage(message));
    if (this.sendQueue.length > MAX_BACKLOG) this.alarm.set(0);
    else this.sendDue();
  }

  check(): void {
    if (this.phase === 'closed') return;
    this.checking = true;
    this.probe(this.owner.time.now());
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
    this.closeBy = this.owner.time.now() + LINGER_MS;
  }

  /** Drops the link without telling the peer. */
  end(fault: Problem | null = null): void {
    if (this.phase === 'closed') return;
    this.phase = 'closed';
    this.alarm.stop();
    this.owner.forget(this);
    defer(() => this.listener.closed(fault));
  }

  receive(packet: Packet, from: Address): void {
    // A datagram may arrive before the timer has noticed the silence that it ends.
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
    const isProbe = packet.verb === 'Ping' || packet.verb === 'Pong';
    if (this.heartbeat.silent && isProbe && this.echoes.take()) {
      this.sendQueue.hurry();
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
      if (this.echoes.take())
        this.owner.transmit({ ...packet, verb: 'Hello', capabilities: this.owner.capabilities }, from);
    } else {
      this.phase = 'open';
      this.peer = packet.node;
      this.capabilities = packet.capabilities;
      this.address = from;
      this.heartbeat.opened();
      this.alarm.set(this.heartbeat.probeAt);
      this.listener.change();
    }
  }

  private receiveSegment(segment: Segment): void {
    if (this.isEarlyBye(segment) || !this.receiveQueue.add(segment)) return;
    const before = this.receiveQueue.through;
    const lines = this.receiveQueue.take();
    if (!lines) {
      this.end();
      return;
    }
    const { through } = this.receiveQueue;
    if (through > before || this.echoes.take()) {
      this.transmit({ verb: 'Ack', link: this.id, through, number: segment.number });
    }
    for (const message of lines.map(parseMessage)) {
      if (message[0] === 'Bye') this.end();
      if (this.phase !== 'closed') this.listener.message(message);
    }
  }

  /** The peer goes once its `Bye` is acknowledged. Until we have answered all that came before, it must send it again. */
  private isEarlyBye({ text, number }: Segment): boolean {
    const isOutOfOrder = number > this.receiveQueue.through + 1;
    return text === 'Bye' && (isOutOfOrder || this.listener.isHolding?.() === true);
  }

  private receiveAck(through: number, latest: number): void {
    const wasFull = !this.hasRoom;
    this.sendQueue.acknowledge(through, latest);
    this.heartbeat.acknowledged();
    this.poll();
    if (wasFull && this.hasRoom) this.listener.change();
  }

  private receivePong(stamp: number): void {
    const { checking } = this;
    this.checking = false;
    this.heartbeat.ponged(stamp);
    this.poll();
    if (checking) this.listener.change();
  }

  /** Ends the link, probes or resends, as the time requires. */
  private poll(): void {
    const now = this.owner.time.now();
    const dead = this.phase !== 'greeting' && this.heartbeat.isDead;
    const done = this.phase === 'closing' && (this.sendQueue.length === 0 || now >= this.closeBy);
    if (dead || done || this.sendQueue.length > MAX_BACKLOG) {
      this.end();
      return;
    }
    if (now >= this.heartbeat.probeAt) this.probe(now);
    this.sendDue();
    this.noteSilence();
  }

  private noteSilence(): void {
    if (this.heartbeat.noteChange()) this.listener.change();
  }

  private probe(now: number): void {
    const link = this.id;
    const greeting = this.phase === 'greeting';
    const packet: Packet = greeting
      ? { verb: 'Hello', link, version: PROTOCOL_VERSION, cookie: NO_COOKIE }
      : { verb: 'Ping', link, stamp: Math.floor(now) };
    const others = greeting || this.heartbeat.silent ? this.otherAddresses() : [];
    this.transmit(packet);
    for (const to of others) if (!sameAddress(to, this.address)) this.owner.transmit(packet, to);
    this.heartbeat.probed();
  }

  private sendDue(): void {
    const mayResend = (): boolean => !this.background || this.owner.backgroundResends.take();
    for (const segment of this.sendQueue.takeDue(this.owner.time.now(), this.roundTripMs, mayResend)) {
      this.transmit({ ...segment, link: this.id });
    }
    this.alarm.set(Math.min(this.heartbeat.probeAt, this.sendQueue.deadline));
  }

  private transmit(packet: Packet): void {
    this.owner.transmit(packet, this.address);
  }
}
