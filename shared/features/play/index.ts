import * as v from 'valibot';
import { keyCheckOf } from '../../app/activity';
import type { Needs } from '../../app/app';
import { checkClaim } from '../../app/claim';
import { call, Nothing, Typed } from '../../app/feature';
import { localClient } from '../../app/hosted-game';
import { Target } from '../../app/network';
import { secondPlayer, translated } from '../../app/players';
import { MAX_RECENT } from '../../app/preferences';
import type { Sessions } from '../../app/sessions';
import { type Cancel, DONE, Id, type Result, refuse } from '../../base';
import { NO_TABLE, type TableClient } from '../../client/table-client';
import { GameSettings, gameOf, isForTwo } from '../../games/registry';
import { Seat } from '../../games/seat';
import type { Address } from '../../link/address';
import { announce } from '../../link/discovery';
import type { Link } from '../../link/link';
import type { Greeting } from '../../protocol/greeting';
import type { Listing, Neighbour } from '../../protocol/listing';
import { SeatAction } from '../../protocol/seating';
import { NO_QUESTION } from '../../server/key-check';
import type { Peer } from '../../server/peer';
import type { Summary } from '../../store/archive';
import { botAt, Notes } from '../../store/local-state';
import { Action, LeaveMode } from '../../table/event';
import type { Tally } from '../history';
import { openTable, openTableOf } from './hosting';
import { Invitations } from './invitations';
import { type GuestListener, guestSeatsOf, LinkController } from './link-controller';
import { Router } from './router';

export { openTable };

/** The guests at the direct table that we host, if we host one. */
export const guestsOf = (sessions: Sessions): Peer<Link>[] =>
  guestSeatsOf(sessions).flatMap(({ guest }) => guest ?? []);

const SHOWN_UNFINISHED = 20;

const FOR_TWO = refuse(
  'for-two',
  'A game for two needs no open table. Invite someone.',
  '两人对局不用开桌，直接邀请对方即可。',
);

/** `seat` is the one that they are offered at our open table. */
const Invitee = v.intersect([Target, v.object({ seat: v.optional(Seat) })]);
const Reply = v.object({ id: Id, accept: v.boolean() });

/** What Home lists. `awaited`: the other player is at that game now, waiting to go on. */
interface HomeLists {
  neighbours: (Neighbour & { tally: Tally | null })[];
  unfinished: (Summary & { awaited: boolean })[];
}

interface PlayNeeds extends Pick<GuestListener, 'pointed'> {
  tallyAgainst(id: string): Tally | null;
  /** Whether a caller has shown the code that stands for our player's consent. */
  hasConsent(address: Address, code: string | undefined): boolean;
}

