import * as v from 'valibot';
import { hex, Id, Name, parseJson } from '../base';
import { hash } from '../base/hash';
import { ProposedSettings } from '../games/registry';
import { Seat } from '../games/seat';
import type { FarEnd } from '../link/handshake';
import type { Message } from '../link/message';
import { OfflineEnding } from '../table/event';
import { GameRef, Player, WISHES } from '../table/header';
import { EnterRequest, HallSecret } from './hall';

/** The first message on a link says what the dialler wants: `Verb|JSON`. */
const GREETINGS = {
  Invite: v.object({
    player: Player,
    node: Id,
    settings: ProposedSettings,
    wish: v.picklist(WISHES),
    watchable: v.boolean(),
    /** The matches that the dialler could resume. If the host's is not among them, the guest has lost its record. */
    unfinished: v.array(Id),
    /** The code from the link that a phone scanned. It asks for the host's settings, and may stand for their consent. */
    code: v.optional(Id),
    /** The seat wished for, at an open table. */
    seat: v.optional(Seat),
    /** The dialler has an open table, and asks to be called back. */
    toTable: v.optional(v.literal(true)),
  }),
  /** A guest returns to its host. */
  Resume: v.object({
    ...GameRef.entries,
    proof: hex(32),
    watchable: v.boolean(),
    ended: v.optional(OfflineEnding),
  }),
  /** A host asks its guest to return. */
  Recall: v.object({ match: Id, proof: hex(32), over: v.boolean() }),
  Watch: v.object({ name: Name, game: v.optional(GameRef) }),
  Enter: EnterRequest,
  /** A player asks a hall for a game's result. `ended` says how they ended the game while disconnected. */
  Report: v.object({ ...GameRef.entries, secret: HallSecret, ended: v.optional(OfflineEnding) }),
};

type Verb = keyof typeof GREETINGS;
export type GreetingOf<V extends Verb> = v.InferOutput<(typeof GREETINGS)[V]>;
export type Greeting = { [V in Verb]: { verb: V } & GreetingOf<V> }[Verb];

/** Proves that the dialler has a match's secret. It is bound to this link's handshake, so it cannot be replayed. */
export const secretProof = (secret: string, { handshakeHash }: FarEnd): string => hash(`${secret} ${handshakeHash}`);

export const makeGreeting = ({ verb, ...details }: Greeting): Message => [verb, JSON.stringify(details)];

/** null for a verb or a value that this copy does not know. */
export function parseGreeting([verb, json]: Message): Greeting | null {
  const details = Object.hasOwn(GREETINGS, verb) && parseJson(GREETINGS[verb as Verb], json);
  return details ? ({ verb, ...details } as Greeting) : null;
}
