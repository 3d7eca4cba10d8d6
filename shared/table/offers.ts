import { ok, type Result, refuse } from '../base/result';
import type { Seat } from '../games/seat';
import { startClocks } from './clock';
import { MODE_RULES, type OfferKind, type RematchTerms } from './header';
import { isOver, type Offer, type Table } from './table';

/*
 * At most one offer stands. It ends when it is answered or withdrawn, when it lapses, and with any move or ending.
 * The referee turns a draw or rematch offer that crosses the same offer into an acceptance.
 */

const LAPSE_MS = 30_000;
const FIRST_WAIT_MS = 3000;
const LONGEST_WAIT_MS = 120_000;

const NOT_OFFERED = refuse('no-offer', 'There is no such request to answer.', '现在没有需要回应的请求。');
const NO_SUCH_MESSAGE = refuse('classic', 'The classic program has no message for that.', '经典程序不支持此操作。');
const NOT_IN_TOURNAMENT = refuse('tournament', 'A tournament game has no undo or rematch.', '比赛对局不能悔棋或重下。');
const NO_UNDO = refuse('no-undo', 'There is no move that you may take back.', '没有可以悔的棋。');
const OFFER_STANDS = refuse('offer-stands', 'Another request is waiting for its answer.', '还有一个请求尚未回应。');
export const GAME_OVER = refuse('game-over', 'The game is over.', '对局已经结束。');

/** How many steps an undo for `seat` takes back: as many as return the turn to it. 0 when none may be. */
export function undoCount({ plies, game, header }: Table, seat: Seat): number {
  const last = MODE_RULES[header.mode].undoesOne
    ? plies.length - 1
    : plies.findLastIndex(({ step }) => step.seat === seat);
  const taken = last < 0 ? [] : plies.slice(last);
  return taken.every(({ state }) => game.undoable(state)) ? taken.length : 0;
}

/** The table time from which `seat` may make this offer again. */
export const mayOfferAt = (table: Table, seat: Seat, kind: OfferKind): number =>
  table.declined[`${seat}:${kind}`]?.until ?? 0;

/** Whether the mode and the position allow this offer. */
export function checkOffer(table: Table, seat: Seat, kind: OfferKind): Result<null> {
  const { local, classic, competitive } = MODE_RULES[table.header.mode];
  if (competitive && kind !== 'draw') return NOT_IN_TOURNAMENT;
  const isRestart = kind === 'rematch' && !table.outcome;
  if (classic && (kind === 'draw' || isRestart)) return NO_SUCH_MESSAGE;
  const allowedAfterEnd = kind === 'rematch' || (local && kind === 'undo');
  if (isOver(table) && !allowedAfterEnd) return GAME_OVER;
  if (kind === 'undo' && undoCount(table, seat) === 0) return NO_UNDO;
  return ok(null);
}

export function makeOffer(table: Table, seat: Seat, kind: OfferKind, terms?: RematchTerms): Result<Table> {
  const allowed = checkOffer(table, seat, kind);
  if (!allowed.ok) return allowed;
  if (table.offer) return OFFER_STANDS;
  const seconds = Math.ceil((mayOfferAt(table, seat, kind) - table.at) / 1000);
  if (seconds > 0) return refuse('too-soon', `You can ask again in ${seconds} s.`, `${seconds} 秒后才能再次请求。`);
  return ok({ ...table, offer: { kind, from: seat, terms, lapsesAt: table.at + LAPSE_MS } });
}

function undo(table: Table, asker: Seat): Table {
  const { game, header } = table;
  const plies = table.plies.slice(0, table.plies.length - undoCount(table, asker));
  const { state, clocks } = plies.at(-1) ?? {
    state: game.start(header.settings, header.first),
    clocks: startClocks(game.timeControl(header.settings), header.first),
  };
  return { ...table, plies, state, clocks, outcome: null, revision: table.revision + 1, turnBeganAt: table.at };
}

/** Each time an offer is declined, the wait before the next of its kind doubles. */
function decline(table: Table, asker: Seat, kind: OfferKind): Table {
  const key = `${asker}:${kind}`;
  const count = table.declined[key]?.count ?? 0;
  const until = table.at + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** count);
  return { ...table, declined: { ...table.declined, [key]: { count: count + 1, until } } };
}

function accept(table: Table, { kind, from, terms }: Offer): Table {
  if (kind === 'undo') return undo(table, from);
  if (kind === 'draw') return { ...table, outcome: { winner: null, reason: 'agreed' } };
  return { ...table, superseded: true, rematchTerms: terms };
}

export function endOffer(
  table: Table,
  seat: Seat,
  kind: OfferKind,
  how: 'accept' | 'decline' | 'withdraw',
): Result<Table> {
  const { offer } = table;
  if (offer?.kind !== kind) return NOT_OFFERED;
  const isAsker = offer.from === seat;
  const mayEnd = how === 'withdraw' ? isAsker : !isAsker;
  if (!mayEnd) return NOT_OFFERED;
  const cleared = { ...table, offer: null };
  if (how === 'accept') return ok(accept(cleared, offer));
  if (how === 'decline') return ok(decline(cleared, offer.from, kind));
  // The classic program has no message for a withdrawal, and might still agree and take its stone off.
  return MODE_RULES[table.header.mode].classic ? NO_SUCH_MESSAGE : ok(cleared);
}
