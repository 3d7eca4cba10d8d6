import { opposite, type Seat, withSeat } from '../games/seat';
import { MODE_RULES } from './header';
import { awaits, isOver, type Table, turnOf } from './table';

/* Who is away from a table, and when the other player may claim the game for it. */

export const CLAIM_AFTER_MS = 60_000;
/** Two players who are lost within this time of each other were cut off together. */
const TOGETHER_MS = 5000;

export function markAway(before: Table, seat: Seat, adjourned: boolean): Table {
  const table = adjourned ? { ...before, adjourned: withSeat(before.adjourned, seat, true) } : before;
  if (table.away[seat] !== null) return table;
  const otherSince = table.away[opposite(seat)];
  const wasWaiting = otherSince !== null && (adjourned || table.at - otherSince > TOGETHER_MS);
  return { ...table, away: withSeat(table.away, seat, table.at), excused: withSeat(table.excused, seat, wasWaiting) };
}

/**
 * Restarts the other's absence timer, so that the first player back cannot claim at once. Whoever was excused stays so
 * until both are here.
 */
export function markBack(before: Table, seat: Seat): Table {
  const table = { ...before, adjourned: withSeat(before.adjourned, seat, false) };
  const other = opposite(seat);
  if (table.away[other] === null) return { ...table, away: [null, null], excused: [false, false] };
  return { ...table, away: withSeat(withSeat(table.away, other, table.at), seat, null) };
}

/** Whether the opponent's absence, once long enough, would win the game for `seat`. In a tournament, a clock decides. */
export function mayEverClaim(table: Table, seat: Seat): boolean {
  const { local, competitive } = MODE_RULES[table.header.mode];
  const clockDecides = competitive && table.clocks !== null && turnOf(table) !== null;
  return !isOver(table) && !local && !clockDecides && !table.excused[opposite(seat)];
}

/** The table time since which the game has waited for an absent player's move, or null if it does not wait for one. */
function missedSince(table: Table, seat: Seat): number | null {
  const since = table.away[seat];
  return since !== null && awaits(table, seat) ? Math.max(since, table.turnBeganAt) : null;
}

/** The table time from which `seat` may claim the game, or null if the opponent is here, excused or not to move. */
export function claimableAt(table: Table, seat: Seat): number | null {
  const since = missedSince(table, opposite(seat));
  return since !== null && mayEverClaim(table, seat) ? since + CLAIM_AFTER_MS : null;
}
