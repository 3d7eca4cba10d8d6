import * as v from 'valibot';
import { Id, Name, whole } from '../base/schema';
import { GameSettings, ProposedSettings, seatsOf } from '../games/registry';
import { bySeat, Seat } from '../games/seat';

export const MODES = ['direct', 'hall', 'tournament', 'classic', 'computer', 'screen'] as const;
export type Mode = (typeof MODES)[number];

export const OFFERS = ['undo', 'draw', 'rematch'] as const;
export type OfferKind = (typeof OFFERS)[number];

/** Where the ways of playing differ at the table. */
interface ModeRules {
  /** Everyone is at this machine: a finished game may be undone, hints are fair, and leaving loses nothing. */
  local: boolean;
  /** Only what the six bare messages can say: colours never swap, and nobody draws, resigns or resumes. */
  classic: boolean;
  /** An undo takes back the last move, whoever asks. Otherwise it gives the turn back to the asker. */
  undoesOne: boolean;
  /** Both players are at one screen, so neither is "you": nobody is kept waiting, and History keeps no score. */
  oneScreen: boolean;
  /** The table is a room of a hall: the link outlives the table, and a vanished player's seat is kept for a time. */
  inRoom: boolean;
  /** The opponent is a program, which can be asked again for a move after it has failed. */
  hasBot: boolean;
  /** There is no undo or rematch, leaving loses from the start, and a clock stops only while both players are away. */
  competitive: boolean;
}

const DIRECT: ModeRules = {
  local: false,
  classic: false,
  undoesOne: false,
  oneScreen: false,
  inRoom: false,
  hasBot: false,
  competitive: false,
};

export const MODE_RULES: Record<Mode, ModeRules> = {
  direct: DIRECT,
  hall: { ...DIRECT, inRoom: true },
  tournament: { ...DIRECT, inRoom: true, competitive: true },
  classic: { ...DIRECT, classic: true, undoesOne: true },
  computer: { ...DIRECT, local: true, hasBot: true },
  screen: { ...DIRECT, local: true, undoesOne: true, oneScreen: true },
};

export const Player = v.object({ id: Id, name: Name });
export type Player = v.InferOutput<typeof Player>;

/** What is fixed for one game. A match is the games that the same people play in a row. */
const HeaderFields = v.object({
  match: Id,
  /** Of the game within its match, from 1. */
  number: whole(1, 1_000_000),
  mode: v.picklist(MODES),
  settings: GameSettings,
  players: bySeat(Player),
  /** Who opens. */
  first: Seat,
  /** The wishes for colours clashed, and a lot settled them. */
  byLot: v.boolean(),
  /** The player whose machine referees, or null for a hall. */
  host: v.nullable(Seat),
  /** Of the match, before this game. */
  wins: bySeat(whole(0)),
  /** Revisions run on through a match, so that nothing meant for the last game lands in this one. */
  revision: whole(0),
  date: whole(0, 8.64e15),
});

export const Header = v.pipe(
  HeaderFields,
  v.check(({ settings, players, wins, first, host }) => {
    const count = seatsOf(settings).length;
    return players.length === count && wins.length === count && Math.max(first, host ?? 0) < count;
  }),
);
export type Header = v.InferOutput<typeof Header>;

/** What an offer of a rematch may ask for, instead of the usual. */
export const RematchTerms = v.object({ first: Seat, settings: ProposedSettings });
export type RematchTerms = v.InferOutput<typeof RematchTerms>;

/** Names one game of one match. */
export const GameRef = v.object({ match: Id, number: whole(1) });
export type GameRef = v.InferOutput<typeof GameRef>;

export const gameRef = ({ match, number }: GameRef): GameRef => ({ match, number });

export const gameId = ({ match, number }: GameRef): string => `${match}-${number}`;

/** A tournament's match has no other game. */
export const firstGameId = (match: string): string => gameId({ match, number: 1 });
