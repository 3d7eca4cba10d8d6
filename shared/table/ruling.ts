import { ok, type Result, refuse } from '../base/result';
import { characters, plain } from '../base/text';
import type { Request } from '../wire/deed';
import { mayMove, SPECTATOR } from './apply';
import { type Deed, MAX_CHAT, type TableEvent } from './event';
import { type BySeat, opposite, SEATS, type Viewer } from './seat';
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
export function rule(table: Table, at: number, seat: Viewer, name: string, { act, revision }: Request): Result<Deed> {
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
  if (act.kind === 'claim' && at - (table.away[opposite(seat)] ?? at) < CLAIM_AFTER_MS) return TOO_SOON_TO_CLAIM;
  const { offer } = table;
  const crosses = act.kind === 'offer' && act.offer !== 'undo' && offer?.kind === act.offer && offer.from !== seat;
  return ok(crosses ? { kind: 'accept', offer: act.offer } : act);
}

/**
 * The next event that is due without anyone asking. `lostAt` is when each player was last in touch, if they no longer
 * are: absence is dated from then, so that it costs them no time on the clock.
 */
export function dueEvent(table: Table, at: number, lostAt: BySeat<number | null>): TableEvent | null {
  const reveal = isOver(table) && !table.audit && revelation(table);
  if (reveal) return { ...reveal, seat: null, at };
  if (isDeserted(table) || table.superseded) return null;
  for (const seat of SEATS) {
    const lost = lostAt[seat];
    if (lost !== null && table.away[seat] === null) return { kind: 'away', seat, at: Math.max(table.at, lost) };
    if (lost === null && table.away[seat] !== null) return { kind: 'back', seat, at };
  }
  if (table.offer && at >= table.offer.lapsesAt) return { kind: 'lapse', seat: table.offer.from, at };
  const seat = runningClock(table);
  if (seat === null) return null;
  const { timeout } = table.game;
  if (clocksAt(table, at)?.[seat] === 0)
    return timeout ? { kind: 'move', text: timeout, seat, at } : { kind: 'flag', seat, at };
  return at - table.at >= TICK_MS ? { kind: 'tick', seat: null, at } : null;
}

/** The table time at which `dueEvent` next has something to say. */
export function nextDue(table: Table): number {
  const seat = runningClock(table);
  const clock = seat === null || !table.clocks ? Infinity : table.at + Math.min(TICK_MS, table.clocks[seat]);
  return Math.min(clock, table.offer?.lapsesAt ?? Infinity);
}
