import type { Outcome, Step } from '../games/game';
import { type AnyGame, gameOf } from '../games/registry';
import { type BySeat, bySeat, opposite, SEATS, type Seat } from '../games/seat';
import { type Clocks, runClock, startClocks } from './clock';
import type { TableEvent } from './event';
import { type Header, MODE_RULES, type OfferKind, type RematchTerms } from './header';

export interface Offer {
  kind: OfferKind;
  from: Seat;
  terms?: RematchTerms;
  /** Table time. */
  lapsesAt: number;
}

/** A step, with what an undo to just after it restores. */
export interface Ply {
  step: Step;
  state: unknown;
  clocks: Clocks;
}

/** One game as one viewer knows it: the header with every event so far applied. It is never changed in place. */
export interface Table {
  header: Header;
  game: AnyGame;
  plies: Ply[];
  state: unknown;
  /** Counts up with every change of position in play, undo included. */
  revision: number;
  /** The table time of the last event, which `clocks` are as of. */
  at: number;
  /** The table time at which the turn last passed. */
  turnBeganAt: number;
  clocks: Clocks;
  offer: Offer | null;
  /** By `seat:kind`: how often such an offer was declined, and from when it may be made again. */
  declined: Record<string, { count: number; until: number }>;
  /** For a player who is out of touch: the table time from which their absence counts. */
  away: BySeat<number | null>;
  /** That player is away because they have put the game down for later. */
  adjourned: BySeat<boolean>;
  /** That player went away while waiting for the other, so their absence cannot be claimed. */
  excused: BySeat<boolean>;
  left: BySeat<boolean>;
  outcome: Outcome | null;
  /** A rematch was agreed, and the next game follows. */
  superseded: boolean;
  /** Those of the agreed rematch, if it is not the usual one. */
  rematchTerms?: RematchTerms;
  /** Whether the steps revealed at the end agree with what this viewer was told. */
  audit: 'sound' | 'mismatch' | null;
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
  return {
    header,
    game,
    plies: [],
    state,
    revision: header.revision,
    at: 0,
    turnBeganAt: 0,
    clocks: startClocks(game.timeControl(header.settings), header.first),
    offer: null,
    declined: {},
    away: [null, null],
    adjourned: [false, false],
    excused: [false, false],
    left: [false, false],
    outcome: game.outcome(state),
    superseded: false,
    audit: null,
    eventCount: 0,
    chat: [],
  };
}

/** Someone has left, so not even a rematch can follow. */
export const isDeserted = (table: Table): boolean => table.left.includes(true);

export const isOver = (table: Table): boolean => table.outcome !== null || table.superseded || isDeserted(table);

export const isResumable = (table: Table): boolean => !isOver(table) && !MODE_RULES[table.header.mode].classic;

export const turnOf = (table: Table): Seat | null => (isOver(table) ? null : table.game.turn(table.state));

export const awaits = (table: Table, seat: Seat): boolean => !isOver(table) && table.game.awaits(table.state, seat);

/** Whose clock runs. None does while either player is away, or in a tournament while both are. */
export function runningClock(table: Table): Seat | null {
  const present = table.away.filter((since) => since === null).length;
  const needed = MODE_RULES[table.header.mode].competitive ? 1 : 2;
  return table.clocks && present >= needed ? turnOf(table) : null;
}

/** Whose answers show that the running clock may go on: its own player's, or while they are away the opponent's. */
export function clockWitness(table: Table): Seat | null {
  const seat = runningClock(table);
  return seat !== null && table.away[seat] !== null ? opposite(seat) : seat;
}

export const clocksAt = (table: Table, at: number): Clocks =>
  runClock(table.clocks, runningClock(table), Math.max(0, at - table.at));

const stepsBy = (table: Table, seat: Seat): number => table.plies.filter(({ step }) => step.seat === seat).length;

export const hasStepped = (table: Table, seat: Seat): boolean => stepsBy(table, seat) > 0;

export const bothStepped = (table: Table): boolean => SEATS.every((seat) => hasStepped(table, seat));

/** Both players have made a move in play, set-ups aside. */
export const hasBegun = (table: Table): boolean => bothStepped(table) && table.game.moves(table.state).length > 1;

/** The score of the match, this game included. */
export const winsOf = ({ header, outcome }: Table): BySeat<number> =>
  bySeat((seat) => header.wins[seat] + (outcome?.winner === seat ? 1 : 0));
