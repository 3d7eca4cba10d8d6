import type { Result } from '../base';
import type { Viewer } from '../games/seat';
import type { SavedRequest } from '../store/local-state';
import type { Action, Request, TableEvent } from '../table/event';
import { gameId, gameRef, MODE_RULES } from '../table/header';
import { orderOf, owingSeats, type Table, turnOf } from '../table/table';
import type { Outbox } from './outbox';

/*
 * A table's request is confirmed by the referee's record. On a new link the referee tells the whole game before anything
 * is sent, so a request that is not in that record never arrived, and can be sent again without being done twice.
 */

/** `madeAt` is the monotonic time at which it was made. */
type TableRequest = SavedRequest & { madeAt: number };
export type TableOutbox = Outbox<TableRequest>;

/** Chat and resignations are saved across a restart. A move or an offer is not, as its position may have passed. */
export const isLasting = ({ kind }: Action): boolean => kind === 'talk' || kind === 'resign';

/** The referee may turn an offer that crosses the same offer into an acceptance. */
function isEventOf(action: Action, event: TableEvent, table: Table): boolean {
  if (action.kind === 'talk') return event.kind === 'talk' && event.text === action.text;
  if (action.kind === 'move')
    return event.kind === 'move' && (event.text !== table.game.timeout || event.text === action.text);
  if (!('offer' in action)) return event.kind === action.kind;
  const isSameOffer = 'offer' in event && event.offer === action.offer;
  return isSameOffer && (event.kind === action.kind || (action.kind === 'offer' && event.kind === 'accept'));
}

/** Whether a move must wait: for replies that are owed, or because it holds a secret that the host must not have yet. */
export function isWithheld({ action }: Request, table: Table, seat: Viewer): boolean {
  const { header, game, state, fair } = table;
  if (action.kind !== 'move' || seat === null) return false;
  if (fair) return owingSeats(table).length > 0;
  const { host, mode } = header;
  if (host === null || host === seat || MODE_RULES[mode].oneScreen) return false;
  return game.withholds?.(state, host, action.text) ?? false;
}

/** The request for our move, if it is still meant for the position on the table. */
export const waitingMove = ({ waiting }: TableOutbox, table: Table): TableRequest | undefined =>
  waiting.find(({ action, revision }) => action.kind === 'move' && revision === table.revision);

/** An action that follows a waiting move is meant for the position after that move. */
export function addRequest(outbox: TableOutbox, action: Action, table: Table, madeAt: number): Result<null> {
  const followsMove = waitingMove(outbox, table) !== undefined && turnOf(table) !== null;
  const revision = table.revision + (followsMove ? 1 : 0);
  const afterOrder = orderOf(table.header, table.eventCount);
  return outbox.add({ action, revision, game: gameRef(table.header), afterOrder, madeAt });
}

/** Takes out the request that one of our own events fulfils, and gives whether there was one. */
export function confirmRequest(outbox: TableOutbox, event: TableEvent, order: number, table: Table): boolean {
  const isFulfilled = ({ action, game, afterOrder }: TableRequest): boolean =>
    game.match === table.header.match && order > afterOrder && isEventOf(action, event, table);
  const confirmed = outbox.take(isFulfilled);
  // The record is told again on each new link, and this event must not then confirm a second request like it.
  for (const request of outbox.waiting.filter(isFulfilled)) request.afterOrder = order;
  return confirmed !== undefined;
}

/** Takes out the request that a refusal answers. Those of one kind are answered in order. */
export const refuseRequest = (outbox: TableOutbox, kind: string | undefined): TableRequest | undefined =>
  outbox.take(({ action, sent }) => sent && action.kind === kind);

/** Whether the game has moved on from a request. Chat runs on through a match. */
export function isOutdated({ action, game, revision }: TableRequest, table: Table): boolean {
  if (action.kind === 'talk') return game.match !== table.header.match;
  const positionChanged = action.kind === 'move' && revision !== table.revision;
  return positionChanged || gameId(game) !== gameId(table.header);
}
