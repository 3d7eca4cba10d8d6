import { type BySeat, bySeat, SEATS, type Viewer } from '../../games/seat';
import { MODE_RULES } from '../../table/header';
import { awaits, isOver, type Table } from '../../table/table';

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
  const isAway = bySeat((seat) => table.away[seat] !== null);
  const hasReturned = SEATS.some((seat) => !isAway[seat] && held[seat] > 0);
  // Restart both timers, so that the first player back does not win at once.
  const before = hasReturned ? [0, 0] : held;
  const waitsForSomeoneHere = SEATS.every((seat) => !isAway[seat] || !awaits(table, seat)) && isAway.includes(false);
  const aged = isOver(table) || (inUse && !waitsForSomeoneHere) ? elapsedMs : 0;
  return bySeat((seat) => (isAway[seat] ? before[seat] + aged : 0));
}

/**
 * Who is deemed to have left, if a seat's time is up. It is nobody in particular, and so nobody loses, if both are away
 * or if the one who is went while waiting for the other. A tournament's game then waits for its organiser instead.
 */
export function overdueLeaver(held: HeldMs, table: Table): { seat: Viewer } | null {
  const limit = isOver(table) ? HOLD_AFTER_GAME_MS : HOLD_MS;
  const overdue = SEATS.find((seat) => held[seat] >= limit);
  if (overdue === undefined) return null;
  const bothAway = table.away.every((since) => since !== null);
  if (!bothAway && !table.excused[overdue]) return { seat: overdue };
  return MODE_RULES[table.header.mode].competitive && !isOver(table) ? null : { seat: null };
}
