import type { AwakeWorld } from '../base/awake';
import type { ResultSync } from '../client/results';
import type { Address } from '../link/address';
import type { Link } from '../link/link';
import { THEIRS_TOO_OLD } from '../protocol/capabilities';
import type { ClassicMessage } from '../protocol/classic';
import { type Greeting, type GreetingOf, secretProof } from '../protocol/greeting';
import { makeServerMessage } from '../protocol/messages';
import { NOT_A_HALL, NOT_RESUMED, NOT_WATCHABLE, REFEREED_ELSEWHERE, UNKNOWN_GAME } from '../protocol/refusals';
import { answerFromRecord } from '../server/direct-host';
import { NOT_RECOGNISED } from '../server/key-check';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import { farIdOf } from '../store/local-state';
import type { Pins } from '../store/pins';
import { HOST } from '../table/match';
import type { Invitations } from './invitations';
import { ClassicOpponent } from './opponents/classic';
import type { SessionManager } from './session-manager';

/** Someone who waits in an adjourned game calls every 2 s. */
const AWAITED_MS = 5000;

/** Sends each incoming link where its greeting asks: to the invitations, to a game, or to a game's record. */
export class IncomingRouter {
  /** By match: when the other player last asked to go on with it. */
  private readonly askedAt = new Map<string, number>();

  constructor(
    private readonly world: AwakeWorld,
    private readonly archive: Archive,
    private readonly pins: Pins,
    private readonly sessions: SessionManager,
    private readonly invitations: Invitations,
    private readonly results: ResultSync,
  ) {}

  route(link: Link, greeting: Greeting | null): void {
    if (!greeting) link.deny(THEIRS_TOO_OLD);
    else if (greeting.verb === 'Invite') this.invitations.receive(link, greeting);
    else if (greeting.verb === 'Resume') this.routeResume(link, greeting);
    else if (greeting.verb === 'Recall') this.routeRecall(link, greeting);
    else if (greeting.verb === 'Watch') this.routeWatch(link, greeting);
    else link.deny(NOT_A_HALL);
  }

  /** Until our greeting is answered, a classic message from the address we call shows that it is the classic program. */
  routeClassic(message: ClassicMessage, from: Address): void {
    const { sessions } = this;
    const { calling } = sessions;
    const isUnanswered = calling?.connection.link.phase === 'greeting';
    const called = isUnanswered && calling.connection.addresses.find(({ host }) => host === from.host);
    if (called && message.verb !== 'Exit')
      sessions.playClassic(called, calling.proposal?.wish === 'first' ? 'first' : 'second');
    const opponent = sessions.current?.kind === 'hosted' && sessions.current.opponent;
    if (opponent instanceof ClassicOpponent && opponent.address.host === from.host) opponent.receive(message);
  }

  /** Whether the other player is at this adjourned match now, waiting to go on. */
  isAwaited(match: string): boolean {
    return this.world.now() - (this.askedAt.get(match) ?? -Infinity) < AWAITED_MS;
  }

  private isOnScreen(journal: Journal): boolean {
    return journal === this.sessions.current?.client.journal;
  }

  private isOpponent({ farEnd }: Link, { header, local }: Journal): boolean {
    return this.pins.trusts(farEnd, farIdOf(header, local));
  }

  private routeResume(link: Link, resume: GreetingOf<'Resume'>): void {
    const { match, proof, watchable, ended } = resume;
    const journal = this.archive.latest(match);
    if (journal?.local.role !== 'host' || secretProof(journal.local.secret, link.farEnd) !== proof) {
      link.deny(UNKNOWN_GAME);
    } else if (!this.isOpponent(link, journal)) {
      if (this.isOnScreen(journal)) this.sessions.direct?.askAbout(link);
      link.deny(NOT_RECOGNISED);
    } else if (this.isOnScreen(journal)) {
      this.sessions.direct?.seatGuest(link, watchable, { lastSeen: resume, ended });
    } else if (journal.local.status === 'closed' || ended) {
      answerFromRecord(this.world, this.archive, journal, link, resume);
    } else {
      this.noteAwaited(link, match);
    }
  }

  private routeRecall(link: Link, { match, proof, over }: GreetingOf<'Recall'>): void {
    const journal = this.archive.latest(match);
    const { current } = this.sessions;
    const guest = current?.kind === 'guest' && journal && this.isOnScreen(journal) ? current : null;
    if (journal?.local.role !== 'guest' || secretProof(journal.local.secret, link.farEnd) !== proof) {
      link.deny(UNKNOWN_GAME);
    } else if (!this.isOpponent(link, journal)) {
      guest?.askAbout(link, journal.header.players[HOST]);
      link.deny(NOT_RECOGNISED);
    } else if (guest) {
      guest.recalled(link.address);
      link.deny(NOT_RESUMED);
    } else if (journal.local.status === 'closed' || over) {
      this.results.answerRecall(link, journal);
    } else {
      journal.update({ address: link.address });
      this.noteAwaited(link, match);
    }
  }

  /** Spectators sit at the host's table, so a guest sends them there. One who was at an adjourned game may wait for it. */
  private routeWatch(link: Link, watch: GreetingOf<'Watch'>): void {
    const { current, direct } = this.sessions;
    const watched = watch.game && this.archive.latest(watch.game.match);
    if (watched?.local.role === 'host' && watched.local.status === 'adjourned') {
      link.deny(NOT_RESUMED);
    } else if (direct) {
      direct.admitSpectator(link, watch);
    } else if (current?.kind === 'guest' && current.client.table) {
      this.redirectSpectator(link, current.connection.link.address);
    } else {
      link.deny(NOT_WATCHABLE);
    }
  }

  /** A phone reaches only the copy that served its page. */
  private redirectSpectator(link: Link, host: Address): void {
    if (link.address.browser) {
      link.deny(REFEREED_ELSEWHERE);
      return;
    }
    link.send(makeServerMessage({ verb: 'Elsewhere', address: host }));
    link.close();
  }

  private noteAwaited(link: Link, match: string): void {
    this.askedAt.set(match, this.world.now());
    link.deny(NOT_RESUMED);
  }
}
