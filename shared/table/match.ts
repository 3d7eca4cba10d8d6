import { pick } from '../base/random';
import type { World } from '../base/world';
import { type GameSettings, gameOf, hasHandicap, isPractice } from '../games/registry';
import type { BySeat, Seat } from '../games/seat';
import { type Header, MODE_RULES, type Mode, type Player } from './header';
import { type Table, winsOf } from './table';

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
interface MatchPlan {
  mode: Mode;
  settings: GameSettings;
  players: BySeat<Player>;
  wishes: BySeat<Wish>;
  /** The player whose machine referees, or null for a hall. */
  host: Seat | null;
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

/** `players` are the same people, under their present nicknames. */
export function rematchHeader(table: Table, players: BySeat<Player>, date: number): Header {
  const { header } = table;
  const { first, settings } = table.rematchTerms ?? usualRematch(header);
  return {
    ...header,
    number: header.number + 1,
    players,
    first,
    settings: MODE_RULES[header.mode].oneScreen ? gameOf(settings).forOneScreen(settings) : settings,
    byLot: false,
    wins: winsOf(table),
    revision: table.revision + 1,
    date,
  };
}
