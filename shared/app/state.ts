import type { AwakeWorld } from '../base/awake';
import { LOOPBACK, makeAddress } from '../link/address';
import type { Neighbours } from '../link/discovery';
import type { Listing } from '../protocol/listing';
import type { Archive } from '../store/archive';
import { isWatchable } from './activity';
import type { AppState } from './bridge';
import type { OwnPresence } from './claims';
import type { Analysis } from './gomoku/analysis';
import type { Hints } from './hints';
import type { History } from './history';
import type { IncomingRouter } from './incoming-router';
import type { Invitations } from './invitations';
import type { Network } from './network';
import type { Notices } from './notices';
import type { Organiser } from './organiser';
import type { Phones } from './phones';
import { translated, translatedTable } from './players';
import type { Profile } from './preferences';
import type { SessionManager } from './session-manager';
import { type SessionView, viewSession } from './session-view';

/* What the app shows of itself: to its clients, and to the network. Everything here only reads. */

const SHOWN_UNFINISHED = 20;

export interface AppParts {
  world: AwakeWorld;
  profile: Profile;
  archive: Archive;
  network: Network;
  phones: Phones;
  neighbours: Neighbours<Listing>;
  sessions: SessionManager;
  invitations: Invitations;
  router: IncomingRouter;
  history: History;
  hints: Hints;
  analysis: Analysis;
  study: AppState['study'];
  organiser: Organiser;
  notices: Notices;
}

export const presenceOf = ({ world, network }: AppParts): OwnPresence => ({
  now: world.now(),
  interruptedAt: Math.max(world.wokeAt(), network.offlineAt),
});

function sessionOf(app: AppParts): SessionView | null {
  const { sessions, hints, neighbours, profile } = app;
  if (!sessions.current) return null;
  const view = viewSession(sessions.current, presenceOf(app), hints.current);
  const { table, calling } = view;
  const called =
    calling &&
    neighbours.list.find(({ addresses }) => addresses.some((at) => calling.addresses.includes(makeAddress(at))));
  return {
    ...view,
    table: table && translatedTable(table, profile.language),
    calling: calling && { ...calling, name: called?.name },
  };
}

function homeOf({
  archive,
  neighbours,
  history,
  router,
  profile,
}: AppParts): Pick<AppState, 'neighbours' | 'unfinished'> {
  const games = archive.current.filter(({ summary }) => summary.resumable);
  const ownMatches = games.map(({ journal }) => journal.header.match);
  return {
    neighbours: neighbours.list.map((neighbour) => {
      const showsOwnGame = neighbour.kind === 'player' && ownMatches.includes(neighbour.showing?.match ?? '');
      return { ...neighbour, ...(showsOwnGame && { showing: null }), tally: history.against(neighbour.id) };
    }),
    unfinished: games.slice(0, SHOWN_UNFINISHED).map(({ summary, journal }) => ({
      ...summary,
      opponent: translated(summary.opponent, profile.language),
      awaited: router.isAwaited(journal.header.match),
    })),
  };
}

export function stateOf(app: AppParts): AppState {
  const { profile, archive } = app;
  const { current } = app.sessions;
  // Home is not on the screen during a game, and its lists would cost something at every move.
  const home = current?.client.table ? { neighbours: [], unfinished: [] } : homeOf(app);
  const network = app.network.view();
  return {
    ...home,
    preferences: profile.preferences,
    language: profile.language,
    network,
    phones: app.phones.view(network.addresses.map((host) => `${host}:${network.port}`)),
    invitations: app.invitations.view(),
    session: sessionOf(app),
    lobby: current?.kind === 'hall' ? current.lobbyView() : null,
    organiser: app.organiser.hall?.view() ?? null,
    review: app.analysis.progress,
    study: app.study,
    notices: app.notices.list,
    historyVersion: archive.version,
    indexing: archive.progress,
  };
}

/** What discovery announces. */
export function listingOf({ profile, sessions }: Pick<AppParts, 'profile' | 'sessions'>): Listing {
  const { current, isFree } = sessions;
  const table = current && !isFree && isWatchable(current) ? current.client.table : null;
  const showing = table && {
    settings: table.header.settings,
    moves: table.game.moves(table.state).length,
    match: table.header.match,
  };
  return { kind: 'player', ...profile.player, busy: !isFree, showing };
}

/** Phones are sent it in the clear, so a player who is not listed goes by their address, and shows no game. */
export function listingForPhones(app: Pick<AppParts, 'profile' | 'sessions' | 'network'>): Listing {
  const { profile, sessions, network } = app;
  if (profile.preferences.listed) return listingOf(app);
  const [name = LOOPBACK] = network.view().addresses;
  return { kind: 'player', id: profile.id, name, busy: !sessions.isFree, showing: null };
}
