import { Alarm, defer, type Problem, SILENT_MS, type Time, TokenBucket } from '../base';
import { type Address, sameAddress } from './address';
import { type Channel, type ChannelListener, NO_LISTENER } from './channel';
import { Dial, type FarEnd, type LinkSession } from './handshake';
import { type Message, makeMessage, makeProblem, parseMessage } from './message';
import type { Frame, Packet, PacketOf, SealedPacket, Segment } from './packet';
import { ReceiveQueue, SendQueue, WINDOW } from './queues';
import type { Seal } from './seal';

const HEARTBEAT_MS = 1000;
const PROBE_MS = 200;
const DEAD_MS = 60_000;
const LINGER_MS = 5000;
const MAX_BACKLOG = 256;
/** The rate at which pings and repeated segments are answered. New segments are always acknowledged. */
const ECHOES = { burst: 200, perSecond: 100 };

/** What a link uses of its endpoint. */
export interface LinkOwner {
  time: Time;
  /** Shared by all the links that are `background`. */
  backgroundResends: TokenBucket;
  transmit(packet: Packet, to: Address): void;
  forget(link: Link): void;
}

const NOBODY: FarEnd = { id: '', run: '', can: [], key: '', handshakeHash: '' };

/**
 * Messages between two copies, sealed, and delivered once and in order.
 *
 * A dialled link is `greeting` until its first sealed datagram arrives; an accepted one starts `open`. `closing` delivers
 * what is left to send, and what still arrives. The link follows the address of the newest authentic datagram.
 */
export class Link implements Channel {
  listener: ChannelListener = NO_LISTENER;
  phase: 'greeting' | 'open' | 'closing' | 'closed' = 'greeting';
  /** Blank until the link opens. */
  farEnd = NOBODY;
  /** Set if no game waits for this link, so its resends may be postponed. */
  background = false;
  roundTripMs = 0;
  /** When the last `Ack` or `Pong` came. Only these count, so that a path that works one way is silent at both ends. */
  answeredAt: number;
  private probeAt: number;
  /** Whether the peer was silent at the last `noteSilence`. */
  private silent = false;
  /** Our own way to the peer has been cut since its last answer. */
  private isCut = false;
  private dial: Dial | null = null;
  private seal: Seal | null = null;
  private readonly receiveQueue = new ReceiveQueue();
  private readonly sendQueue = new SendQueue();
  private readonly alarm: Alarm;
  private readonly echoes: TokenBucket;
  private closeBy = Infinity;
  private checking = false;

  constructor(
    readonly id: string,
    start: Dial | LinkSession,
    public address: Address,
    private readonly owner: LinkOwner,
    /** Where else the peer may be; tried until it answers, and whenever it falls silent. */
    public otherAddresses: () => Address[] = () => [],
  ) {
    this.answeredAt = this.probeAt = owner.time.now();
    this.echoes = new TokenBucket(owner.time, ECHOES);
    this.alarm = new Alarm(owner.time, () => this.poll());
    this.alarm.set(this.probeAt);
    if (start instanceof Dial) this.dial = start;
    else this.open(start);
  }

  get capabilities(): readonly string[] {
    return this.farEnd.can;
  }

  get hasRoom(): boolean {
    return this.phase === 'open' && this.sendQueue.length < WINDOW;
  }

  /** Segments that are not yet acknowledged. */
  get backlog(): number {
    return this.sendQueue.length;
  }

