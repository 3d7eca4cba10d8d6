import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import type { KeyPair, Problem, Time, World } from '../base';
import { Alarm, Id, parseJson, problem, TokenBucket, TokenBuckets } from '../base';
import { hash } from '../base/hash';
import { type Address, makeAddress } from './address';
import { type Agreement, type HandshakeKeys, initiate, respond } from './noise';
import { NO_COOKIE, type Packet, type PacketOf, PROTOCOL_VERSION } from './packet';
import { Seal } from './seal';

/** What each side says of itself in the handshake. `id` lasts, `run` is new at every start, and `can` lists features. */
const Introduction = v.object({ id: Id, run: Id, can: v.array(v.string()) });
type Introduction = v.InferOutput<typeof Introduction>;

/** The far end of a link. The handshake proves that it has the private half of `key`; its `id` is not proved. */
export interface FarEnd extends Introduction {
  key: string;
  /** It is the same at both ends of this link, and differs for every other link. */
  handshakeHash: string;
}

export interface LinkSession {
  farEnd: FarEnd;
  seal: Seal;
}

/** The lasting keys of a profile or a hall. */
export const keysOf = (world: World, secret: string): KeyPair => world.keyPair(hexToBytes(hash(`link key ${secret}`)));

/** A code for two people to compare. It is long because a man in the middle can search for two matching short ones. */
export function linkCode({ handshakeHash }: Pick<FarEnd, 'handshakeHash'>): string {
  const groups = [0, 8, 16, 24, 32, 40].map((at) => Number.parseInt(handshakeHash.slice(at, at + 8), 16) % 10_000);
  return groups.map((group) => String(group).padStart(4, '0')).join(' ');
}

/** A handshake as its dialler has it. */
interface OutgoingHandshake {
  first: string;
  finish(hi: PacketOf<'Hi'>): { session: LinkSession; reply: PacketOf<'Key'> } | null;
}

/** A handshake as the side that was dialled has it. */
interface IncomingHandshake {
  reply: PacketOf<'Hi'>;
  finish(key: PacketOf<'Key'>): LinkSession | null;
}

/** Makes one endpoint's handshakes, and puts their messages into packets. */
export class Handshakes {
  readonly key: string;

  constructor(
    private readonly world: World,
    private readonly staticKeys: KeyPair,
    readonly introduction: Introduction,
  ) {
    this.key = bytesToHex(staticKeys.publicKey);
  }

  call(link: string): OutgoingHandshake {
    const { world } = this;
    const initiator = initiate(this.keysFor(link));
    const first = world.toBase64(initiator.first);
    return {
      first,
      finish: ({ second }) => {
        const agreement = initiator.finish(world.fromBase64(second), this.payload);
        const session = agreement && this.sessionOf(link, agreement);
        return session && { session, reply: { verb: 'Key', link, first, third: world.toBase64(agreement.third) } };
      },
    };
  }

  answer({ link, first }: PacketOf<'Hello'>): IncomingHandshake | null {
    const { world } = this;
    const responder = respond(this.keysFor(link), world.fromBase64(first), this.payload);
    if (!responder) return null;
    return {
      reply: { verb: 'Hi', link, second: world.toBase64(responder.second) },
      finish: ({ third }) => {
        const agreement = responder.finish(world.fromBase64(third));
        return agreement && this.sessionOf(link, agreement);
      },
    };
  }

  isSelf({ key, run }: FarEnd): boolean {
    return key === this.key && run === this.introduction.run;
  }

  private get payload(): Uint8Array {
    return this.world.encode(JSON.stringify(this.introduction), 'utf8');
  }

  private keysFor(link: string): HandshakeKeys {
    const { world, staticKeys } = this;
    const prologue = world.encode(`Wuzi|${link}|${PROTOCOL_VERSION}`, 'utf8');
    return { prologue, staticKeys, ephemeral: world.keyPair() };
  }

  private sessionOf(link: string, agreement: Agreement): LinkSession | null {
    const { world } = this;
    const introduction = parseJson(Introduction, world.decode(agreement.payload, 'utf8') ?? '');
    if (!introduction) return null;
    const farEnd = { ...introduction, key: bytesToHex(agreement.remoteKey), handshakeHash: bytesToHex(agreement.hash) };
    return { farEnd, seal: new Seal(world, link, agreement) };
  }
}

/** A handshake that has begun and is not over by then is given up for a new one. */
const HANDSHAKE_MS = 5000;
/** Anyone can forge a `Wait`, so one of another version is believed only if no other answer has come by then. */
const CLASH_MS = 600;
/** The rate at which a dialler reads `Wait`, and separately `Hi`, so that a flood of one cannot keep out the other. */
const ANSWERS_READ = { burst: 50, perSecond: 50 };

const SELF = problem(
  'self',
  'That is this window’s own address. Type the other player’s.',
  '这是本窗口自己的地址，请输入对方的地址。',
);

const THEIRS_OLDER = problem(
  'version',
  'The other side has an older Wuzi, which cannot connect to this one. Ask them to update it.',
  '对方的 Wuzi 版本较旧，无法与本机连接。请对方更新。',
);