/** Finding people, games with them or on one screen, and what a player does at any table. */
export function playFeature(
  app: Needs<'world' | 'profile' | 'archive' | 'network' | 'endpoint' | 'sessions' | 'presence'>,
  { tallyAgainst, hasConsent, pointed }: PlayNeeds,
) {
  const { world, profile, archive, network, endpoint, sessions } = app;
  const invitations = new Invitations(sessions, hasConsent);
  const router = new Router(sessions, invitations);
  let stopAnnouncing: Cancel | undefined;
  sessions.controllers.host = (host, seat) =>
    (botAt(host.journal.local, seat) && sessions.controllers.computer?.(host, seat)) ||
    new LinkController(sessions.options, host, seat, {
      consentChanged: () => sessions.current?.applyPreferences?.(),
      pointed,
    });
  sessions.controllers.screen = (host, seat) => localClient(sessions.options, host, seat);

  function homeLists(): HomeLists {
    // Home is not on the screen during a game, and its lists would cost something at every move.
    if (sessions.current?.client.table) return { neighbours: [], unfinished: [] };
    const games = archive.current.filter(({ summary }) => summary.resumable);
    const ownMatches = games.map(({ journal }) => journal.header.match);
    return {
      neighbours: network.neighbours.list.map((neighbour) => {
        const showsOwnGame = neighbour.kind === 'player' && ownMatches.includes(neighbour.showing?.match ?? '');
        return { ...neighbour, ...(showsOwnGame && { showing: null }), tally: tallyAgainst(neighbour.id) };
      }),
      unfinished: games.slice(0, SHOWN_UNFINISHED).map(({ summary, journal }) => ({
        ...summary,
        opponent: translated(summary.opponent, profile.language),
        awaited: router.isAwaited(journal.header.match),
      })),
    };
  }

  async function dial(target: Target, purpose: 'invite' | 'watch', seat?: Seat): Promise<Result<null>> {
    const destination = await network.locate(target, profile.preferences.peerPort);
    if (!destination.ok) return destination;
    if ('address' in target && !destination.value.addresses[0].browser) {
      const typed = target.address.trim();
      const recent = [typed, ...profile.preferences.recent.filter((other) => other !== typed)];
      profile.change({ recent: recent.slice(0, MAX_RECENT) });
    }
    if (purpose === 'watch') return sessions.watch(destination.value);
    const listed = network.neighbours.list.find((each) => 'node' in target && each.node === target.node);
    const hasNoTable = listed?.kind === 'player' && !listed.table;
    if (hasNoTable && sessions.isFree && !isForTwo(profile.preferences.game)) open();
    const table = openTableOf(sessions);
    table?.invite(destination.value, seat);
    return table ? DONE : sessions.invite(destination.value);
  }

  function open(): Result<null> {
    const { game } = profile.preferences;
    return isForTwo(game) ? FOR_TWO : openTable(sessions, { settings: game });
  }

  function playHere(chosen = profile.preferences.game): Result<null> {
    const settings = gameOf(chosen).forOneScreen(chosen);
    return sessions.host('screen', settings, secondPlayer(profile.language), ['first', 'second'], { role: 'screen' });
  }

  function act(action: Action): Result<null> {
    const { current } = sessions;
    if (!current) return NO_TABLE;
    const isPlayersClaim = action.kind === 'claim' && current.client.seat !== null;
    const allowed = isPlayersClaim ? checkClaim(current, app.presence) : DONE;
    return allowed.ok ? current.act(action) : allowed;
  }

  function acceptKey({ id, accept }: v.InferOutput<typeof Reply>): Result<null> {
    const { current } = sessions;
    if (!current) return NO_TABLE;
    return current.connection?.answerKeyQuestion(id, accept) ?? keyCheckOf(current)?.answer(id, accept) ?? NO_QUESTION;
  }

  function atTable(use: (client: TableClient) => void): Result<null> {
    if (!sessions.current) return NO_TABLE;
    use(sessions.current.client);
    return DONE;
  }

  return {
    invitations,
    calls: {
      invite: call(Invitee, (invitee) => dial(invitee, 'invite', invitee.seat)),
      watch: call(Target, (target) => dial(target, 'watch')),
      answer: call(Reply, ({ id, accept }) => invitations.reply(id, accept)),
      /** Answers the session's `keyQuestion`. */
      acceptKey: call(Reply, acceptKey),
      openTable: call(Nothing, open),
      seat: call(SeatAction, (action) => sessions.current?.client.requestSeat(action) ?? NO_TABLE),
      playHere: call(v.optional(GameSettings), playHere),
      resume: call(Typed, (id) => sessions.resume(archive.open(id))),
      act: call(Action, act),
      leave: call(LeaveMode, (mode) => atTable(() => sessions.leave(mode))),
      note: call(Notes, (notes) => atTable((client) => client.setDisplay({ notes }))),
      clearChat: call(Nothing, () => atTable((client) => client.clearChat())),
      muteSpectators: call(v.boolean(), (muted) => atTable((client) => client.setDisplay({ muted }))),
    },
    state: () => ({ ...homeLists(), invitations: invitations.view() }),
    start() {
      const listing = (): Listing | null => (profile.preferences.listed ? sessions.listing : null);
      stopAnnouncing = announce(world, endpoint, network.net.adapters, listing);
    },
    follow: () => invitations.settle(),
    answer: (link: Link, greeting: Greeting | null) => router.route(link, greeting),
    stop() {
      stopAnnouncing?.();
      return DONE;
    },
  };
}
