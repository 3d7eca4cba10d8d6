import { ok, type Result, refuse } from '../base/result';
import type { Seat } from '../games/seat';
import { startClocks } from './clock';
import { MODE_RULES, type OfferKind } from './header';
import { isOver, type Table } from './table';

/*
 * At most one offer stands. It ends when it is answered or withdrawn, when it lapses, and with any move or ending.
 * The referee turns a draw or rematch offer that crosses its like into an acceptance before it gets here.
 */

const LAPSE_MS = 30_000;
const FIRST_WAIT_MS = 3000;
const LONGEST_WAIT_MS = 120_000;

const NOT_OFFERED = refuse('no-offer', 'There is no such request to answer.', '现在没有需要回应的请求。');
const NO_SUCH_MESSAGE = refuse('classic', 'The classic program has no message for that.', '经典程序不支持此操作。');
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

/** Why this offer has no place in the game as it stands, if so. */
export function checkOffer(table: Table, seat: Seat, kind: OfferKind): Result<null> {
  const { local, classic } = MODE_RULES[table.header.mode];
  if (classic && (kind === 'draw' || (kind === 'rematch' && !table.outcome))) return NO_SUCH_MESSAGE;
  if (isOver(table) && kind !== 'rematch' && !(local && kind === 'undo')) return GAME_OVER;
  if (kind === 'undo' && undoCount(table, seat) === 0) {
    return refuse('no-undo', 'There is no move that you may take back.', '没有可以悔的棋。');
  }
  return ok(null);
}

export function makeOffer(table: Table, seat: Seat, kind: OfferKind): Result<Table> {
  const fit = checkOffer(table, seat, kind);
  if (!fit.ok) return fit;
  if (table.offer)
    return refuse('offer-stands', 'Another request is waiting for its answer.', '还有一个请求尚未回应。');
  const seconds = Math.ceil((mayOfferAt(table, seat, kind) - table.at) / 1000);
  if (seconds > 0) return refuse('too-soon', `You can ask again in ${seconds} s.`, `${seconds} 秒后才能再次请求。`);
  return ok({ ...table, offer: { kind, from: seat, lapsesAt: table.at + LAPSE_MS } });
}

function undo(table: Table, asker: Seat): Table {
  const { game, header } = table;
  const plies = table.plies.slice(0, table.plies.length - undoCount(table, asker));
  const { state, clocks } = plies.at(-1) ?? {
    state: game.start(header.settings, header.first),
    clocks: startClocks(game.timeControl(header.settings)),
  };
  return { ...table, plies, state, clocks, outcome: null, revision: table.revision + 1 };
}

export function endOffer(
  table: Table,
  seat: Seat,
  kind: OfferKind,
  how: 'accept' | 'decline' | 'withdraw',
): Result<Table> {
  const { offer } = table;
  if (offer?.kind !== kind || (offer.from === seat) !== (how === 'withdraw')) return NOT_OFFERED;
  const cleared = { ...table, offer: null };
  // The classic program could not be told, and might yet agree and take its stone off.
  if (how === 'withdraw') return MODE_RULES[table.header.mode].classic ? NO_SUCH_MESSAGE : ok(cleared);
  if (how === 'decline') {
    const key = `${offer.from}:${kind}`;
    const count = table.declined[key]?.count ?? 0;
    const until = table.at + Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** count);
    return ok({ ...cleared, declined: { ...table.declined, [key]: { count: count + 1, until } } });
  }
  if (kind === 'undo') return ok(undo(cleared, offer.from));
  return ok(
    kind === 'draw' ? { ...cleared, outcome: { winner: null, reason: 'agreed' } } : { ...cleared, superseded: true },
  );
}
