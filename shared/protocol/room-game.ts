import * as v from 'valibot';
import { whole, words } from '../base/schema';
import { BOTH_LOSE } from '../games/game';
import { GAMES } from '../games/registry';
import { bySeat, Seat } from '../games/seat';
import { isOver, runClock, runningClock, type Table, turnOf } from '../table/table';

/** A game as the lobby shows it. */
export const RoomGame = v.object({
  first: Seat,
  moves: whole(0),
  over: v.boolean(),
  sketch: words(1000),
  /** The side that each holds now: a key of the game's `sides`. */
  sides: bySeat(words(20)),
  turn: v.optional(Seat),
  /** Empty for a draw, and left out while there is no result. */
  winners: v.optional(v.array(Seat)),
  /** Nobody has won, and it is no draw. */
  bothLose: v.optional(v.literal(true)),
  /** Milliseconds left. */
  clocks: v.optional(bySeat(v.number())),
  /** Whose clock runs, and the hall's time that `clocks` are as of. */
  running: v.optional(Seat),
  at: v.optional(v.number()),
});
export type RoomGame = v.InferOutput<typeof RoomGame>;

/** The same, with its clocks standing still from the hall's time `at` on. */
export function gameStoppedAt(game: RoomGame | null, at: number): RoomGame | null {
  const then = gameAt(game, at);
  return then && { ...then, running: undefined };
}

/** The same, with its clocks as of the hall's time `now`. */
export function gameAt(game: RoomGame | null, now: number): RoomGame | null {
  if (!game?.clocks || game.running === undefined || game.at === undefined) return game;
  return { ...game, clocks: runClock(game.clocks, game.running, Math.max(0, now - game.at)) ?? undefined, at: now };
}

/** Made from a spectator's table, like everything else that leaves one. `origin` is the hall's time at table time 0. */
export function describeGame(table: Table, origin = 0): RoomGame {
  const { header, game, state, outcome, clocks } = table;
  const running = runningClock(table);
  return {
    first: header.first,
    moves: game.moves(state).length,
    over: isOver(table),
    sketch: GAMES[header.settings.game].textView.sketch(state),
    sides: table.seats.map((seat) => game.sideOf(state, seat)),
    turn: turnOf(table) ?? undefined,
    winners: outcome?.winners,
    ...(outcome?.reason === BOTH_LOSE.reason && { bothLose: true }),
    clocks: clocks ?? undefined,
    ...(running !== null && { running, at: Math.round(origin + table.at) }),
  };
}
