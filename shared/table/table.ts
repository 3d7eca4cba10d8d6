import type { FairMessage, FairPlay } from '../games/fair-play';
import type { GameHistory, Outcome, TimeControl } from '../games/game';
import { type AnyGame, type GameSettings, gameOf, seatsOf } from '../games/registry';
import type { Step } from '../games/seat';
import { type BySeat, type Seat, withSeat } from '../games/seat';
import type { TableEvent } from './event';
import { gameId, type Header, MODE_RULES, type OfferKind, type RematchTerms } from './header';

/** Milliseconds left, or null in a game without a clock. */
export type Clocks = BySeat<number> | null;

export function startClocks({ settings, first }: Header): Clocks {
  const control = gameOf(settings).timeControl(settings);
  return control && seatsOf(settings).map((seat) => control.ms * (seat === first ? (control.openerFactor ?? 1) : 1));
}

export const runClock = (clocks: Clocks, seat: Seat | null, ms: number): Clocks =>
  clocks && seat !== null ? withSeat(clocks, seat, Math.max(0, clocks[seat] - ms)) : clocks;

/** The clocks once `seat` has handed the turn over. */
export function pressClock(clocks: Clocks, seat: Seat, control: TimeControl | null): Clocks {
  if (!clocks || !control) return null;
  return withSeat(clocks, seat, control.perTurn ? control.ms : clocks[seat] + control.incrementMs);
}

export interface Offer {
  kind: OfferKind;
  from: Seat;
  /** The asker, and those who have accepted. */
  agreed: Seat[];
  terms?: RematchTerms;
  /** The table's revision when it was made. */
  revision: number;
  /** Table time. */
  lapsesAt: number;
}

/** A step, with what an undo to just after it restores. */
export interface Ply {
  step: Step;
  state: unknown;
  clocks: Clocks;
}

/** The players' messages, at a table whose referee holds no secrets. */
export interface FairRecord {
  protocol: FairPlay<unknown, unknown>;
  ledger: unknown;
  messages: FairMessage[];
}

/** One game as one viewer knows it: the header with every event so far applied. It is never changed in place. */
export interface Table {
  header: Header;
  game: AnyGame;
  seats: Seat[];
  plies: Ply[];
  state: unknown;
  fair: FairRecord | null;
  /** Counts up with every change of position in play, undo included. */
  revision: number;
  /** The table time of the last event, which `clocks` are as of. */
  at: number;
  /** The table time at which the turn last passed, or a reply fell due. */
  turnBeganAt: number;
  clocks: Clocks;
  offer: Offer | null;
  /** By `seat:kind`: how often such an offer was declined, and from when it may be made again. */
  declined: Record<string, { count: number; until: number }>;
  /** For a player who is out of touch: the table time from which their absence counts. */
  away: BySeat<number | null>;
  /** That player is away because they have put the game down for later. */
  adjourned: BySeat<boolean>;
  /** That player went away while waiting for the others, so their absence cannot be claimed. */
  excused: BySeat<boolean>;
  /** Those who have claimed against an absent player, while others have yet to. */
  claimants: Seat[];
  left: BySeat<boolean>;
  /** The game was called off for everyone, though they may all still be here. */
  abandoned: boolean;
  /** That player has had the computer play for them in this game. */
  automated: BySeat<boolean>;
  outcome: Outcome | null;
  /** A rematch was agreed, and the next game follows. */
  superseded: boolean;
  /** Those of the agreed rematch, if it is not the usual one. */
  rematchTerms?: RematchTerms;
  /** Whether what was revealed at the end agrees with what this viewer was told. `unchecked`: an army was not revealed. */
  audit: 'sound' | 'mismatch' | 'unchecked' | null;
  eventCount: number;
  /** The latest events that the chat shows. */
  chat: ChatEvent[];
}

/** `order` rises through a whole match. */
export type ChatEvent = TableEvent & { order: number };

const EVENTS_A_GAME = 1e9;

/** Numbers the events of a whole match in rising order: the `count`th of a game, where 0 is the game's start. */
export const orderOf = ({ number }: Header, count: number): number => number * EVENTS_A_GAME + count;

