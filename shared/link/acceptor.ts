import { hash } from '../base/hash';
import { TokenBucket, TokenBuckets } from '../base/limits';
import { Alarm, type Time, type World } from '../base/world';
import { type Address, makeAddress } from './address';
import { HANDSHAKE_MS } from './dial';
import type { Handshakes, IncomingHandshake, Session } from './handshake';
import { type Packet, type PacketOf, PROTOCOL_VERSION } from './packet';

const COOKIE_LIFE_MS = 10_000;
/** Steps of handshakes, two for each link, from one machine. A whole hall may come through one router. */
export const STEPS_PER_HOST = { burst: 2500, perSecond: 40 };
/** Greetings that are answered, from everyone together. The rest wait their turn, so that no game waits for them. */
export const ANSWERS = { burst: 10, perSecond: 500 };
const TURN_MS = 10;
/** The last of them is answered well before its dialler gives up. */
const MAX_WAITING = 1500;

/** Anyone can greet with a link's id, so a handshake is known by its first message too. */
const nameOf = ({ link, first }: PacketOf<'Hello' | 'Key'>): string => `${link}|${first}`;

/** The dialled side of opening links. A greeting costs no state and no key until its sender has echoed our cookie. */
export class Acceptor {
  private readonly cookieKey: string;
  private readonly steps: TokenBuckets;
  private readonly answers: TokenBucket;
  private readonly waiting = new Map<string, { hello: PacketOf<'Hello'>; from: Address }>();
  /** The oldest first. `hosts` are the dialler's addresses, as far as a cookie has shown them to be real. */
  private readonly answered = new Map<string, { answer: IncomingHandshake; at: number; hosts: Set<string> }>();
  private readonly nextTurn: Alarm;

  constructor(
    private readonly world: World,
    idleTime: Time,
    private readonly handshakes: Handshakes,
    private readonly transmit: (packet: Packet, to: Address) => void,
  ) {
    this.cookieKey = world.token(16);
    this.steps = new TokenBuckets(world, STEPS_PER_HOST);
    this.answers = new TokenBucket(world, ANSWERS);
    this.nextTurn = new Alarm(idleTime, () => this.takeTurn());
  }

  receiveHello(hello: PacketOf<'Hello'>, from: Address): void {
    const { waiting } = this;
    const { link } = hello;
    const name = nameOf(hello);
    if (waiting.has(name)) return;
    const period = Math.floor(this.world.now() / COOKIE_LIFE_MS);
    const cookie = hash([this.cookieKey, link, makeAddress(from), period].join()).slice(0, 16);
    if (hello.cookie !== cookie || hello.version !== PROTOCOL_VERSION) {
      this.transmit({ verb: 'Wait', link, version: PROTOCOL_VERSION, cookie }, from);
      return;
    }
    const earlier = this.answered.get(name);
    if (earlier) {
      earlier.hosts.add(from.host);
      this.transmit(earlier.answer.reply, from);
    } else if (waiting.size < MAX_WAITING && this.steps.of(from.host).take()) {
      waiting.set(name, { hello, from });
      if (waiting.size === 1) this.takeTurn();
    }
  }

  /** The session, if this finishes a handshake. */
  receiveKey(key: PacketOf<'Key'>, from: Address): Session | null {
    const earlier = this.answered.get(nameOf(key));
    const session =
      earlier?.hosts.has(from.host) && this.steps.of(from.host).take() ? earlier.answer.finish(key) : null;
    if (session) this.answered.delete(nameOf(key));
    return session;
  }

  stop(): void {
    this.nextTurn.stop();
  }

  /** Forgets the handshakes that were never finished, and answers as many greetings as the pace allows. */
  private takeTurn(): void {
    const { waiting, answered } = this;
    const now = this.world.now();
    for (const [name, { at }] of answered) {
      if (now - at < HANDSHAKE_MS) break;
      answered.delete(name);
    }
    for (const [name, { hello, from }] of waiting) {
      if (!this.answers.take()) break;
      waiting.delete(name);
      const answer = this.handshakes.answer(hello);
      if (!answer) continue;
      answered.set(name, { answer, at: now, hosts: new Set([from.host]) });
      this.transmit(answer.reply, from);
    }
    const [oldest] = answered.values();
    this.nextTurn.set(waiting.size > 0 ? now + TURN_MS : (oldest?.at ?? Infinity) + HANDSHAKE_MS + TURN_MS);
  }
}
