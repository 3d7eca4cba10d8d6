import type { World } from '../base/world';
import type { GameSettings } from '../games/registry';
import { type BySeat, opposite, type Seat } from '../games/seat';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import type { LocalState } from '../store/local-state';
import { type Header, MODE_RULES, type Mode, type Player } from './header';
import { type Table, winsOf } from './table';

/** Whoever referees a game on their own machine sits here. */
export const HOST: Seat = 0;
export const GUEST: Seat = 1;

/** Whether a player would like to open. */
export const WISHES = ['first', 'second', 'either'] as const;
export type Wish = (typeof WISHES)[number];

export interface Fixture {
  mode: Mode;
  settings: GameSettings;
  players: BySeat<Player>;
  wishes: BySeat<Wish>;
  own: Partial<LocalState>;
}

/** Begins the journal of a new match that this machine referees. */
export function beginMatch({ world, archive }: { world: World; archive: Archive }, fixture: Fixture): Journal {
  const { mode, settings, players, wishes, own } = fixture;
  const drawn = wishes[HOST] === wishes[GUEST];
  const hostOpens = drawn ? world.random() < 0.5 : wishes[HOST] === 'first' || wishes[GUEST] === 'second';
  const header: Header = {
    match: world.token(8),
    number: 1,
    mode,
    settings,
    players,
    first: hostOpens ? HOST : GUEST,
    byLot: drawn && wishes[HOST] !== 'either',
    host: mode === 'hall' ? null : HOST,
    wins: [0, 0],
    revision: 0,
    date: world.date(),
  };
  return archive.create(header, { seat: HOST, status: 'open', ...own });
}

export function rematchHeader(table: Table, date: number): Header {
  const { header } = table;
  return {
    ...header,
    number: header.number + 1,
    first: MODE_RULES[header.mode].classic ? header.first : opposite(header.first),
    byLot: false,
    wins: winsOf(table),
    revision: table.revision + 1,
    date,
  };
}
