import type { Outcome } from '../games/game';
import type { BySeat, Seat, Step, Viewer } from '../games/seat';
import { leavingLoses } from './apply';
import { gameId, type Header, OFFERS, type OfferKind, type RematchTerms } from './header';
import { checkOffer, mayOfferAt, unanswered, undoCount } from './offers';
import {
  awaits,
  type Clocks,
  clocksAt,
  isOut,
  isOver,
  moveUnderWay,
  needs,
  runningClock,
  type Table,
  turnOf,
  winsOf,
} from './table';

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
  /** Whom the table waits for: those who are awaited, or whose Wuzi must first answer by itself. */
  needed: BySeat<boolean>;
  /** A move that is made, while the players' machines settle its fight or its flip. */
  underWay: Step | null;
  out: BySeat<boolean>;
  /** Those who have asked to put out the absent player. */
  claimants: Seat[];
  outcome: Outcome | null;
  over: boolean;
  left: BySeat<boolean>;
  automated: BySeat<boolean>;
  audit: Table['audit'];
  /** Where no referee held the secrets: those whose steps their own secret disproves. */
  liars: Seat[];
  wins: BySeat<number>;
  offer: {
    kind: OfferKind;
    from: Seat;
    unanswered: Seat[];
    msLeft: number;
    undoes: number;
    terms?: RematchTerms;
  } | null;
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
    needed: table.seats.map((each) => needs(table, each)),
    underWay: moveUnderWay(table),
    out: table.seats.map((each) => isOut(table, each)),
    claimants: table.claimants,
    outcome,
    over: isOver(table),
    left,
    automated: table.automated,
    audit,
    liars: [],
    wins: winsOf(table),
    offer: offer && {
      kind: offer.kind,
      from: offer.from,
      unanswered: unanswered(table, offer),
      terms: offer.terms,
      msLeft: Math.max(0, offer.lapsesAt - at),
      undoes: offer.kind === 'undo' ? undoCount(table, offer.from) : 0,
    },
    offerWaits,
    clocks: clocksAt(table, at),
    running: runningClock(table),
    awayMs: table.away.map((since) => (since === null ? null : Math.max(0, at - since))),
    adjourned: table.adjourned,
    leavingLoses: seat !== null && leavingLoses(table) && !isOut(table, seat),
  };
}
