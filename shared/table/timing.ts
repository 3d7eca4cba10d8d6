import type { BySeat } from '../games/seat';
import type { TableEvent } from './event';
import { MODE_RULES } from './header';
import { mayOfferAt, unanswered } from './offers';
import { revealEvent } from './secrets';
import { clocksAt, clockWitness, isAway, isDeserted, isOver, owingSeats, runningClock, type Table } from './table';

/* What the referee records without being asked, and how it dates events. All times are table time. */

/** While a clock runs the time is saved this often, which is the most that a crash of the referee gives back. */
const TICK_MS = 5000;
const MAX_CREDIT_MS = 1000;
/** The share of the starting time that one player can be credited in a game. */
const CREDIT_SHARE = 0.25;

/** A machine that is in touch, and has not sent the reply that it owes after this long, counts as away. */
const REPLY_MS = 10_000;

/** How a player stands with the referee. */
export interface Contact {
  /** When they were last known to be there. */
  heardAt: number;
  lost: boolean;
}

/** When the running clock is next to be saved, or runs out. */
export function clockDue(table: Table): number {
  const seat = runningClock(table);
  return seat === null || !table.clocks ? Infinity : table.at + Math.min(TICK_MS, table.clocks[seat]);
}

/** When a machine that is here will have stalled. */
export const replyDue = (table: Table): number =>
  owingSeats(table).some((seat) => !isAway(table, seat)) ? table.turnBeganAt + REPLY_MS : Infinity;

/** Absence is dated from the last contact, so that it costs no time on the clock. */
function presenceEvent(table: Table, at: number, contacts: BySeat<Contact>): TableEvent | null {
  const stalling = at >= table.turnBeganAt + REPLY_MS ? owingSeats(table) : [];
  for (const [seat, { heardAt, lost: isLost }] of contacts.entries()) {
    const lost = isLost || stalling.includes(seat);
    if (lost && !isAway(table, seat)) return { kind: 'away', seat, at: Math.max(table.at, heardAt) };
    if (!lost && isAway(table, seat)) return { kind: 'back', seat, at };
  }
  return null;
}

/** In a local game nobody is asked: everything is agreed, except that the computer declines a draw. */
function offerEvent(table: Table, at: number): TableEvent | null {
  const { offer, header } = table;
  if (!offer) return null;
  const { local, oneScreen } = MODE_RULES[header.mode];
  if (!local) return at >= offer.lapsesAt ? { kind: 'lapse', seat: offer.from, at } : null;
  const kind = offer.kind === 'draw' && !oneScreen ? 'decline' : 'accept';
  return { kind, offer: offer.kind, seat: unanswered(table, offer)[0], at };
}

/** Waits until the clock's witness has answered. If they turn out to be absent, that can then still be backdated. */
function clockEvent(table: Table, at: number, contacts: BySeat<Contact>): TableEvent | null {
  const seat = runningClock(table);
  const witness = clockWitness(table);
  if (seat === null || witness === null || contacts[witness].heardAt < clockDue(table)) return null;
  if (clocksAt(table, at)?.[seat] !== 0) return { kind: 'tick', seat: null, at };
  const { timeout } = table.game;
  return timeout ? { kind: 'move', text: timeout, seat, at } : { kind: 'flag', seat, at };
}

/** The next event that is due without anyone asking. */
export function dueEvent(table: Table, at: number, contacts: BySeat<Contact>): TableEvent | null {
  const reveal = isOver(table) && !table.audit && revealEvent(table);
  if (reveal) return { ...reveal, seat: null, at };
  if (isDeserted(table) || table.superseded) return null;
  return presenceEvent(table, at, contacts) ?? offerEvent(table, at) ?? clockEvent(table, at, contacts);
}

const BACKDATED: TableEvent['kind'][] = ['talk', 'offer', 'decline', 'withdraw', 'lapse'];

/**
 * Dates chat and offers no later than the last contact with the running clock's witness. Otherwise a silence that
 * turns out to be an absence would be charged to that clock up to this event.
 */
export function backdate(table: Table, event: TableEvent, contacts: BySeat<Contact>): TableEvent {
  const witness = clockWitness(table);
  if (witness === null || !BACKDATED.includes(event.kind)) return event;
  const allowedAt = event.kind === 'offer' && event.seat !== null ? mayOfferAt(table, event.seat, event.offer) : 0;
  const latest = Math.max(table.at, allowedAt, contacts[witness].heardAt);
  return { ...event, at: Math.min(event.at, latest) };
}

/**
 * The time to give back for a move that crossed the network. A player can fake a slow link, so it is capped for each
 * move and, less the `creditedMs` so far, for the game.
 */
export function delayCredit(table: Table, at: number, roundTripMs: number, creditedMs: number): number {
  const control = table.game.timeControl(table.header.settings);
  if (!control) return 0;
  const leftMs = control.perTurn ? Infinity : control.ms * CREDIT_SHARE - creditedMs;
  return Math.floor(Math.max(0, Math.min(roundTripMs, MAX_CREDIT_MS, leftMs, at - table.at)));
}
