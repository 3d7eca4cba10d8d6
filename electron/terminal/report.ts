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
import { warn } from '../io/output';

const CHAT_LINES = 100;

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

function gameFacts(table: TableView): object {
  const { rules, textView, state, side } = positionIn(table);
  const { seat, turn, offer, outcome, clocks } = table;
  const sideOrNull = (whose: Seat | null): string | null => (whose === null ? null : side(whose));
  const inOrder = (seats: Seat[]): string[] =>
    Object.keys(rules.sides).filter((name) => seats.map(side).includes(name));
  return {
    me: sideOrNull(seat),
    turn: sideOrNull(turn),
    moves: rules.moves(state),
    offer: offer && { kind: offer.kind, from: side(offer.from) },
    result: outcome && { winner: inOrder(outcome.winners).join('-') || null, reason: outcome.reason },
    clocks: clocks && Object.fromEntries(clocks.map((ms, each) => [side(each), Math.round(ms)])),
    ...textView.facts(state, seat),
    ...(rules.dropOut && { out: inOrder([...table.out.keys()].filter((each) => table.out[each])) }),
    ...(table.automated.includes(true) && {
      auto: inOrder([...table.automated.keys()].filter((each) => table.automated[each])),
    }),
    ...(table.audit && { audit: table.audit }),
    ...(table.liars.length > 0 && { liars: inOrder(table.liars) }),
  };
}

/** Before the game, the seats are the game's sides in their order. */
export const sidesAt = ({ settings }: Seating): string[] => Object.keys(GAMES[settings.game].rules.sides);

function seatingFacts(seating: Seating): object {
  const sides = sidesAt(seating);
  return {
    me: sides[seating.seat],
    out: [],
    seats: Object.fromEntries(seating.seats.map((post, seat) => [sides[seat], post])),
  };
}

/** The state as `wuzi play --json` prints it. These keys are a public interface. */
function reportOf({ session, invitations, neighbours, phones, lobby }: FullState): object {
  // A phone's address is of no use to `--peer`.
  const computers = neighbours.filter(({ addresses }) => !addresses[0].browser);
  const chat = (session?.chat ?? []).flatMap((entry) =>
    entry.kind === 'talk' ? { from: entry.name, text: entry.text } : [],
  );
  const [invitation] = invitations;
  const withNewKey = session?.keyQuestion ?? (invitation?.newKey ? invitation : null);
  const link = session?.link ?? 'waiting';
  const waiting = unsentRequests(session).map(({ action }) => action);
  return {
    link,
    me: null,
    turn: null,
    moves: [],
    offer: null,
    result: null,
    chat: chat.slice(-CHAT_LINES),
    clocks: null,
    ...(lobby && { tournament: lobby.participation }),
    ...(lobby?.announcement && { announcement: lobby.announcement.text }),
    ...(session?.seating && seatingFacts(session.seating)),
    ...(session?.table && gameFacts(session.table)),
    ...(link === 'waiting' && { neighbours: computers.map(neighbourFacts) }),
    ...(phones.links.length > 0 && { join: phones.links[0].url }),
    ...(invitation && {
      invitation: { from: invitation.name, settings: invitation.settings, rejoins: invitation.rejoins },
    }),
    ...(withNewKey && { newKey: { name: withNewKey.name, address: withNewKey.address } }),
    ...(waiting.length > 0 && { waiting }),
  };
}

/** The output of `wuzi play`: text for a person, or JSON for a program. */
export interface Printer {
  show(state: FullState): void;
  error(words: string): void;
  help(lines: string[]): void;
  showExit(state: FullState, how: LeaveMode): void;
}

const write = (value: object): unknown => process.stdout.write(`${JSON.stringify(value)}\n`);

/** Standard output holds one object a line, and nothing else. */
export class JsonPrinter implements Printer {
  private shown = '';

  show(state: FullState): void {
    const report = reportOf(state);
    // A running clock alone is not a change.
    const key = JSON.stringify({ ...report, clocks: state.session?.table?.running });
    if (key !== this.shown) write(report);
    this.shown = key;
  }

  error(error: string): void {
    write({ error });
  }

  help(lines: string[]): void {
    lines.forEach(warn);
  }

  showExit(): void {}
}
