import * as v from 'valibot';
import { whole, words } from '../base';
import { bySeat, Seat } from '../games/seat';
import { runClock } from '../table/table';

/** A game as the lobby shows it. */
export const RoomGame = v.object({
  first: Seat,
  moves: whole(0),
  over: v.boolean(),
  sketch: words(1000),
  /** The side that each holds now: a key of the game's `sides`. */
  sides: bySeat(words(20)),
  turn: v.optional(Seat),
  /** A seat of the winning team, or null for a draw. It is left out while there is no result. */
  winner: v.optional(v.nullable(Seat)),
  /** Both players lose. */
  bothLose: v.optional(v.literal(true)),
  /** Milliseconds left. */
  clocks: v.optional(bySeat(v.number())),
  /** Whose clock runs, and the hall's time that `clocks` are as of. */
  running: v.optional(Seat),
  at: v.optional(v.number()),
});
export type RoomGame = v.InferOutput<typeof RoomGame>;

/** Whether a post's game has a side and a clock for each of `count` seats, and names no other seat. */
export function fitsSeats(game: RoomGame | null, count: number): boolean {
  if (!game) return true;
  const { sides, clocks = sides, first, turn, winner, running } = game;
  const namesOwnSeats = [first, turn, winner, running].every((seat) => (seat ?? 0) < count);
  return sides.length === count && clocks.length === count && namesOwnSeats;
}

/** The game with its clocks advanced to the hall's time `now`. */
export function gameAt(game: RoomGame | null, now: number): RoomGame | null {
  if (!game?.clocks || game.running === undefined || game.at === undefined) return game;
  return { ...game, clocks: runClock(game.clocks, game.running, Math.max(0, now - game.at)) ?? undefined, at: now };
}
