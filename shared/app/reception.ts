import { hash } from '../base/hash';
import { ok, problem, type Result, refuse } from '../base/result';
import { type GameSettings, gameOf } from '../games';
import { type Address, makeAddress, sameAddress } from '../link/address';
import { DEAF, type Link } from '../link/link';
import { ClassicOpponent } from '../session/classic';
import type { Context } from '../session/context';
import { GuestSession } from '../session/guest';
import { HostSession, NOT_WATCHABLE } from '../session/host';
import { NOT_RESUMED, RemoteOpponent, tellEnding, UNKNOWN_GAME } from '../session/remote';
import { GUEST, HOST, type Wish } from '../table/match';
import { hasStepped } from '../table/table';
import type { Bare } from '../wire/classic';
import { type GreetingOf, parseGreeting } from '../wire/greeting';
import type { Message } from '../wire/message';
import type { Seating } from './seating';

const MAX_INVITATIONS = 5;
/** Someone who calls about an adjourned game does so every 2 s. */
const KNOCK_MS = 5000;

const BUSY = problem('busy', 'They are in another game. Try again later.', '对方正在对局，请稍后再试。');
const DECLINED = problem('declined', 'They declined the invitation.', '对方拒绝了邀请。');
const STILL_PLAYING = problem(
  'still-playing',
  'They are waiting in your unfinished game. Resume it from Home.',
  '对方还在你们没下完的那盘棋里等你，请从首页继续。',
);
const NOT_UNDERSTOOD = problem(
  'not-understood',
  'That is a player, not a hall, or its Wuzi is too old for this game.',
  '该地址是玩家而不是大厅，或其 Wuzi 版本过旧，不支持此对局。',
);

export interface InvitationView {
  id: string;
  name: string;
  address: string;
  settings: GameSettings;
  wish: Wish;
  /** When both dialled: the keys of the settings in which theirs differ from ours. */
  differences: string[];
}

interface Invitation extends GreetingOf<'Invite'> {
  link: Link;
}

function differences(theirs: GameSettings, ours: GameSettings): string[] {
  const [mine, lines] = [ours, theirs].map((settings) => gameOf(settings).describe(settings));
  return lines
    .filter(({ key, value }) => mine.find((line) => line.key === key)?.value.en !== value.en)
    .map(({ key }) => key);
}

/** Answers whoever calls: with an invitation, to go on with a game, or to watch. */
export class Reception {
  private invitations: Invitation[] = [];
  /** By match: when the other player last asked to go on with it. */
  private readonly knocks = new Map<string, number>();

  constructor(
    private readonly context: Context,
    private readonly seating: Seating,
  ) {}

  answer(link: Link, first: Message): void {
    const greeting = parseGreeting(first);
    if (!greeting) link.deny(NOT_UNDERSTOOD);
    else if (greeting.verb === 'Invite') this.answerInvite(link, greeting);
    else if (greeting.verb === 'Resume') this.answerResume(link, greeting);
    else if (greeting.verb === 'Recall') this.answerRecall(link, greeting);
    else this.answerWatch(link, greeting.name);
    this.context.changed();
  }

  /** Until our greeting is answered, a bare message from the address we call shows that it is the classic program. */
  hearBare(bare: Bare, from: Address): void {
    const { calling } = this;
    const called = calling?.link.phase === 'greeting' && calling.addresses.find(({ host }) => host === from.host);
    if (called && bare.verb !== 'Exit') {
      const { wish } = calling.proposal;
      this.seating.playClassic(called, wish === 'either' ? 'second' : wish);
    }
    const classic = this.seating.opponent(ClassicOpponent);
    if (classic?.address.host === from.host) classic.receive(bare);
  }

  /** When two players invite each other, the one with the lower node id decides: at once, if the settings agree. */
  review(): void {
    const agreed = this.decidable.find(
      (invitation) => this.crosses(invitation) && this.differ(invitation).length === 0,
    );
    if (agreed) this.reply(agreed.link.id, true);
    if (!this.seating.isFree) for (const { link } of this.invitations.splice(0)) link.deny(BUSY);
  }

  reply(id: string, accept: boolean): Result<null> {
    const invitation = this.invitations.find(({ link }) => link.id === id);
    if (!invitation) return refuse('no-invitation', 'That invitation has been withdrawn.', '该邀请已被撤回。');
    this.drop(invitation.link);
    if (accept) return this.seating.host(invitation.link, invitation);
    invitation.link.deny(DECLINED);
    return ok(null);
  }

