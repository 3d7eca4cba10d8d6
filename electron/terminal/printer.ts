import type { SessionView } from '../../shared/app/session-view';
import type { FullState } from '../../shared/features/all';
import { GAMES, type GameSettings } from '../../shared/games/registry';
import { ReplayCache } from '../../shared/games/replay';
import type { Seat } from '../../shared/games/seat';
import { TEXT_VIEWS } from '../../shared/games/text-views';
import { makeAddress } from '../../shared/link/address';
import type { Neighbour } from '../../shared/protocol/listing';
import type { Seating } from '../../shared/protocol/seating';
import type { LeaveMode } from '../../shared/table/event';
import type { TableView } from '../../shared/table/view';

/* What the text and the JSON output of `wuzi play` have in common. */

/** One cache is enough, as a terminal shows one table at a time. */
const replayCache = new ReplayCache<GameSettings, unknown>();

/** A table's current state, with its game's rules and text view. */
export function positionIn({ header, steps }: TableView) {
  const { rules, setUpMove } = GAMES[header.settings.game];
  const textView = TEXT_VIEWS[header.settings.game];
  const state = replayCache.stateOf(rules, { ...header, steps });
  return { rules, setUpMove, textView, state, side: (seat: Seat): string => rules.sideOf(state, seat) };
}

export function neighbourFacts(neighbour: Neighbour) {
  const { name, kind, addresses } = neighbour;
  return { name, address: makeAddress(addresses[0]), kind, busy: neighbour.kind === 'player' && neighbour.busy };
}

/** Our requests that wait for the link to come back. On a working link they are confirmed too quickly to be shown. */
export const unsentRequests = (session: SessionView | null): SessionView['waiting'] =>
  session && session.link !== 'connected' ? session.waiting : [];

/** Before the game, the seats are the game's sides in their order. */
export const sidesAt = ({ settings }: Seating): string[] => Object.keys(GAMES[settings.game].rules.sides);

/** The output of `wuzi play`: text for a person, or JSON for a program. */
export interface Printer {
  show(state: FullState): void;
  error(words: string): void;
  help(lines: string[]): void;
  showExit(state: FullState, how: LeaveMode): void;
}
