import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import * as v from 'valibot';
import { hash } from '../base/hash';
import { Id, parseJson } from '../base/schema';
import type { KeyPair, World } from '../base/world';
import { type Agreement, type HandshakeKeys, initiate, respond } from './noise';
import { type PacketOf, PROTOCOL_VERSION } from './packet';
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

export interface Session {
  farEnd: FarEnd;
  seal: Seal;
}

/** The lasting keys of a profile or a hall. */
export const keysOf = (world: World, secret: string): KeyPair => world.keyPair(hexToBytes(hash(`link key ${secret}`)));

/** A code for two people to compare. It is long because a man in the middle can search for two matching short ones. */
export function linkCode({ handshakeHash }: FarEnd): string {
  const groups = [0, 8, 16, 24, 32, 40].map((at) => Number.parseInt(handshakeHash.slice(at, at + 8), 16) % 10_000);
  return groups.map((group) => String(group).padStart(4, '0')).join(' ');
}

/** A handshake as its dialler has it. */
export interface OutgoingHandshake {
  first: string;
  finish(hi: PacketOf<'Hi'>): { session: Session; reply: PacketOf<'Key'> } | null;
}

/** A handshake as the side that was dialled has it. */
export interface IncomingHandshake {
  reply: PacketOf<'Hi'>;
  finish(key: PacketOf<'Key'>): Session | null;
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

  private sessionOf(link: string, agreement: Agreement): Session | null {
    const { world } = this;
    const introduction = parseJson(Introduction, world.decode(agreement.payload, 'utf8') ?? '');
    if (!introduction) return null;
    const farEnd = { ...introduction, key: bytesToHex(agreement.remoteKey), handshakeHash: bytesToHex(agreement.hash) };
    return { farEnd, seal: new Seal(world, link, agreement) };
  }
}
