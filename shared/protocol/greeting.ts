import * as v from 'valibot';
import { hash } from '../base/hash';
import { hex, Id, Name, parseJson } from '../base/schema';
import { ProposedSettings } from '../games/registry';
import type { FarEnd } from '../link/handshake';
import type { Message } from '../link/message';
import { OfflineEnding } from '../table/event';
import { GameRef, Player } from '../table/header';
import { WISHES } from '../table/match';
import { EnterRequest, HallSecret } from './hall';

/** The first message on a link says what the dialler wants: `Verb|JSON`. */
const GREETINGS = {
  Invite: v.object({
    player: Player,
    node: Id,
    settings: ProposedSettings,
    wish: v.picklist(WISHES),
    watchable: v.boolean(),
    /** The matches that the dialler could resume. A host who waits in another knows that its guest has lost it. */
    unfinished: v.array(Id),
    /** From the link that a phone scanned. It stands for the host's consent. */
    code: v.optional(Id),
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
  /** A player asks a hall for the result of a game that they are away from, and says if they left it out of touch. */
  Report: v.object({ ...GameRef.entries, secret: HallSecret, ended: v.optional(OfflineEnding) }),
};

type Verb = keyof typeof GREETINGS;
export type GreetingOf<V extends Verb> = v.InferOutput<(typeof GREETINGS)[V]>;
export type Greeting = { [V in Verb]: { verb: V } & GreetingOf<V> }[Verb];

/** Shows that the dialler has a match's secret. Whoever is not meant to answer learns nothing that serves on another link. */
export const secretProof = (secret: string, { handshakeHash }: FarEnd): string => hash(`${secret} ${handshakeHash}`);

export const makeGreeting = ({ verb, ...details }: Greeting): Message => [verb, JSON.stringify(details)];

/** null for a verb or a value that this copy does not know. */
export function parseGreeting([verb, json]: Message): Greeting | null {
  const details = Object.hasOwn(GREETINGS, verb) && parseJson(GREETINGS[verb as Verb], json);
  return details ? ({ verb, ...details } as Greeting) : null;
}