export function startTable(header: Header): Table {
  const game = gameOf(header.settings);
  const state = game.start(header.settings, header.first);
  const seats = seatsOf(header.settings);
  const { settings, first, keys } = header;
  const protocol = keys && game.fairPlay?.(settings);
  const terms = JSON.stringify([gameId(header), first, keys]);
  return {
    header,
    game,
    seats,
    plies: [],
    state,
    fair: protocol ? { protocol, ledger: protocol.start(terms), messages: [] } : null,
    revision: header.revision,
    at: 0,
    turnBeganAt: 0,
    clocks: startClocks(header),
    offer: null,
    declined: {},
    away: seats.map(() => null),
    adjourned: seats.map(() => false),
    excused: seats.map(() => false),
    claimants: [],
    left: seats.map(() => false),
    abandoned: false,
    automated: seats.map(() => false),
    outcome: game.outcome(state),
    superseded: false,
    audit: null,
    eventCount: 0,
    chat: [],
  };
}

export const isOut = ({ game, state }: Table, seat: Seat): boolean => game.dropOut?.isOut(state, seat) ?? false;

export const isAway = (table: Table, seat: Seat): boolean => table.away[seat] !== null;

/** The other seats that are still in the game. */
export const othersIn = (table: Table, seat: Seat): Seat[] =>
  table.seats.filter((other) => other !== seat && !isOut(table, other));

/** That player cannot come back to their seat. */
export const isGone = (table: Table, seat: Seat): boolean => table.abandoned || table.left[seat];

/** The game was called off, or someone has left and no play goes on without them. Not even a rematch can follow. */
export const isDeserted = (table: Table): boolean =>
  table.abandoned || table.left.some((hasLeft, seat) => hasLeft && (table.outcome !== null || !isOut(table, seat)));

export const isOver = (table: Table): boolean => table.outcome !== null || table.superseded || isDeserted(table);

export const isResumable = (table: Table): boolean => !isOver(table) && !MODE_RULES[table.header.mode].classic;

export const turnOf = (table: Table): Seat | null => (isOver(table) ? null : table.game.turn(table.state));

export const awaits = (table: Table, seat: Seat): boolean => !isOver(table) && table.game.awaits(table.state, seat);

/** The move that the players' machines are settling. */
export const moveUnderWay = (table: Table): Step | null =>
  table.fair && !isOver(table) ? table.fair.protocol.underWay(table.fair.ledger) : null;

/** Those whose machines must reply before anyone can move. */
export function owingSeats(table: Table): Seat[] {
  const { fair, state } = table;
  return fair && !isOver(table) ? fair.protocol.owing({ state, ledger: fair.ledger }) : [];
}

/** A disclosure is about the whole game, and is the one reply that may follow its end. */
export const isDisclosure = ({ fair }: Table, reply: string): boolean =>
  fair?.protocol.secrets?.isDisclosure(reply) ?? false;

/** Whether the table cannot go on without this seat. */
export function needs(table: Table, seat: Seat): boolean {
  const owing = owingSeats(table);
  return owing.length > 0 ? owing.includes(seat) : awaits(table, seat);
}

/**
 * Whose clock runs. With two seats none does while either is away, and with more, while the one to move is. In a
 * tournament it runs while anyone is here. Replies cost nobody time.
 */
export function runningClock(table: Table): Seat | null {
  const turn = table.clocks && turnOf(table);
  if (turn === null || owingSeats(table).length > 0) return null;
  if (MODE_RULES[table.header.mode].competitive) return table.away.includes(null) ? turn : null;
  const needed = table.seats.length === 2 ? table.seats : [turn];
  return needed.some((seat) => isAway(table, seat)) ? null : turn;
}

/** The player who must stay in touch for the running clock to go on: its own, or while they are away, another. */
export function clockWitness(table: Table): Seat | null {
  const seat = runningClock(table);
  return seat !== null && isAway(table, seat) ? table.away.indexOf(null) : seat;
}

export const clocksAt = (table: Table, at: number): Clocks =>
  runClock(table.clocks, runningClock(table), Math.max(0, at - table.at));

export const hasStepped = (table: Table, seat: Seat): boolean => table.plies.some(({ step }) => step.seat === seat);

export const allStepped = (table: Table): boolean => table.seats.every((seat) => hasStepped(table, seat));

/** Every player has made a move in play, set-ups aside. */
export const hasBegun = (table: Table): boolean =>
  allStepped(table) && table.game.moves(table.state).length >= table.seats.length;

/** The score of the match, this game included. */
export const winsOf = ({ header, outcome }: Table): BySeat<number> =>
  header.wins.map((wins, seat) => wins + (outcome?.winners.includes(seat) ? 1 : 0));

export const historyOf = ({ header: { settings, first }, plies }: Table): GameHistory<GameSettings> => ({
  settings,
  first,
  steps: plies.map(({ step }) => step),
});
