import type { Outcome, Step } from '../games/game';
import type { BySeat, Seat, Viewer } from '../games/seat';
import { leavingLoses } from './apply';
import { gameId, type Header, OFFERS, type OfferKind, type RematchTerms } from './header';
import { checkOffer, mayOfferAt, undoCount } from './offers';
import { awaits, type Clocks, clocksAt, isOver, runningClock, type Table, turnOf, winsOf } from './table';

/**
 * A table as plain data for a screen, made only from a replica's table and so from what `seat` may know. Clients get
 * the position by replaying `steps` through the rules. Times are as of the moment the view was made.
 */
export interface TableView {
  id: string;
  header: Header;
  seat: Viewer;
  steps: Step[];
  revision: number;
  turn: Seat | null;
  awaited: BySeat<boolean>;
  outcome: Outcome | null;
  over: boolean;
  left: BySeat<boolean>;
  audit: Table['audit'];
  wins: BySeat<number>;
  offer: { kind: OfferKind; from: Seat; msLeft: number; undoes: number; terms?: RematchTerms } | null;
  /** For each offer that `seat` could make: how long it must wait first. */
  offerWaits: Partial<Record<OfferKind, number>>;
  clocks: Clocks;
  running: Seat | null;
  awayMs: BySeat<number | null>;
  adjourned: BySeat<boolean>;
  leavingLoses: boolean;
}

export function viewTable(table: Table, seat: Viewer, at: number): TableView {
  const { header, offer, revision, outcome, left, audit } = table;
  const offerWaits: TableView['offerWaits'] = {};
  for (const kind of OFFERS) {
    if (seat === null || !checkOffer(table, seat, kind).ok) continue;
    offerWaits[kind] = Math.max(0, mayOfferAt(table, seat, kind) - at);
  }
  return {
    id: gameId(header),
    header,
    seat,
    steps: table.plies.map(({ step }) => step),
    revision,
    turn: turnOf(table),
    awaited: table.seats.map((each) => awaits(table, each)),
    outcome,
    over: isOver(table),
    left,
    audit,
    wins: winsOf(table),
    offer: offer && {
      kind: offer.kind,
      from: offer.from,
      terms: offer.terms,
      msLeft: Math.max(0, offer.lapsesAt - at),
      undoes: offer.kind === 'undo' ? undoCount(table, offer.from) : 0,
    },
    offerWaits,
    clocks: clocksAt(table, at),
    running: runningClock(table),
    awayMs: table.away.map((since) => (since === null ? null : Math.max(0, at - since))),
    adjourned: table.adjourned,
    leavingLoses: seat !== null && leavingLoses(table),
  };
}
