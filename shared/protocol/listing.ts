import * as v from 'valibot';
import { Id, Name, whole } from '../base';
import { ProposedSettings } from '../games/registry';
import type { Discovered } from '../link/discovery';

const WatchableGame = v.object({ settings: ProposedSettings, match: Id });

export const PlayerListing = v.object({
  kind: v.literal('player'),
  id: Id,
  name: Name,
  busy: v.boolean(),
  /** The game that can be watched, if any. */
  showing: v.fallback(v.nullable(WatchableGame), null),
  /** Their open table, and how many of its seats are free. */
  table: v.fallback(v.optional(v.object({ settings: ProposedSettings, free: whole(0) })), undefined),
  /** Told only to phones: the player is idle and showing their code. */
  awaitsPhone: v.optional(v.literal(true)),
});
export type PlayerListing = v.InferOutput<typeof PlayerListing>;

/** The JSON of `Here`: what a player or a hall announces. */
export const Listing = v.variant('kind', [
  PlayerListing,
  v.object({
    kind: v.literal('hall'),
    id: Id,
    name: Name,
    users: whole(0),
    rooms: whole(0),
    roomsInUse: whole(0),
    /** A phone can pick its player's name there, and need not ask for one. */
    hasMembers: v.optional(v.literal(true)),
  }),
]);
export type Listing = v.InferOutput<typeof Listing>;

export type Neighbour = Discovered<Listing>;
