import type { Viewer } from '../games/seat';
import type { SavedRequest } from '../store/local-state';
import type { Action, Request, TableEvent } from '../table/event';
import { gameId, gameRef, MODE_RULES } from '../table/header';
import { orderOf, type Table, turnOf } from '../table/table';

/*
 * Every request waits here until it meets its fate: the referee's record shows it, or it is refused. On a new link the
 * referee tells the whole game before anything is sent, so a request that is not in that record never arrived, and can
 * be sent again without being done twice. This needs nothing of the referee but the record, so it works with any release.
 */

export interface WaitingRequest extends SavedRequest {
  id: number;
  /** The monotonic time at which it was made. */
  madeAt: number;
  /** Whether it has gone on the present link. */
  sent: boolean;
}

/** These mean the same however late they arrive. A move or an offer is for a position that may have passed. */
const isLasting = ({ kind }: Action): boolean => kind === 'talk' || kind === 'resign';

/** The referee may turn an offer that crosses the same offer into an acceptance. */
function isEventOf(action: Action, event: TableEvent, table: Table): boolean {
  if (action.kind === 'talk') return event.kind === 'talk' && event.text === action.text;
  if (action.kind === 'move') return event.kind === 'move' && event.text !== table.game.timeout;
  if (!('offer' in action)) return event.kind === action.kind;
  const isSameOffer = 'offer' in event && event.offer === action.offer;
  return isSameOffer && (event.kind === action.kind || (action.kind === 'offer' && event.kind === 'accept'));
}

/** Whether a move holds a secret that must not yet go to the opponent's machine. */
function isWithheld({ action }: Request, { header, game, state }: Table, seat: Viewer): boolean {
  if (action.kind !== 'move' || seat === null) return false;
  const refereedByOpponent = header.host !== null && header.host !== seat && !MODE_RULES[header.mode].oneScreen;
  return refereedByOpponent && (game.withholds?.(state, seat, action.text) ?? false);
}

/** One viewer's requests that the referee has neither confirmed nor refused, the oldest first. */
export class Outbox {
  waiting: readonly WaitingRequest[] = [];
  private count = 0;

  /** The lasting requests, as a journal keeps them. */
  get saved(): SavedRequest[] {
    const lasting = this.waiting.filter(({ action }) => isLasting(action));
    return lasting.map(({ action, revision, game, afterOrder }) => ({ action, revision, game, afterOrder }));
  }

  restore(saved: SavedRequest[], now: number): void {
    this.waiting = saved.map((request) => ({ ...request, id: ++this.count, madeAt: now, sent: false }));
  }

  /** The request for our move, if it is still meant for the position on the table. */
  moveRequest(table: Table): WaitingRequest | undefined {
    return this.waiting.find(({ action, revision }) => action.kind === 'move' && revision === table.revision);
  }

  moveFor(table: Table): string | null {
    const request = this.moveRequest(table);
    return request?.action.kind === 'move' ? request.action.text : null;
  }

  /** An action that follows a waiting move is meant for the position after that move. */
  add(action: Action, table: Table, now: number): void {
    const followsMove = this.moveFor(table) !== null && turnOf(table) !== null;
    const request = {
      id: ++this.count,
      madeAt: now,
      action,
      revision: table.revision + (followsMove ? 1 : 0),
      game: gameRef(table.header),
      afterOrder: orderOf(table.header, table.eventCount),
      sent: false,
    };
    this.waiting = [...this.waiting, request];
  }

  /** Takes out the request that one of our own events fulfils, if any. */
  confirm(event: TableEvent, order: number, table: Table): WaitingRequest | undefined {
    const isFulfilled = ({ action, game, afterOrder }: WaitingRequest): boolean =>
      game.match === table.header.match && order > afterOrder && isEventOf(action, event, table);
    const [confirmed] = this.take(this.waiting.filter(isFulfilled).slice(0, 1));
    // The record is told again on each new link, and this event must not then confirm a second request like it.
    for (const request of this.waiting.filter(isFulfilled)) request.afterOrder = order;
    return confirmed;
  }

  /** Takes out the request that a refusal answers. Those of one kind are answered in order. */
  refuse(kind: string | undefined): WaitingRequest | undefined {
    return this.take(this.waiting.filter(({ action, sent }) => sent && action.kind === kind).slice(0, 1))[0];
  }

  /** Takes out the unsent requests that the game has moved on from. Chat runs on through a match. */
  takeStale(table: Table): WaitingRequest[] {
    const isStale = ({ action, game, revision }: WaitingRequest): boolean => {
      if (action.kind === 'talk') return game.match !== table.header.match;
      const positionChanged = action.kind === 'move' && revision !== table.revision;
      return positionChanged || gameId(game) !== gameId(table.header);
    };
    return this.take(this.waiting.filter((request) => !request.sent && isStale(request)));
  }

  /** The requests that should go now. They are marked as sent. */
  takeDue(table: Table, seat: Viewer): WaitingRequest[] {
    const due = this.waiting.filter((request) => !request.sent && !isWithheld(request, table, seat));
    for (const request of due) request.sent = true;
    return due;
  }

  /** Takes out all of them, or all but the lasting ones. */
  takeAll(keepsLasting: boolean): WaitingRequest[] {
    return this.take(this.waiting.filter(({ action }) => !(keepsLasting && isLasting(action))));
  }

  /** The link is new, and has carried none of them. */
  restart(): void {
    for (const request of this.waiting) request.sent = false;
  }

  private take(requests: WaitingRequest[]): WaitingRequest[] {
    if (requests.length > 0) this.waiting = this.waiting.filter((request) => !requests.includes(request));
    return requests;
  }
}
