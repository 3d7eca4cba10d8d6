import * as v from 'valibot';
import { hex, Id, Name, pick, type World, whole } from '../base';
import { GameSettings, gameOf, hasHandicap, isPractice, ProposedSettings, seatsOf } from '../games/registry';
import { type BySeat, bySeat, Seat } from '../games/seat';

export const MODES = ['direct', 'hall', 'tournament', 'classic', 'computer', 'screen'] as const;
export type Mode = (typeof MODES)[number];

export const OFFERS = ['undo', 'draw', 'rematch'] as const;
export type OfferKind = (typeof OFFERS)[number];

/** Where the ways of playing differ at the table, with the values of a direct game. */
const DIRECT = {
  /** Everyone is at this machine: a finished game may be undone, hints are fair, and leaving loses nothing. */
  local: false,
  /** Only what the six bare messages can say: colours never swap, and nobody draws, resigns or resumes. */
  classic: false,
  /** An undo takes back the last move, whoever asks. Otherwise it gives the turn back to the asker. */
  undoesOne: false,
  /** Both players are at one screen, so neither is "you": nobody is kept waiting, and History keeps no score. */
  oneScreen: false,
  /** The table is a room of a hall: the link outlives the table, and a vanished player's seat is kept for a time. */
  inRoom: false,
  /** The opponent is a program, which can be asked again for a move after it has failed. */
  hasBot: false,
  /** There is no undo or rematch, leaving loses from the start, and a clock stops only while both players are away. */
  competitive: false,
};

export const MODE_RULES: Record<Mode, typeof DIRECT> = {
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
  /** At a direct table: each seat's public key, the host's for the computer. Without them its referee holds the secrets. */
  keys: v.optional(bySeat(hex(32))),
  /** Of the match, before this game. */
  wins: bySeat(whole(0)),
  /** Revisions run on through a match, so that nothing meant for the last game lands in this one. */
  revision: whole(0),
  date: whole(0, 8.64e15),
});

export const Header = v.pipe(
  HeaderFields,
  v.check(({ settings, players, wins, first, host, keys = players }) => {
    const count = seatsOf(settings).length;
    return [players, wins, keys].every(({ length }) => length === count) && Math.max(first, host ?? 0) < count;
  }),
);
export type Header = v.InferOutput<typeof Header>;

/** Whether a player referees a game that has secrets or lots. */
export const needsFairPlay = ({ mode, settings }: Header): boolean =>
  mode === 'direct' && !!gameOf(settings).fairPlay?.(settings);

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

/** Whoever referees a game on their own machine sits here. */
export const HOST: Seat = 0;
export const GUEST: Seat = 1;

/** Whether a player would like to open. */
export const WISHES = ['first', 'second', 'either'] as const;
export type Wish = (typeof WISHES)[number];

/** With a handicap a wish says who gets the help, which no lot may decide. `usual` then stands for `either`. */
export const wishAt = (settings: GameSettings, wish: Wish, usual: Wish = 'second'): Wish =>
  wish === 'either' && hasHandicap(settings) ? usual : wish;

/** Who is to play what. */
export interface MatchPlan {
  mode: Mode;
  settings: GameSettings;
  players: BySeat<Player>;
  wishes: BySeat<Wish>;
  /** The player whose machine referees, or null for a hall. */
  host: Seat | null;
  keys?: BySeat<string>;
}

/** The header of a match's first game. */
export function firstHeader(world: Pick<World, 'random' | 'token' | 'date'>, { wishes, ...plan }: MatchPlan): Header {
  const wishing = (wish: Wish): Seat[] => [...wishes.keys()].filter((seat) => wishes[seat] === wish);
  const [keenest] = [wishing('first'), wishing('either'), wishing('second')].filter((seats) => seats.length > 0);
  const isDrawn = keenest.length > 1;
  const first = isDrawn ? pick(world.random, keenest) : keenest[0];
  return {
    match: world.token(8),
    number: 1,
    ...plan,
    first,
    byLot: isDrawn && wishes[first] !== 'either',
    wins: wishes.map(() => 0),
    revision: 0,
    date: world.date(),
  };
}

/** The next seat opens, unless that would hand one player's position or handicap to another. */
export function usualRematch({ mode, settings, first, players }: Header): Pick<Header, 'first' | 'settings'> {
  const keepsSides = MODE_RULES[mode].classic || isPractice(settings) || hasHandicap(settings);
  return { settings, first: keepsSides ? first : (first + 1) % players.length };
}