  isKnocking(match: string): boolean {
    return this.context.world.now() - (this.knocks.get(match) ?? -Infinity) < KNOCK_MS;
  }

  view(): InvitationView[] {
    return this.decidable.map((invitation) => ({
      id: invitation.link.id,
      name: invitation.player.name,
      address: makeAddress(invitation.link.address),
      settings: invitation.settings,
      wish: invitation.wish,
      differences: this.crosses(invitation) ? this.differ(invitation) : [],
    }));
  }

  private get calling(): GuestSession | null {
    const { session } = this.seating;
    return session instanceof GuestSession && session.isCalling ? session : null;
  }

  /** The invitations that are ours to answer. */
  private get decidable(): Invitation[] {
    const own = this.context.endpoint.node;
    return this.invitations.filter(
      (invitation) => invitation.link.isUp && !(this.crosses(invitation) && invitation.node < own),
    );
  }

  private crosses({ node, link }: Invitation): boolean {
    const { calling } = this;
    return !!calling && (calling.link.peer === node || calling.addresses.some((to) => sameAddress(to, link.address)));
  }

  private differ({ settings }: Invitation): string[] {
    return differences(settings, this.calling?.proposal.settings ?? settings);
  }

  private drop(link: Link): void {
    this.invitations = this.invitations.filter((invitation) => invitation.link !== link);
    this.context.changed();
  }

  private answerInvite(link: Link, invite: GreetingOf<'Invite'>): void {
    const remote = this.seating.opponent(RemoteOpponent);
    const table = this.seating.session?.table;
    const returning = remote && !this.seating.isFree && table?.header.players[GUEST].id === invite.player.id;
    if (returning && table.header.number === 1 && !hasStepped(table, GUEST) && remote.mayBeReplacedBy(link)) {
      // They died before they had saved our acceptance.
      remote.admit(link, { watchable: invite.watchable, number: 1 });
    } else if (!this.seating.isFree) {
      link.deny(returning ? STILL_PLAYING : BUSY);
    } else {
      const stale = this.invitations.filter((other) => other.node === invite.node || !other.link.isUp);
      for (const other of stale) other.link.end();
      if (this.invitations.length >= MAX_INVITATIONS) link.deny(BUSY);
      else this.hold(link, invite);
    }
  }

  private hold(link: Link, invite: GreetingOf<'Invite'>): void {
    this.invitations.push({ ...invite, link });
    link.listener = { ...DEAF, change: this.context.changed, closed: () => this.drop(link) };
  }

  private answerResume(link: Link, resume: GreetingOf<'Resume'>): void {
    const journal = this.context.archive.latest(resume.match);
    const remote = this.seating.opponent(RemoteOpponent);
    if (journal?.own.secret !== resume.secret || journal.own.seat !== HOST) {
      link.deny(UNKNOWN_GAME);
    } else if (remote && journal === this.seating.session?.journal) {
      remote.admit(link, resume);
    } else if (journal.own.status === 'closed' || resume.ended) {
      tellEnding(this.context, journal, link, resume);
    } else {
      this.knock(link, resume.match);
    }
  }

  private answerRecall(link: Link, { match, proof }: GreetingOf<'Recall'>): void {
    const journal = this.context.archive.latest(match);
    const { session } = this.seating;
    const secret = journal?.own.secret;
    if (!journal || !secret || hash(secret) !== proof) {
      link.deny(UNKNOWN_GAME);
    } else if (session instanceof GuestSession && journal === session.journal) {
      session.recalled(link.address);
      link.deny(NOT_RESUMED);
    } else if (journal.own.status === 'closed') {
      link.send(['Ended', secret, journal.own.ended ?? 'leave', String(journal.header.number)]);
      link.close();
    } else {
      journal.note({ address: link.address });
      this.knock(link, match);
    }
  }

  private knock(link: Link, match: string): void {
    this.knocks.set(match, this.context.world.now());
    link.deny(NOT_RESUMED);
  }

  private answerWatch(link: Link, name: string): void {
    const { session } = this.seating;
    if (session instanceof HostSession) {
      session.admitSpectator(link, name);
    } else if (session instanceof GuestSession && session.table) {
      link.send(['Elsewhere', JSON.stringify(session.link.address)]);
      link.close();
    } else {
      link.deny(NOT_WATCHABLE);
    }
  }
}
