import { hash } from '../base/hash';
import { problem } from '../base/result';
import type { Address } from '../link/address';
import type { Link } from '../link/link';
import type { Message } from '../link/message';
import type { ClassicMessage } from '../protocol/classic';
import { type GreetingOf, parseGreeting } from '../protocol/greeting';
import { ClassicOpponent } from '../session/classic';
import { askEnding, tellEnding } from '../session/ending';
import { GuestSession } from '../session/guest';
import { NOT_RESUMED, RemoteOpponent, UNKNOWN_GAME } from '../session/remote';
import type { Context } from './engine';
import type { Invitations } from './invitations';
import type { SessionManager } from './session-manager';
import { NOT_WATCHABLE } from './session-view';

/** Someone who calls about an adjourned game does so every 2 s. */
const KNOCK_MS = 5000;

const NOT_UNDERSTOOD = problem(
  'not-understood',
  'That is a player, not a hall, or its Wuzi is too old for this game.',
  '该地址是玩家而不是大厅，或其 Wuzi 版本过旧，不支持此对局。',
);

/** Answers whoever calls: with an invitation, to go on with a game, or to watch. */
export class IncomingRouter {
  /** By match: when the other player last asked to go on with it. */
  private readonly knocks = new Map<string, number>();

  constructor(
    private readonly context: Context,
    private readonly sessions: SessionManager,
    private readonly invitations: Invitations,
  ) {}

  answer(link: Link, first: Message): void {
    const greeting = parseGreeting(first);
    if (!greeting) link.deny(NOT_UNDERSTOOD);
    else if (greeting.verb === 'Invite') this.invitations.receive(link, greeting);
    else if (greeting.verb === 'Resume') this.answerResume(link, greeting);
    else if (greeting.verb === 'Recall') this.answerRecall(link, greeting);
    else if (this.sessions.session) this.sessions.session.admitSpectator(link, greeting.name);
    else link.deny(NOT_WATCHABLE);
    this.context.changed();
  }

  /** Until our greeting is answered, a bare message from the address we call shows that it is the classic program. */
  hearBare(bare: ClassicMessage, from: Address): void {
    const { calling } = this.sessions;
    const called = calling?.link.phase === 'greeting' && calling.addresses.find(({ host }) => host === from.host);
    if (called && bare.verb !== 'Exit') {
      const { wish } = calling.proposal;
      this.sessions.playClassic(called, wish === 'either' ? 'second' : wish);
    }
    const classic = this.sessions.opponent(ClassicOpponent);
    if (classic?.address.host === from.host) classic.receive(bare);
  }

  isKnocking(match: string): boolean {
    return this.context.world.now() - (this.knocks.get(match) ?? -Infinity) < KNOCK_MS;
  }

  private answerResume(link: Link, resume: GreetingOf<'Resume'>): void {
    const journal = this.context.archive.latest(resume.match);
    const remote = this.sessions.opponent(RemoteOpponent);
    if (journal?.own.secret !== resume.secret || !journal.isRefereedHere) {
      link.deny(UNKNOWN_GAME);
    } else if (remote && journal === this.sessions.session?.journal) {
      remote.admit(link, resume);
    } else if (journal.own.status === 'closed' || resume.ended) {
      tellEnding(this.context, journal, link, resume);
    } else {
      this.knock(link, resume.match);
    }
  }

  private answerRecall(link: Link, { match, proof }: GreetingOf<'Recall'>): void {
    const journal = this.context.archive.latest(match);
    const { session } = this.sessions;
    const secret = journal?.own.secret;
    if (!journal || !secret || hash(secret) !== proof) {
      link.deny(UNKNOWN_GAME);
    } else if (session instanceof GuestSession && journal === session.journal) {
      session.recalled(link.address);
      link.deny(NOT_RESUMED);
    } else if (journal.own.status === 'closed') {
      askEnding(this.context, journal, link);
    } else {
      journal.note({ address: link.address });
      this.knock(link, match);
    }
  }

  private knock(link: Link, match: string): void {
    this.knocks.set(match, this.context.world.now());
    link.deny(NOT_RESUMED);
  }
}
