import { type HostOptions, keyringsOf } from '../../app/hosted-game';
import type { Sessions } from '../../app/sessions';
import type { Seat } from '../../games/seat';
import type { Link } from '../../link/link';
import { THEIRS_TOO_OLD } from '../../protocol/capabilities';
import { type Greeting, type GreetingOf, secretProof } from '../../protocol/greeting';
import { makeServerMessage } from '../../protocol/messages';
import { NOT_A_HALL, NOT_RESUMED, NOT_WATCHABLE, UNKNOWN_GAME } from '../../protocol/refusals';
import { tellRecord } from '../../server/feed';
import { NOT_RECOGNISED } from '../../server/key-check';
import { Peer } from '../../server/peer';
import { TableHost } from '../../server/table-host';
import type { Journal } from '../../store/journal';
import { HOST } from '../../table/header';
import { isOver } from '../../table/table';
import type { Invitations } from './invitations';
import { guestSeatsOf } from './link-controller';

/** Someone who waits in an adjourned game calls every 2 s. */
const AWAITED_MS = 5000;

/** Sends each incoming link where its greeting asks: to the invitations, to a game, or to a game's record. */
export class Router {
  /** By match: when the other player last asked to go on with it. */
  private readonly askedAt = new Map<string, number>();

  constructor(
    private readonly sessions: Sessions,
    private readonly invitations: Invitations,
  ) {}

  route(link: Link, greeting: Greeting | null): void {
    if (!greeting) link.deny(THEIRS_TOO_OLD);
    else if (greeting.verb === 'Invite') this.invitations.receive(link, greeting);
    else if (greeting.verb === 'Resume') this.routeResume(link, greeting);
    else if (greeting.verb === 'Recall') this.routeRecall(link, greeting);
    else if (greeting.verb === 'Watch') this.routeWatch(link, greeting);
    else link.deny(NOT_A_HALL);
  }

  /** Whether the other player is at this adjourned match now, waiting to go on. */
  isAwaited(match: string): boolean {
    return this.options.world.now() - (this.askedAt.get(match) ?? -Infinity) < AWAITED_MS;
  }

  private get options(): HostOptions {
    return this.sessions.options;
  }

  private isOnScreen(journal: Journal): boolean {
    return journal === this.sessions.current?.client.journal;
  }

  private isPlayer(link: Link, { header }: Journal, seat: Seat): boolean {
    return this.options.pins.player.trusts(link, header.players[seat].id);
  }

  private routeResume(link: Link, resume: GreetingOf<'Resume'>): void {
    const { match, proof, watchable, ended } = resume;
    const journal = this.options.archive.latest(match);
    const guests = journal?.local.role === 'host' ? journal.local.guests : [];
    const guest = guests.find((each) => each && secretProof(each.secret, link.farEnd) === proof);
    if (!journal || !guest) {
      link.deny(UNKNOWN_GAME);
      return;
    }
    const seat = guests.indexOf(guest);
    const controller = this.isOnScreen(journal) && guestSeatsOf(this.sessions).find((each) => each.seat === seat);
    if (!this.isPlayer(link, journal, seat)) {
      if (controller) controller.askAbout(link);
      link.deny(NOT_RECOGNISED);
    } else if (controller) {
      controller.seatGuest(link, watchable, { lastSeen: resume, ended });
    } else if (journal.local.status === 'closed' || ended) {
      this.answerFromRecord(link, resume, journal, { seat, secret: guest.secret });
    } else {
      this.noteAwaited(link, match);
    }
  }

  private routeRecall(link: Link, { match, proof, over }: GreetingOf<'Recall'>): void {
    const journal = this.options.archive.latest(match);
    const { current } = this.sessions;
    const guest = current?.kind === 'guest' && journal && this.isOnScreen(journal) ? current : null;
    if (journal?.local.role !== 'guest' || secretProof(journal.local.secret, link.farEnd) !== proof) {
      link.deny(UNKNOWN_GAME);
    } else if (!this.isPlayer(link, journal, HOST)) {
      const { id, name } = journal.header.players[HOST];
      if (guest && !guest.connection.isConnected) guest.connection.keyCheck.ask(link, id, name);
      link.deny(NOT_RECOGNISED);
    } else if (guest) {
      guest.connection.wake(link);
      link.deny(NOT_RESUMED);
    } else if (journal.local.status === 'closed' || over) {
      this.sessions.results.answerRecall(link, journal);
    } else {
      journal.update({ address: link.address });
      this.noteAwaited(link, match);
    }
  }

  /** Only the host serves spectators, so a guest redirects them. A spectator of an adjourned game is told to wait. */
  private routeWatch(link: Link, watch: GreetingOf<'Watch'>): void {
    const { current } = this.sessions;
    const watched = watch.game && this.options.archive.latest(watch.game.match);
    if (watched?.local.role === 'host' && watched.local.status === 'adjourned') {
      link.deny(NOT_RESUMED);
    } else if (current?.kind === 'hosted') {
      current.spectators.admit(link, watch);
    } else if (current?.kind !== 'guest' || !current.client.table) {
      link.deny(NOT_WATCHABLE);
    } else {
      const { address } = current.connection.link;
      // An address means nothing across a switch, so there the spectator looks the host up by id.
      const isDirect = !link.address.browser && !address.browser;
      const referee = { id: current.client.table.header.players[HOST].id, address: isDirect ? address : undefined };
      link.send(makeServerMessage({ verb: 'Elsewhere', referee }));
      link.close();
    }
  }

  private noteAwaited(link: Link, match: string): void {
    this.askedAt.set(match, this.options.world.now());
    link.deny(NOT_RESUMED);
  }

  /** Answers a guest who comes back to a game that is no longer on our screen: each side hears how the other ended it. */
  private answerFromRecord(
    link: Link,
    resume: GreetingOf<'Resume'>,
    journal: Journal,
    { seat, secret }: { seat: Seat; secret: string },
  ): void {
    const { world, archive } = this.options;
    const host = new TableHost(world, archive, journal, { keyrings: keyringsOf(this.options) });
    if (resume.ended) host.recordOfflineEnding(seat, resume.ended, resume);
    if (isOver(host.table)) {
      host.recordOfflineEnding(HOST, 'leave', resume);
      journal.transition('close');
    }
    host.close();
    const peer = new Peer(link);
    peer.send({ verb: 'Welcome', secret });
    tellRecord(world, archive, journal, { peer, seat, lastSeen: resume, hangUp: true });
  }
}