  get lostSince(): number | null {
    const isSilent = this.isCut || this.owner.time.now() - this.answeredAt >= SILENT_MS;
    return isSilent ? this.answeredAt : null;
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

  /** Counts the peer as silent from its last answer, however soon it answers again, so that no clock runs meanwhile. */
  noteCut(): void {
    if (this.phase !== 'open') return;
    this.isCut = true;
    this.noteSilence();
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

  receiveAnswer(answer: PacketOf<'Wait' | 'Hi'>, from: Address): void {
    const { dial } = this;
    if (!dial?.receive(answer)) return;
    if (dial.finished) this.address = from;
    if (dial.failure) this.end(dial.failure.fault);
    else this.owner.transmit(dial.packet, from);
  }

  receive(packet: SealedPacket, from: Address): void {
    const unconfirmed = this.dial?.finished?.session;
    const seal = this.seal ?? unconfirmed?.seal;
    const frame = seal?.open(packet);
    if (!seal || !frame) return;
    if (packet.counter === seal.highest) this.address = from;
    if (unconfirmed) {
      this.open(unconfirmed);
      this.listener.change();
    }
    // Report a silence that the timer has not yet noticed, before this datagram ends it.
    this.noteSilence();
    if (this.phase !== 'closed') this.receiveFrame(frame);
  }

  private open({ farEnd, seal }: LinkSession): void {
    this.phase = 'open';
    this.farEnd = farEnd;
    this.seal = seal;
    this.dial = null;
    this.answeredAt = this.probeAt = this.owner.time.now();
    this.alarm.set(this.probeAt);
  }

  private receiveFrame(frame: Frame): void {
    if (this.silent && 'stamp' in frame && this.echoes.take()) {
      this.sendQueue.hurry();
      this.sendDue();
    }
    if ('text' in frame) this.receiveSegment(frame);
    if (frame.verb === 'Ping' && this.echoes.take()) this.transmit({ ...frame, verb: 'Pong' });
    if (frame.verb === 'Pong') this.receivePong(frame.stamp);
    if (frame.verb === 'Ack') this.receiveAck(frame.through, frame.number);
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
      this.transmit({ verb: 'Ack', through, number: segment.number });
    }
    for (const message of lines.map(parseMessage)) {
      if (message[0] === 'Bye') this.end();
      if (this.phase !== 'closed') this.listener.message(message);
    }
  }

  /** The peer closes once its `Bye` is acknowledged, so we ignore a `Bye` until we have answered every earlier message. */
  private isEarlyBye({ text, number }: Segment): boolean {
    const isOutOfOrder = number > this.receiveQueue.through + 1;
    return text === 'Bye' && (isOutOfOrder || this.listener.isHolding?.() === true);
  }

  private receiveAck(through: number, latest: number): void {
    const wasFull = !this.hasRoom;
    this.sendQueue.acknowledge(through, latest);
    this.answeredAt = this.owner.time.now();
    this.isCut = false;
    this.poll();
    if (wasFull && this.hasRoom) this.listener.change();
  }

  /** `stamp` is when the ping was sent. */
  private receivePong(stamp: number): void {
    const { checking } = this;
    const now = this.owner.time.now();
    const sample = Math.min(HEARTBEAT_MS, Math.max(0, now - stamp));
    this.checking = false;
    this.roundTripMs = this.roundTripMs ? (3 * this.roundTripMs + sample) / 4 : sample;
    this.answeredAt = now;
    this.isCut = false;
    this.probeAt = now + HEARTBEAT_MS;
    this.poll();
    if (checking) this.listener.change();
  }

  /** Ends the link, probes or resends, as the time requires. */
  private poll(): void {
    const now = this.owner.time.now();
    const dead = this.phase !== 'greeting' && now - this.answeredAt >= DEAD_MS;
    const done = this.phase === 'closing' && (this.sendQueue.length === 0 || now >= this.closeBy);
    const failure = this.dial?.failure;
    if (dead || done || failure || this.sendQueue.length > MAX_BACKLOG) {
      this.end(failure?.fault);
      return;
    }
    if (now >= this.probeAt) this.probe(now);
    this.sendDue();
    this.noteSilence();
  }

  private noteSilence(): void {
    const wasSilent = this.silent;
    this.silent = this.lostSince !== null;
    if (this.silent !== wasSilent) this.listener.change();
  }

  private probe(now: number): void {
    const { dial, address } = this;
    const isSeeking = dial !== null || this.silent;
    const others = isSeeking ? this.otherAddresses().filter((other) => !sameAddress(other, address)) : [];
    for (const to of [address, ...others]) {
      if (dial) this.owner.transmit(dial.packet, to);
      else this.transmit({ verb: 'Ping', stamp: Math.floor(now) }, to);
    }
    this.probeAt = this.owner.time.now() + (this.silent ? 2 * PROBE_MS : PROBE_MS);
  }

  private sendDue(): void {
    const mayResend = (): boolean => !this.background || this.owner.backgroundResends.take();
    for (const segment of this.sendQueue.takeDue(this.owner.time.now(), this.roundTripMs, mayResend)) {
      this.transmit(segment);
    }
    this.alarm.set(Math.min(this.probeAt, this.sendQueue.deadline));
  }

  private transmit(frame: Frame, to = this.address): void {
    if (this.seal) this.owner.transmit(this.seal.close(frame), to);
  }
}
