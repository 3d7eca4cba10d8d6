import * as v from 'valibot';
import { hex, Id, Name, parseJson, whole } from '../base/schema';
import { ProposedSettings } from '../games/registry';
import type { Message } from '../link/message';
import { Ending } from '../store/local-state';
import { Player } from '../table/header';
import { WISHES } from '../table/match';

/** The first message on a link to a player says what the dialler wants: `Verb|JSON`. */
const GREETINGS = {
  Invite: v.object({
    player: Player,
    node: Id,
    settings: ProposedSettings,
    wish: v.picklist(WISHES),
    watchable: v.boolean(),
  }),
  /** A guest returns to its host. */
  Resume: v.object({ match: Id, number: whole(1), secret: hex(16), watchable: v.boolean(), ended: v.optional(Ending) }),
  /** A host asks its guest to return. `proof` is the hash of the secret, as the address may have a new owner. */
  Recall: v.object({ match: Id, proof: hex(32) }),
  Watch: v.object({ name: Name }),
};

type Verb = keyof typeof GREETINGS;
export type GreetingOf<V extends Verb> = v.InferOutput<(typeof GREETINGS)[V]>;
export type Greeting = { [V in Verb]: { verb: V } & GreetingOf<V> }[Verb];

export const makeGreeting = ({ verb, ...details }: Greeting): Message => [verb, JSON.stringify(details)];

export function parseGreeting([verb, json]: Message): Greeting | null {
  const details = Object.hasOwn(GREETINGS, verb) && parseJson(GREETINGS[verb as Verb], json);
  return details ? ({ verb, ...details } as Greeting) : null;
}
