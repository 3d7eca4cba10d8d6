import { ok, type Result, refuse } from '../base/result';
import { BOTH_LOSE, type Outcome } from '../games/game';
import { opposite, type Seat, type Viewer, withSeat } from '../games/seat';
import { markAway, markBack } from './absence';
import { pressClock } from './clock';
import { isVerdict, type TableEvent, type VerdictKind } from './event';
import { type Header, MODE_RULES } from './header';
import { endOffer, GAME_OVER, makeOffer } from './offers';
import { audit, eventFor } from './secrets';
import { awaits, clocksAt, hasBegun, isDeserted, isOver, orderOf, startTable, type Table, turnOf } from './table';

export const KEPT_CHAT = 200;
const SHOWN_IN_CHAT: TableEvent['kind'][] = ['talk', 'accept', 'decline', 'withdraw', 'lapse', 'adjourn', 'leave'];

export const SPECTATOR = refuse('spectator', 'Spectators can only watch and chat.', '观众只能观战和聊天。');
export const DESERTED = refuse('deserted', 'The other player has left.', '对方已经离开。');
const NO_ORGANISER = refuse('no-organiser', 'Only a tournament’s game can be awarded.', '只有比赛对局才能裁定。');

const end = (table: Table, outcome: Outcome): Table => ({ ...table, outcome, offer: null });

export function mayMove(table: Table, seat: Seat): Result<null> {
  if (isOver(table)) return GAME_OVER;
  return awaits(table, seat) ? ok(null) : refuse('not-your-turn', 'It is not your turn.', '还没轮到你。');
}

/** Leaving loses the game once both have moved, where someone else is kept waiting, and at once in a tournament. */
export function leavingLoses(table: Table): boolean {
  const { local, classic, competitive } = MODE_RULES[table.header.mode];
  return !isOver(table) && !local && !classic && (competitive || hasBegun(table));
}

function move(table: Table, seat: Seat, text: string): Result<Table> {
  const allowed = mayMove(table, seat);
  if (!allowed.ok) return allowed;
  const { game, header } = table;
  const step = { seat, text };
  const next = game.apply(table.state, step);
  if (!next.ok) return next;
  const state = next.value;
  const inTurn = turnOf(table) !== null;
  const handsOver = inTurn && game.turn(state) !== seat;
  const clocks = handsOver ? pressClock(table.clocks, seat, game.timeControl(header.settings)) : table.clocks;
  return ok({
    ...table,
    state,
    clocks,
    plies: [...table.plies, { step, state, clocks }],
    // Both set up at once, so one's set-up must not make the other's stale.
    revision: table.revision + (inTurn ? 1 : 0),
    turnBeganAt: game.turn(state) === game.turn(table.state) ? table.turnBeganAt : table.at,
    offer: null,
    outcome: game.outcome(state),
  });
}

/** When each has claimed the other's absence, the two claims make a draw. */
function claim(table: Table, seat: Seat): Result<Table> {
  const opposed = table.outcome?.reason === 'claim' && table.outcome.winner !== seat;
  if (opposed) return ok(end(table, { winner: null, reason: 'claims' }));
  return isOver(table) ? GAME_OVER : ok(end(table, { winner: seat, reason: 'claim' }));
}

function decide(table: Table, verdict: VerdictKind, winner: Viewer): Result<Table> {
  if (!MODE_RULES[table.header.mode].competitive) return NO_ORGANISER;
  if (verdict === 'annul') return ok({ ...table, outcome: null, offer: null, left: [true, true] });
  return ok(end(table, verdict === 'award' ? { winner, reason: 'award' } : BOTH_LOSE));
}

function applyBySeat(table: Table, event: TableEvent, seat: Seat): Result<Table> {
  const loss = (reason: string): Table => end(table, { winner: opposite(seat), reason });
  switch (event.kind) {
    case 'move':
      return move(table, seat, event.text);
    case 'offer':
      return isDeserted(table) ? DESERTED : makeOffer(table, seat, event.offer, event.terms);
    case 'accept':
    case 'decline':
    case 'withdraw':
      return endOffer(table, seat, event.offer, event.kind);
    case 'resign':
      if (MODE_RULES[table.header.mode].classic)
        return refuse('classic', 'The classic program has no resigning.', '经典程序不支持认输。');
      return isOver(table) ? GAME_OVER : ok(loss('resign'));
    case 'flag':
      if (turnOf(table) === seat && table.clocks?.[seat] === 0) return ok(loss('time'));
      return refuse('time-left', 'That clock has not run out.', '该方并未超时。');
    case 'claim':
      return claim(table, seat);
    case 'leave':
      return ok({
        ...(leavingLoses(table) ? loss('left') : table),
        offer: null,
        left: withSeat(table.left, seat, true),
      });
    case 'adjourn':
    case 'away':
      return ok(markAway(table, seat, event.kind === 'adjourn'));
    case 'back':
      return ok(markBack(table, seat));
    default:
      return ok(table);
  }
}

function applyNow(table: Table, event: TableEvent): Result<Table> {
  if (event.kind === 'talk' || event.kind === 'tick') return ok(table);
  if (event.kind === 'lapse') return ok({ ...table, offer: null });
  if (event.kind === 'reveal') return ok(isOver(table) ? audit(table, event.steps) : table);
  if (isVerdict(event)) return decide(table, event.kind, event.seat);
  if (event.seat !== null) return applyBySeat(table, event, event.seat);
  // A `leave` with no seat ends the game without a result.
  return event.kind === 'leave' ? ok({ ...table, offer: null, left: [true, true] }) : SPECTATOR;
}

/** The table's one reducer. The referee and every replica run it on the same events, and so agree. */
export function applyEvent(table: Table, event: TableEvent): Result<Table> {
  const at = Math.max(table.at, event.at);
  const order = orderOf(table.header, table.eventCount + 1);
  const isShown = SHOWN_IN_CHAT.includes(event.kind);
  const chat = isShown ? [...table.chat.slice(1 - KEPT_CHAT), { ...event, order }] : table.chat;
  const advanced = { ...table, at, clocks: clocksAt(table, at), eventCount: table.eventCount + 1, chat };
  return applyNow(advanced, event);
}

/** Applies the events up to the first illegal one. `eventCount` tells how many that was. */
export function replay(header: Header, events: readonly TableEvent[]): Table {
  let table = startTable(header);
  for (const event of events) {
    const next = applyEvent(table, event);
    if (!next.ok) break;
    table = next.value;
  }
  return table;
}

/** A referee's events as `viewer` heard them. */
export function eventsFor(viewer: Viewer, header: Header, events: readonly TableEvent[]): TableEvent[] {
  let table = startTable(header);
  return events.map((event) => {
    const next = applyEvent(table, event);
    if (next.ok) table = next.value;
    return eventFor(viewer, event, table);
  });
}
