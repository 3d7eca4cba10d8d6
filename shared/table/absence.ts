import { type Seat, withSeat } from '../games/seat';
import { MODE_RULES } from './header';
import { isAway, isOver, needs, othersIn, type Table, turnOf } from './table';

/* Who is away from a table, and when the others may claim against them. */

export const CLAIM_SECONDS = 60;
export const CLAIM_AFTER_MS = CLAIM_SECONDS * 1000;
/** Players who are lost within this time of each other were cut off together. */
const TOGETHER_MS = 5000;

/** A player is excused if they go after waiting for all the others. */
export function markAway(before: Table, seat: Seat, adjourned: boolean): Table {
  const table = adjourned ? { ...before, adjourned: withSeat(before.adjourned, seat, true) } : before;
  if (isAway(table, seat)) return table;
  const wentFirst = (since: number | null): boolean => since !== null && (adjourned || table.at - since > TOGETHER_MS);
  const wasWaiting = othersIn(table, seat).every((other) => wentFirst(table.away[other]));
  return { ...table, away: withSeat(table.away, seat, table.at), excused: withSeat(table.excused, seat, wasWaiting) };
}

/**
 * The first player back restarts the others' absence timers, and so cannot claim at once. Whoever was excused stays so
 * until two players are here together.
 */
export function markBack(table: Table, seat: Seat): Table {
  const others = othersIn(table, seat);
  const missing = others.filter((other) => isAway(table, other));
  const restarted = missing.length === others.length ? missing : [];
  const away = table.away.map((since, each) => (restarted.includes(each) ? table.at : since));
  return {
    ...table,
    away: withSeat(away, seat, null),
    adjourned: withSeat(table.adjourned, seat, false),
    excused: table.excused.map((isExcused) => isExcused && restarted.length > 0),
    claimants: [],
  };
}

/** Whom `seat` would claim against: its only opponent, or among several, the absent one that the table waits for. */
export function claimTarget(table: Table, seat: Seat): Seat | null {
  const others = othersIn(table, seat);
  return others.find((other) => others.length === 1 || (isAway(table, other) && needs(table, other))) ?? null;
}

/** Whether the target's absence, once long enough, would allow a claim. In a tournament, a clock decides instead. */
export function mayEverClaim(table: Table, seat: Seat): boolean {
  const { local, competitive } = MODE_RULES[table.header.mode];
  const clockDecides = competitive && table.clocks !== null && turnOf(table) !== null;
  const target = claimTarget(table, seat);
  return !isOver(table) && !local && !clockDecides && target !== null && !table.excused[target];
}

/** The table time from which `seat` may claim, or Infinity if the target is here, excused or not to move. */
export function claimableAt(table: Table, seat: Seat): number {
  const target = claimTarget(table, seat);
  if (target === null || !needs(table, target) || !mayEverClaim(table, seat)) return Infinity;
  return Math.max(table.away[target] ?? Infinity, table.turnBeganAt) + CLAIM_AFTER_MS;
}
