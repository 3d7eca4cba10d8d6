import type { BySeat, Viewer } from '../../games/seat';
import { MODE_RULES } from '../../table/header';
import { awaits, isAway, isGone, isOver, type Table } from '../../table/table';

/** How long a vanished player's seat is kept: in a game, and after it. */
export const HOLD_MS = 10 * 60_000;
const HOLD_AFTER_GAME_MS = 30_000;

/** How much of the time that each seat is kept for has been used. */
export type HeldMs = BySeat<number>;

/**
 * A game in progress ages only while the hall is `inUse`, so it outlasts a hall that is empty or cut off. It does not
 * age while the player who is here is the one to move.
 */
export function ageSeats(held: HeldMs, table: Table, elapsedMs: number, inUse: boolean): HeldMs {
  const absent = table.seats.filter((seat) => isAway(table, seat) && !isGone(table, seat));
  const present = table.seats.filter((seat) => !isAway(table, seat));
  // Restart the timers, so that the first player back does not win at once.
  const isFirstBack = present.length > 0 && present.every((seat) => held[seat] > 0);
  const waitsForSomeoneHere = present.length > 0 && !absent.some((seat) => awaits(table, seat));
  const aged = isOver(table) || (inUse && !waitsForSomeoneHere) ? elapsedMs : 0;
  return held.map((ms, seat) => (absent.includes(seat) ? (isFirstBack ? 0 : ms) + aged : 0));
}

/**
 * Who is recorded as leaving once a seat's time is up. If all are away, or that player is excused, the seat is null and
 * the game ends with no result. A tournament's game then waits for its organiser instead.
 */
export function overdueLeaver(held: HeldMs, table: Table): { seat: Viewer } | null {
  const limit = isOver(table) ? HOLD_AFTER_GAME_MS : HOLD_MS;
  const overdue = table.seats.find((seat) => held[seat] >= limit);
  if (overdue === undefined) return null;
  if (table.away.includes(null) && !table.excused[overdue]) return { seat: overdue };
  return MODE_RULES[table.header.mode].competitive && !isOver(table) ? null : { seat: null };
}
