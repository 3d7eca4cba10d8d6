import { ok, type Result, refuse } from '../base/result';
import { characters, plain } from '../base/text';
import { type BySeat, opposite, SEATS, type Viewer } from '../games/seat';
import type { Request } from '../protocol/table';
import { mayMove, SPECTATOR } from './apply';
import { type EventBody, MAX_CHAT, type TableEvent } from './event';
import { GAME_OVER, mayOfferAt } from './offers';
import { revelation } from './secrets';
import { clocksAt, isDeserted, isOver, runningClock, type Table } from './table';

/* What the referee decides, as plain functions of the table and the table time. */

export const CLAIM_AFTER_MS = 60_000;
/** While a clock runs the time is saved this often, which is the most that a crash of the referee gives back. */
const TICK_MS = 5000;

export const TOO_SOON_TO_CLAIM = refuse(
  'no-claim',
  'A game can be claimed once the other player has been gone for 60 s.',
  '对方离线满 60 秒后才能判胜。',
);

export function checkChat(typed: string): Result<string> {
  const line = plain(typed).trim();
  if (!line) return refuse('empty-chat', 'There is nothing to send.', '消息是空的。');
  if (characters(line) <= MAX_CHAT) return ok(line);
  return refuse('long-chat', `A chat line holds at most ${MAX_CHAT} characters.`, `每条消息最多 ${MAX_CHAT} 个字。`);
}

/** Turns a request into the deed to record. The reducer still has the last word on that. */
export function rule(
  table: Table,
  at: number,
  seat: Viewer,
  name: string,
  { act, revision }: Request,
): Result<EventBody> {
  if (act.kind === 'talk') {
    const line = checkChat(act.text);
    return line.ok ? ok({ kind: 'talk', text: line.value, name }) : line;
  }
  if (seat === null) return SPECTATOR;
  if ((act.kind === 'move' || 'offer' in act) && revision !== table.revision) {
    return refuse('stale', 'The position changed just before that arrived.', '局面刚刚已经变化。');
  }
  if (act.kind === 'move') {
    const allowed = mayMove(table, seat);
    const step = allowed.ok ? table.game.judge(table.state, seat, act.text) : allowed;
    return step.ok ? ok({ kind: 'move', text: step.value }) : step;
  }
  if (act.kind === 'claim' && isOver(table)) return GAME_OVER;
  if (act.kind === 'claim' && at - (table.away[opposite(seat)] ?? at) < CLAIM_AFTER_MS) return TOO_SOON_TO_CLAIM;
  const { offer } = table;
  const crosses = act.kind === 'offer' && act.offer !== 'undo' && offer?.kind === act.offer && offer.from !== seat;
  return ok(crosses ? { kind: 'accept', offer: act.offer } : act);
}

/** How a player stands with the referee, in table time. */
export interface Contact {
  /** When they were last known to be there. */
  heardAt: number;
  lost: boolean;
}

/**
 * The next event that is due without anyone asking. Absence is dated from the last contact, so that it costs no time
 * on the clock. For that reason a clock's own events wait until its player has been heard from.
 */
export function dueEvent(table: Table, at: number, contacts: BySeat<Contact>): TableEvent | null {
  const reveal = isOver(table) && !table.audit && revelation(table);
  if (reveal) return { ...reveal, seat: null, at };
  if (isDeserted(table) || table.superseded) return null;
  for (const seat of SEATS) {
    const { heardAt, lost } = contacts[seat];
    if (lost && table.away[seat] === null) return { kind: 'away', seat, at: Math.max(table.at, heardAt) };
    if (!lost && table.away[seat] !== null) return { kind: 'back', seat, at };
  }
  if (table.offer && at >= table.offer.lapsesAt) return { kind: 'lapse', seat: table.offer.from, at };
  const seat = runningClock(table);
  if (seat === null || contacts[seat].heardAt < clockDue(table)) return null;
  if (clocksAt(table, at)?.[seat] !== 0) return { kind: 'tick', seat: null, at };
  const { timeout } = table.game;
  return timeout ? { kind: 'move', text: timeout, seat, at } : { kind: 'flag', seat, at };
}

const ASIDES: TableEvent['kind'][] = ['talk', 'offer', 'decline', 'withdraw', 'lapse'];

/**
 * What others say while a clock runs is dated no later than the last contact with its player. An absence cannot be
 * dated before an event, so they would otherwise pay for that much of a silence.
 */
export function backdate(table: Table, event: TableEvent, contacts: BySeat<Contact>): TableEvent {
  const running = runningClock(table);
  if (running === null || !ASIDES.includes(event.kind)) return event;
  const allowedAt = event.kind === 'offer' && event.seat !== null ? mayOfferAt(table, event.seat, event.offer) : 0;
  return { ...event, at: Math.min(event.at, Math.max(table.at, allowedAt, contacts[running].heardAt)) };
}

/** The table time at which the running clock is next to be saved, or runs out. */
export function clockDue(table: Table): number {
  const seat = runningClock(table);
  return seat === null || !table.clocks ? Infinity : table.at + Math.min(TICK_MS, table.clocks[seat]);
}

/** Only a machine that slept can have missed a whole tick, and nobody can have been thinking at it meanwhile. */
export const hasSlept = (table: Table, at: number): boolean =>
  runningClock(table) !== null && at - table.at > 2 * TICK_MS;
