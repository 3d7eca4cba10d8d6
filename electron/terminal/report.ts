import type { SessionView } from '../../shared/app/session-view';
import type { FullState } from '../../shared/features/all';
import { GAMES, type GameSettings } from '../../shared/games/registry';
import { ReplayCache } from '../../shared/games/replay';
import type { Seat } from '../../shared/games/seat';
import { makeAddress } from '../../shared/link/address';
import type { Neighbour } from '../../shared/protocol/listing';
import type { TableView } from '../../shared/table/view';

const CHAT_LINES = 100;

/** A terminal shows one table at a time. */
const replayCache = new ReplayCache<GameSettings, unknown>();

/** A table's current state, with its game's rules and text view. */
export function positionIn({ header, steps }: TableView) {
  const { rules, textView } = GAMES[header.settings.game];
  const state = replayCache.stateOf(rules, { ...header, steps });
  return { rules, textView, state, side: (seat: Seat): string => rules.sideOf(state, seat) };
}

export function neighbourFacts(neighbour: Neighbour) {
  const { name, kind, addresses } = neighbour;
  return { name, address: makeAddress(addresses[0]), kind, busy: neighbour.kind === 'player' && neighbour.busy };
}

/** Our requests that a broken link holds up. On a sound link they are confirmed too soon to be worth a line. */
export const heldUp = (session: SessionView | null): SessionView['waiting'] =>
  session && session.link !== 'connected' ? session.waiting : [];

function gameFacts(table: TableView): object {
  const { rules, textView, state, side } = positionIn(table);
  const { seat, turn, offer, outcome, clocks } = table;
  const sideOrNull = (whose: Seat | null): string | null => (whose === null ? null : side(whose));
  return {
    me: sideOrNull(seat),
    turn: sideOrNull(turn),
    moves: rules.moves(state),
    offer: offer && { kind: offer.kind, from: side(offer.from) },
    result: outcome && { winner: sideOrNull(outcome.winners.at(0) ?? null), reason: outcome.reason },
    clocks: clocks && Object.fromEntries(clocks.map((ms, each) => [side(each), Math.round(ms)])),
    ...textView.facts(state, seat),
    ...(table.audit && { audit: table.audit }),
  };
}

/** The state as `wuzi play --json` prints it. These keys are a public interface. */
export function reportOf({ session, invitations, neighbours, phones, lobby }: FullState): object {
  const chat = (session?.chat ?? []).flatMap((entry) =>
    entry.kind === 'talk' ? { from: entry.name, text: entry.text } : [],
  );
  const [invitation] = invitations;
  const doubted = session?.keyQuestion ?? (invitation?.newKey ? invitation : null);
  const link = session?.link ?? 'waiting';
  const waiting = heldUp(session).map(({ action }) => action);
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
    ...(session?.table && gameFacts(session.table)),
    ...(link === 'waiting' && { neighbours: neighbours.map(neighbourFacts) }),
    ...(phones.links.length > 0 && { join: phones.links[0].url }),
    ...(invitation && {
      invitation: { from: invitation.name, settings: invitation.settings, rejoins: invitation.rejoins },
    }),
    ...(doubted && { newKey: { name: doubted.name, address: doubted.address } }),
    ...(waiting.length > 0 && { waiting }),
  };
}
