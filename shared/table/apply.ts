import { DONE, ok, type Result, refuse } from '../base';
import type { FairMessage } from '../games/fair-play';
import { BOTH_LOSE, type Outcome } from '../games/game';
import { teamsOf } from '../games/registry';
import { type Seat, type Viewer, withSeat } from '../games/seat';
import { claimTarget, markAway, markBack } from './absence';
import { isVerdict, type TableEvent, type VerdictKind } from './event';
import { type Header, MODE_RULES } from './header';
import { endOffer, GAME_OVER, makeOffer, OUT, offerAfterMove } from './offers';
import { audit, eventFor } from './secrets';
import type { Table } from './table';
import {
  awaits,
  clocksAt,
  hasBegun,
  isAway,
  isDisclosure,
  isOut,
  isOver,
  orderOf,
  othersIn,
  owingSeats,
  pressClock,
  startTable,
  turnOf,
} from './table';

export const KEPT_CHAT = 200;
const SHOWN_IN_CHAT: TableEvent['kind'][] = ['talk', 'accept', 'decline', 'withdraw', 'lapse', 'adjourn', 'leave'];

export const SPECTATOR = refuse('spectator', 'Spectators can only watch and chat.', '观众只能观战和聊天。');
export const MOVE_PENDING = refuse('pending', 'The last move is still on its way.', '上一步还在发送中。');
const NO_REPLY = refuse('no-reply', 'The game does not wait for a reply.', '对局并没有在等待回复。');
const NO_CLAIM = refuse('no-claim', 'The game is not waiting for anyone who is away.', '对局没有在等待离线的玩家。');
const NO_ORGANISER = refuse('no-organiser', 'Only a tournament’s game can be awarded.', '只有比赛对局才能裁定。');

const end = (table: Table, outcome: Outcome): Table => ({ ...table, outcome, offer: null });

const abandon = (table: Table): Table => ({ ...table, offer: null, abandoned: true });

export function mayMove(table: Table, seat: Seat): Result<null> {
  if (isOver(table)) return GAME_OVER;
  return awaits(table, seat) ? DONE : refuse('not-your-turn', 'It is not your turn.', '还没轮到你。');
}

/** Leaving loses a network game once everyone has moved, and a tournament's game from the start. */
export function leavingLoses(table: Table): boolean {
  const { local, classic, competitive } = MODE_RULES[table.header.mode];
  return !isOver(table) && !local && !classic && (competitive || hasBegun(table));
}

function applyStep(table: Table, seat: Seat, text: string): Result<Table> {
  const { game, header } = table;
  const step = { seat, text };
  const next = game.apply(table.state, step);
  if (!next.ok) return next;
  const state = next.value;
  const outcome = game.outcome(state);
  const putsOut = table.seats.some((each) => isOut({ ...table, state }, each) !== isOut(table, each));
  const inTurn = turnOf(table) !== null;
  const handsOver = turnOf(table) === seat && game.turn(state) !== seat;
  const clocks = handsOver ? pressClock(table.clocks, seat, game.timeControl(header.settings)) : table.clocks;
  return ok({
    ...table,
    state,
    clocks,
    plies: [...table.plies, { step, state, clocks }],
    // Everyone sets up at once, so one set-up must not make another stale.
    revision: table.revision + (inTurn ? 1 : 0),
    turnBeganAt: game.turn(state) === game.turn(table.state) ? table.turnBeganAt : table.at,
    offer: outcome || putsOut ? null : offerAfterMove(table, seat),
    claimants: [],
    outcome,
  });
}

/** Applies the step that the players' messages have come to, if they have. */
function settle(table: Table, ledger: unknown): Result<Table> {
  const { fair, state } = table;
  if (!fair) return ok(table);
  const settled = isOver(table) ? null : fair.protocol.settle({ state, ledger });
  if (!settled) return ok({ ...table, fair: { ...fair, ledger } });
  return applyStep({ ...table, fair: { ...fair, ledger: settled.ledger } }, settled.step.seat, settled.step.text);
}

function applyMessage(table: Table, seat: Seat, kind: FairMessage['kind'], text: string): Result<Table> {
  const { fair, state } = table;
  if (!fair) return kind === 'move' ? applyStep(table, seat, text) : NO_REPLY;
  if (kind === 'move' && owingSeats(table).length > 0) return MOVE_PENDING;
  if (isOver(table) && !isDisclosure(table, text)) return GAME_OVER;
  const message = { kind, seat, text, state, ledger: fair.ledger };
  const ledger = fair.protocol.receive(message);
  if (!ledger.ok) return ledger;
  const offer = kind === 'move' ? offerAfterMove(table, seat) : table.offer;
  const after = settle({ ...table, offer, fair: { ...fair, messages: [...fair.messages, message] } }, ledger.value);
  const isReplyDue = after.ok && owingSeats(after.value).length > 0;
  return isReplyDue ? ok({ ...after.value, turnBeganAt: table.at, claimants: [] }) : after;
}

