import { DONE, ok, type Result, refuse } from '../base';
import { seatsOf } from '../games/registry';
import type { Seat } from '../games/seat';
import type { OfferAction } from './event';
import { MODE_RULES, type OfferKind, type RematchTerms } from './header';
import { isDeserted, isOut, isOver, moveUnderWay, type Offer, startClocks, type Table } from './table';

/*
 * At most one offer stands. It ends when all have agreed to it or one declines, when it is withdrawn,
 * when it lapses, when anyone goes out or the game ends, and with a move by anyone but those who have accepted it.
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
const OTHER_SEATS = refuse('other-seats', 'A rematch has the same number of players.', '再来一局时人数不能改变。');
export const DESERTED = refuse('deserted', 'The other player has left.', '对方已经离开。');
export const OUT = refuse('out', 'You are out of this game.', '你已经出局。');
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

/** Who has yet to agree. A rematch needs every seat, and any other offer those that are still in. */
export function unanswered(table: Table, { kind, agreed }: Offer): Seat[] {
  return table.seats.filter((seat) => !agreed.includes(seat) && (kind === 'rematch' || !isOut(table, seat)));
}

/** A move ends the offer, unless the mover has accepted it. A request for an undo is about one position, and always ends. */
export function offerAfterMove({ offer }: Table, seat: Seat): Offer | null {
  const hasAccepted = offer !== null && offer.from !== seat && offer.agreed.includes(seat);
  return hasAccepted && offer.kind !== 'undo' ? offer : null;
}

/** Whether the mode and the position allow this offer. */
export function checkOffer(table: Table, seat: Seat, kind: OfferKind): Result<null> {
  const { local, classic, competitive } = MODE_RULES[table.header.mode];
  if (isDeserted(table) || (kind === 'rematch' && table.left.includes(true))) return DESERTED;
  if (competitive && kind !== 'draw') return NOT_IN_TOURNAMENT;
  const isRestart = kind === 'rematch' && !table.outcome;
  if (classic && (kind === 'draw' || isRestart)) return NO_SUCH_MESSAGE;
  const allowedAfterEnd = kind === 'rematch' || (local && kind === 'undo');
  if (isOver(table) && !allowedAfterEnd) return GAME_OVER;
  if (kind !== 'rematch' && isOut(table, seat)) return OUT;
  if (kind === 'undo' && (undoCount(table, seat) === 0 || moveUnderWay(table))) return NO_UNDO;
  return DONE;
}

export function makeOffer(table: Table, seat: Seat, kind: OfferKind, terms?: RematchTerms): Result<Table> {
  const allowed = checkOffer(table, seat, kind);
  if (!allowed.ok) return allowed;
  if (table.offer) return OFFER_STANDS;
  const count = table.seats.length;
  if (terms && (seatsOf(terms.settings).length !== count || terms.first >= count)) return OTHER_SEATS;
  const seconds = Math.ceil((mayOfferAt(table, seat, kind) - table.at) / 1000);
  if (seconds > 0) return refuse('too-soon', `You can ask again in ${seconds} s.`, `${seconds} 秒后才能再次请求。`);
  const { revision, at } = table;
  return ok({ ...table, offer: { kind, from: seat, agreed: [seat], terms, revision, lapsesAt: at + LAPSE_MS } });
}

function undo(table: Table, asker: Seat): Table {
  const { game, header } = table;
  const plies = table.plies.slice(0, table.plies.length - undoCount(table, asker));
  const { state, clocks } = plies.at(-1) ?? {
    state: game.start(header.settings, header.first),
    clocks: startClocks(header),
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

function accept(table: Table, seat: Seat, standing: Offer): Table {
  const offer = { ...standing, agreed: [...standing.agreed, seat] };
  if (unanswered(table, offer).length > 0) return { ...table, offer };
  if (offer.kind === 'undo') return undo(table, offer.from);
  if (offer.kind === 'draw') return { ...table, outcome: { winners: [], reason: 'agreed' } };
  return { ...table, superseded: true, rematchTerms: offer.terms };
}

export function endOffer(table: Table, seat: Seat, answer: OfferAction): Result<Table> {
  const { offer } = table;
  if (offer?.kind !== answer.offer) return NOT_OFFERED;
  const mayEnd = answer.kind === 'withdraw' ? offer.from === seat : unanswered(table, offer).includes(seat);
  if (!mayEnd) return NOT_OFFERED;
  const cleared = { ...table, offer: null };
  if (answer.kind === 'accept') return ok(accept(cleared, seat, offer));
  if (answer.kind === 'decline') return ok(decline(cleared, offer.from, offer.kind));
  // The classic program has no message for a withdrawal, and might still agree and take its stone off.
  return MODE_RULES[table.header.mode].classic ? NO_SUCH_MESSAGE : ok(cleared);
}
