import * as v from 'valibot';
import { hex, Id, whole } from '../base/schema';
import { Bot } from '../games/bot';
import { SEATS } from '../games/seat';
import { Address } from '../link/address';
import { applyEvent } from '../table/apply';
import type { Table } from '../table/table';

/** What a guest may do while the host is out of reach. The host is told when they next meet. */
export const Ending = v.picklist(['leave', 'claim']);
export type Ending = v.InferOutput<typeof Ending>;

/** A player's private marks on a game, such as guesses at hidden pieces. */
export const Notes = v.pipe(
  v.record(v.pipe(v.string(), v.maxLength(16)), v.pipe(v.string(), v.maxLength(16))),
  v.maxEntries(64),
);

/** What one machine keeps about a game for itself. None of it is ever an event. */
export const LocalState = v.object({
  /** null in the hall's own record. */
  seat: v.nullable(v.picklist(SEATS)),
  /** `open` at start-up means that the app died with this game on the screen. */
  status: v.picklist(['open', 'adjourned', 'closed']),
  /** The command-line flags that started it, which resume it. */
  origin: v.optional(v.string()),
  secret: v.optional(hex(16)),
  /** Where the opponent or the hall was last heard. */
  address: v.optional(Address),
  hall: v.optional(Id),
  ended: v.optional(Ending),
  /** We adjourned, and have not met the other player since. They may have adjourned too, so there is nothing to claim. */
  unmet: v.optional(v.literal(true)),
  /** In the host's record: whether the guest lets others watch. */
  watchable: v.optional(v.boolean()),
  bot: v.optional(Bot),
  notes: v.optional(Notes),
  /** The chat is cleared up to this order. */
  cleared: v.optional(whole(0)),
  /** In the hall's record: the room, and who may take each seat. */
  room: v.optional(v.object({ number: whole(1), keys: v.tuple([v.string(), v.string()]) })),
});
export type LocalState = v.InferOutput<typeof LocalState>;

/** The table as this player has it: with the ending that the referee may not have heard of yet. */
export function withOwnEnding(table: Table, own: LocalState | undefined): Table {
  if (!own?.ended || own.seat === null || table.left[own.seat]) return table;
  const ended = applyEvent(table, { kind: own.ended, seat: own.seat, at: table.at });
  return ended.ok ? ended.value : table;
}