/** Puts a seat out. The game ends if only one team then has a seat in play, and otherwise goes on without it. */
function putOut(table: Table, seat: Seat, reason: string): Result<Table> {
  if (isOver(table)) return GAME_OVER;
  const { dropOut } = table.game;
  const remaining = othersIn(table, seat);
  const teams = teamsOf(table.header.settings).filter((team) => team.some((each) => remaining.includes(each)));
  const outcome = { winners: teams.filter((team) => !team.includes(seat)).flat(), reason };
  if (!dropOut) return ok(end(table, outcome));
  // Before play has begun, it would be unfair to leave a partner alone.
  if (turnOf(table) === null) return ok(abandon(table));
  const after = applyStep(table, seat, `${dropOut.step} ${reason}`);
  if (!after.ok || teams.length === 1) return after.ok ? ok(end(after.value, outcome)) : after;
  const { fair, state } = after.value;
  return settle(after.value, fair?.protocol.interrupt?.({ state, ledger: fair.ledger }) ?? fair?.ledger);
}

/**
 * A claim needs everyone who is in and here. Someone who is out may ask for it too, but not decide it. When two players
 * have each claimed against the other, it is a draw.
 */
function claim(table: Table, seat: Seat): Result<Table> {
  const opposed = table.outcome?.reason === 'claim' && !table.outcome.winners.includes(seat);
  if (opposed) return ok(end(table, { winners: [], reason: 'claims' }));
  const target = claimTarget(table, seat);
  if (target === null) return NO_CLAIM;
  const claimants = [...table.claimants, seat];
  const voters = othersIn(table, target).filter((other) => claimants.includes(other) || !isAway(table, other));
  const isAgreed = voters.length > 0 && voters.every((voter) => claimants.includes(voter));
  return isAgreed ? putOut(table, target, 'claim') : ok({ ...table, claimants });
}

function leave(table: Table, seat: Seat): Result<Table> {
  const after = leavingLoses(table) && !isOut(table, seat) ? putOut(table, seat, 'left') : ok(table);
  return after.ok ? ok({ ...after.value, offer: null, left: withSeat(table.left, seat, true) }) : after;
}

function decide(table: Table, verdict: VerdictKind, winner: Viewer): Result<Table> {
  if (!MODE_RULES[table.header.mode].competitive) return NO_ORGANISER;
  if (verdict === 'annul') return ok({ ...abandon(table), outcome: null });
  const winners = winner === null ? [] : [winner];
  return ok(end(table, verdict === 'award' ? { winners, reason: 'award' } : BOTH_LOSE));
}

function applyBySeat(table: Table, event: TableEvent, seat: Seat): Result<Table> {
  if (event.kind === 'resign' && isOut(table, seat)) return OUT;
  switch (event.kind) {
    case 'move': {
      const allowed = mayMove(table, seat);
      return allowed.ok ? applyMessage(table, seat, event.kind, event.text) : allowed;
    }
    case 'reply':
      return applyMessage(table, seat, event.kind, event.text);
    case 'offer':
      return makeOffer(table, seat, event.offer, event.terms);
    case 'accept':
    case 'decline':
    case 'withdraw':
      return endOffer(table, seat, event);
    case 'resign':
      if (MODE_RULES[table.header.mode].classic)
        return refuse('classic', 'The classic program has no resigning.', '经典程序不支持认输。');
      return putOut(table, seat, 'resign');
    case 'flag':
      if (turnOf(table) === seat && table.clocks?.[seat] === 0) return putOut(table, seat, 'time');
      return refuse('time-left', 'That clock has not run out.', '该方并未超时。');
    case 'claim':
      return claim(table, seat);
    case 'leave':
      return leave(table, seat);
    case 'adjourn':
    case 'away':
      return ok(markAway(table, seat, event.kind === 'adjourn'));
    case 'auto':
      return isOver(table) ? GAME_OVER : ok({ ...table, automated: withSeat(table.automated, seat, true) });
    case 'back':
      return ok(markBack(table, seat));
    default:
      return ok(table);
  }
}

function applyNow(table: Table, event: TableEvent): Result<Table> {
  if (event.seat !== null && !table.seats.includes(event.seat)) return SPECTATOR;
  if (event.kind === 'talk' || event.kind === 'tick') return ok(table);
  if (event.kind === 'lapse') return ok({ ...table, offer: null });
  if (event.kind === 'reveal') return ok(isOver(table) ? audit(table, event.steps) : table);
  if (isVerdict(event)) return decide(table, event.kind, event.seat);
  if (event.seat !== null) return applyBySeat(table, event, event.seat);
  // A `leave` with no seat ends the game without a result.
  return event.kind === 'leave' ? ok(abandon(table)) : SPECTATOR;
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
