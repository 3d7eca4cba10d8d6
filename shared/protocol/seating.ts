import * as v from 'valibot';
import { Name, whole } from '../base';
import { LEVELS } from '../games/bot';
import { ProposedSettings, seatsOf } from '../games/registry';
import { bySeat, Seat } from '../games/seat';

/* Filling the seats of a game for more than two, at an open table or in a hall's room. Seat 0 will open the game. */

/** `level` marks the computer, and `phone` a player in a browser. */
export const SeatPost = v.nullable(
  v.object({
    name: Name,
    ready: v.boolean(),
    here: v.boolean(),
    level: v.optional(whole(1, LEVELS)),
    phone: v.optional(v.literal(true)),
  }),
);
export type SeatPost = v.InferOutput<typeof SeatPost>;

/** `Seating`: the seats as one of their players is told them. The game begins once all are taken and ready. */
export const Seating = v.pipe(
  v.object({
    settings: ProposedSettings,
    seats: bySeat(SeatPost),
    /** This player's own. */
    seat: Seat,
    /** Of whoever opened the table. They may seat the computer, change the settings, and swap with anyone. */
    owner: Seat,
    /** Whether the owner may also send people away, which in a hall only its organiser may. */
    ownerRemoves: v.boolean(),
  }),
  v.check(
    ({ settings, seats, seat, owner }) =>
      seats.length === seatsOf(settings).length && Math.max(seat, owner) < seats.length,
  ),
);
export type Seating = v.InferOutput<typeof Seating>;

/** `Seat`: what a seated player may ask for before the game. */
export const SeatAction = v.variant('kind', [
  /** Moves to a free seat, or swaps with the computer. The owner may swap with anyone. */
  v.object({ kind: v.literal('sit'), seat: Seat }),
  v.object({ kind: v.literal('ready'), ready: v.boolean() }),
  /** Gives a free seat to the computer, or changes its level. */
  v.object({ kind: v.literal('computer'), seat: Seat, level: whole(1, LEVELS) }),
  v.object({ kind: v.literal('remove'), seat: Seat }),
  v.object({ kind: v.literal('settings'), settings: ProposedSettings }),
]);
export type SeatAction = v.InferOutput<typeof SeatAction>;
