import { ok, problem, type Result, refuse } from '../base/result';
import { type GameSettings, gameOf } from '../games/registry';
import { makeAddress, sameAddress } from '../link/address';
import { type Link, NO_LISTENER } from '../link/link';
import type { GreetingOf } from '../protocol/greeting';
import { RemoteOpponent } from '../session/remote';
import { GUEST, type Wish } from '../table/match';
import { hasStepped } from '../table/table';
import type { Context } from './engine';
import type { SessionManager } from './session-manager';

const MAX_INVITATIONS = 5;

const BUSY = problem('busy', 'They are in another game. Try again later.', '对方正在对局，请稍后再试。');
const DECLINED = problem('declined', 'They declined the invitation.', '对方拒绝了邀请。');
const STILL_PLAYING = problem(
  'still-playing',
  'They are waiting in your unfinished game. Resume it from Home.',
  '对方还在你们没下完的那盘棋里等你，请从首页继续。',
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

/** Where invitations wait for the player's answer. */
export class Invitations {
  private invitations: Invitation[] = [];

  constructor(
    private readonly context: Context,
    private readonly sessions: SessionManager,
  ) {}

  receive(link: Link, invite: GreetingOf<'Invite'>): void {
    const remote = this.sessions.opponent(RemoteOpponent);
    const table = this.sessions.session?.table;
    const returning = remote && !this.sessions.isFree && table?.header.players[GUEST].id === invite.player.id;
    const unbegun = returning && table.header.number === 1 && !hasStepped(table, GUEST);
    if (unbegun && differences(invite.settings, table.header.settings).length === 0 && remote.mayBeReplacedBy(link)) {
      // They died before they had saved our acceptance.
      remote.admit(link, { watchable: invite.watchable, number: 1 });
    } else if (!this.sessions.isFree) {
      link.deny(returning ? STILL_PLAYING : BUSY);
    } else {
      const stale = this.invitations.filter((other) => other.node === invite.node || !other.link.isUp);
      for (const other of stale) other.link.end();
      if (this.invitations.length >= MAX_INVITATIONS) link.deny(BUSY);
      else this.hold(link, invite);
    }
  }

  /** When two players invite each other, the one with the lower node id decides: at once, if the settings agree. */
  settle(): void {
    const agreed = this.decidable.find(
      (invitation) => this.crosses(invitation) && this.differ(invitation).length === 0,
    );
    if (agreed) this.reply(agreed.link.id, true);
    if (!this.sessions.isFree) for (const { link } of this.invitations.splice(0)) link.deny(BUSY);
  }

  reply(id: string, accept: boolean): Result<null> {
    const invitation = this.invitations.find(({ link }) => link.id === id);
    if (!invitation) return refuse('no-invitation', 'That invitation has been withdrawn.', '该邀请已被撤回。');
    this.drop(invitation.link);
    const replied = accept ? this.sessions.host(invitation.link, invitation) : ok(null);
    if (!accept || !replied.ok) invitation.link.deny(accept ? BUSY : DECLINED);
    return replied;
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

  /** The invitations that are ours to answer. */
  private get decidable(): Invitation[] {
    const own = this.context.endpoint.node;
    return this.invitations.filter(
      (invitation) => invitation.link.isUp && !(this.crosses(invitation) && invitation.node < own),
    );
  }

  private crosses({ node, link }: Invitation): boolean {
    const { calling } = this.sessions;
    return !!calling && (calling.link.peer === node || calling.addresses.some((to) => sameAddress(to, link.address)));
  }

  private differ({ settings }: Invitation): string[] {
    return differences(settings, this.sessions.calling?.proposal.settings ?? settings);
  }

  private drop(link: Link): void {
    this.invitations = this.invitations.filter((invitation) => invitation.link !== link);
    this.context.changed();
  }

  private hold(link: Link, invite: GreetingOf<'Invite'>): void {
    this.invitations.push({ ...invite, link });
    link.listener = { ...NO_LISTENER, change: this.context.changed, closed: () => this.drop(link) };
  }
}