const OURS_OLDER = problem(
  'version',
  'The other side has a newer Wuzi, which cannot connect to this one. Update yours.',
  '对方的 Wuzi 版本较新，无法与本机连接。请更新本机的 Wuzi。',
);

export const VERSION_CLASHES: readonly Problem[] = [THEIRS_OLDER, OURS_OLDER];

/** The dialler's side of opening a link: what to send next, and when to give up. It owns no timer or socket. */
export class Dial {
  /** Set once the far end has answered with its keys. */
  finished: { session: LinkSession; reply: PacketOf<'Key'> } | null = null;
  private readonly call: OutgoingHandshake;
  private readonly rates: Record<'Wait' | 'Hi', TokenBucket>;
  private cookie = NO_COOKIE;
  private answeredAt: number | null = null;
  private clash: { fault: Problem; at: number } | null = null;

  constructor(
    private readonly time: Time,
    private readonly handshakes: Handshakes,
    private readonly link: string,
  ) {
    this.call = handshakes.call(link);
    this.rates = { Wait: new TokenBucket(time, ANSWERS_READ), Hi: new TokenBucket(time, ANSWERS_READ) };
  }

  /** The step to send, and to repeat until it is answered. */
  get packet(): Packet {
    const { link, cookie, call } = this;
    return this.finished?.reply ?? { verb: 'Hello', link, version: PROTOCOL_VERSION, cookie, first: call.first };
  }

  /** Whether it has failed. `fault` is set only when dialling again would not help. */
  get failure(): { fault: Problem | null } | null {
    const { finished, answeredAt, clash } = this;
    const now = this.time.now();
    if (finished && this.handshakes.isSelf(finished.session.farEnd)) return { fault: SELF };
    if (answeredAt !== null) return now - answeredAt >= HANDSHAKE_MS ? { fault: null } : null;
    return clash && now - clash.at >= CLASH_MS ? clash : null;
  }

  /** Whether there is a new step to send. */
  receive(answer: PacketOf<'Wait' | 'Hi'>): boolean {
    if (this.finished || !this.rates[answer.verb].take()) return false;
    const now = this.time.now();
    if (answer.verb === 'Hi') {
      this.finished = this.call.finish(answer);
      if (!this.finished) return false;
    } else if (answer.version === PROTOCOL_VERSION) {
      this.cookie = answer.cookie;
    } else {
      this.clash ??= { fault: answer.version < PROTOCOL_VERSION ? THEIRS_OLDER : OURS_OLDER, at: now };
      return false;
    }
    this.answeredAt ??= now;
    return true;
  }
}

const COOKIE_LIFE_MS = 10_000;
/** The rate of handshake steps, two for each link, from one IP address. A whole hall may be behind one router. */
export const STEPS_PER_HOST = { burst: 2500, perSecond: 40 };
/** The rate at which greetings from all hosts are answered. The rest are queued, so that handshakes delay no game. */
export const ANSWERS = { burst: 10, perSecond: 500 };
const BATCH_MS = 10;
/** The most queued greetings. At the rate of `ANSWERS`, the last is answered well within `HANDSHAKE_MS`. */
const MAX_WAITING = 1500;

/** A handshake's key in the maps. It includes the first message, because anyone can send a greeting with a link's id. */
const nameOf = ({ link, first }: PacketOf<'Hello' | 'Key'>): string => `${link}|${first}`;

/** The dialled side of opening links. A greeting costs no state and no key until its sender has echoed our cookie. */
export class Acceptor {
  private readonly cookieKey: string;
  private readonly steps: TokenBuckets;
  private readonly answers: TokenBucket;
  private readonly waiting = new Map<string, { hello: PacketOf<'Hello'>; from: Address }>();
  /** The oldest first. `hosts` are the dialler's addresses, as far as a cookie has shown them to be real. */
  private readonly answered = new Map<string, { answer: IncomingHandshake; at: number; hosts: Set<string> }>();
  private readonly nextBatch: Alarm;

  constructor(
    private readonly world: World,
    idleTime: Time,
    private readonly handshakes: Handshakes,
    private readonly transmit: (packet: Packet, to: Address) => void,
  ) {
    this.cookieKey = world.token(16);
    this.steps = new TokenBuckets(world, STEPS_PER_HOST);
    this.answers = new TokenBucket(world, ANSWERS);
    this.nextBatch = new Alarm(idleTime, () => this.answerWaiting());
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
      if (waiting.size === 1) this.answerWaiting();
    }
  }

  /** The session, if this finishes a handshake. */
  receiveKey(key: PacketOf<'Key'>, from: Address): LinkSession | null {
    const earlier = this.answered.get(nameOf(key));
    const session =
      earlier?.hosts.has(from.host) && this.steps.of(from.host).take() ? earlier.answer.finish(key) : null;
    if (session) this.answered.delete(nameOf(key));
    return session;
  }

  stop(): void {
    this.nextBatch.stop();
  }

  /** Forgets the handshakes that were never finished, and answers as many greetings as the pace allows. */
  private answerWaiting(): void {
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
    this.nextBatch.set(waiting.size > 0 ? now + BATCH_MS : (oldest?.at ?? Infinity) + HANDSHAKE_MS + BATCH_MS);
  }
}
