import type { Sessions } from '../../app/sessions';
import { DONE, problem, type Result, refuse } from '../../base';
import { type GameSettings, gameOf, hasHandicap, isForTwo } from '../../games/registry';
import { type Address, makeAddress, sameAddress } from '../../link/address';
import { NO_LISTENER } from '../../link/channel';
import type { Link } from '../../link/link';
import { canPlay, YOURS_TOO_OLD } from '../../protocol/capabilities';
import type { GreetingOf } from '../../protocol/greeting';
import { foldName } from '../../protocol/hall';
import { JOINING } from '../../protocol/refusals';
import type { Pins } from '../../store/pins';
import { type Player, type Wish, wishAt } from '../../table/header';
import { hasStepped, isGone } from '../../table/table';
import { hostDirect, openTable, openTableOf } from './hosting';
import { guestSeatsOf, type LinkController } from './link-controller';

const MAX_INVITATIONS = 5;

const BUSY = problem('busy', 'They are in another game. Try again later.', '对方正在对局，请稍后再试。');
const DECLINED = problem('declined', 'They declined the invitation.', '对方拒绝了邀请。');
const STILL_PLAYING = problem(
  'still-playing',
  'They are waiting in your unfinished game. Resume it from Home, or if it is not there, ask them to adjourn it.',
  '对方还在你们没下完的那盘棋里等你。请从首页继续；如果首页没有这盘棋，请对方先封盘。',
);

export interface InvitationView {
  id: string;
  name: string;
  address: string;
  isPhone: boolean;
  settings: GameSettings;
  wish: Wish;
  /** When both dialled: the keys of the settings in which theirs differ from ours. */
  differences: string[];
  /** They say that they are our missing guest, and have lost their copy of the game. Accepting gives them the seat. */
  rejoins: boolean;
  /** We have met this player with another key. Accepting takes the new one. */
  newKey: boolean;
  /** Accepting takes a seat at their open table. */
  toTable: boolean;
}

type Invite = GreetingOf<'Invite'>;

interface Invitation extends Invite {
  link: Link;
}

function valuesByKey(settings: GameSettings): Map<string, string> {
  const lines = gameOf(settings).describe(settings);
  return new Map([['game', settings.game], ...lines.map(({ key, value }) => [key, value.en] as const)]);
}

function differences(theirs: GameSettings, ours: GameSettings): string[] {
  const [theirValues, ourValues] = [theirs, ours].map(valuesByKey);
  const keys = new Set([...theirValues.keys(), ...ourValues.keys()]);
  return [...keys].filter((key) => theirValues.get(key) !== ourValues.get(key));
}

/** The invitations that wait for the player's answer. */
export class Invitations {
  private waiting: Invitation[] = [];
  private readonly pins: Pins;

  constructor(
    private readonly sessions: Sessions,
    /** Whether a caller has shown the code that stands for our player's consent. */
    private readonly hasConsent: (address: Address, code: string | undefined) => boolean,
  ) {
    this.pins = sessions.options.pins.player;
  }

  receive(link: Link, invite: Invite): void {
    const invitation = this.withTerms({ ...invite, link });
    const awaited = this.seatAwaiting(invitation);
    if (invite.player.id !== link.farEnd.id) {
      link.deny(DECLINED);
    } else if (link.address.browser && !canPlay(link, invitation.settings)) {
      link.deny(YOURS_TOO_OLD);
    } else if (awaited && !this.hasNewKey(invitation) && this.isSameInvitation(invitation, awaited)) {
      // They crashed before they had saved our acceptance, so they get the same game again.
      awaited.seatGuest(link, invite.watchable);
    } else if (this.mayWait(invitation)) {
      this.hold(invitation);
      const hasConsent = this.hasConsent(link.address, invite.code) && !this.hasNewKey(invitation);
      if (hasConsent) this.reply(link.id, true);
    } else {
      link.deny(awaited ? STILL_PLAYING : BUSY);
    }
  }

  /**
   * Answers those that need no asking. When two players invite each other, the one with the lower node id decides: at
   * once, if the settings agree. Whoever calls an open table is seated.
   */
  settle(): void {
    const agreed = this.decidable.find(
      (each) => this.crosses(each) && !this.hasNewKey(each) && this.differencesOf(each).length === 0,
    );
    if (agreed) this.reply(agreed.link.id, true);
    for (const { link } of this.waiting.filter((each) => this.asksForSeat(each) && !this.hasNewKey(each)))
      this.reply(link.id, true);
    for (const { link } of this.waiting.filter((each) => !this.mayWait(each))) {
      this.drop(link);
      link.deny(BUSY);
    }
  }

  reply(id: string, accept: boolean): Result<null> {
    const invitation = this.waiting.find(({ link }) => link.id === id);
    if (!invitation) return refuse('no-invitation', 'That invitation has been withdrawn.', '该邀请已被撤回。');
    const { link } = invitation;
    this.drop(link);
    const replied = accept ? this.accept(invitation) : DONE;
    if (!accept || !replied.ok) link.deny(accept ? BUSY : DECLINED);
    return replied;
  }

  view(): InvitationView[] {
    return this.decidable.map((invitation) => {
      const { settings, wish } = this.withTerms(invitation);
      return {
        id: invitation.link.id,
        name: this.nameOf(invitation),
        address: makeAddress(invitation.link.address),
        isPhone: invitation.link.address.browser === true,
        settings,
        wish: wishAt(settings, wish),
        differences: this.crosses(invitation) ? this.differencesOf(invitation) : [],
        rejoins: this.rejoins(invitation),
        newKey: this.hasNewKey(invitation),
        toTable: invitation.toTable === true,
      };
    });
  }

  /** The invitations that are ours to answer. */
  private get decidable(): Invitation[] {
    const isTheirsToAnswer = (invitation: Invitation): boolean =>
      this.crosses(invitation) && invitation.node < this.sessions.options.endpoint.node;
    return this.waiting.filter((invitation) => invitation.link.isUp && !isTheirsToAnswer(invitation));
  }

  /** A phone that has just scanned the code gets our next game's settings, and with a handicap, the side that we do not want. */
  private withTerms(invitation: Invitation): Invitation {
    if (!invitation.link.address.browser || !invitation.code) return invitation;
    const { game: settings, wish } = this.sessions.options.profile.preferences;
    const sideLeft = wishAt(settings, wish) === 'first' ? 'second' : 'first';
    return { ...invitation, settings, wish: hasHandicap(settings) ? sideLeft : 'either' };
  }

  /** Whether we could accept it now. */
  private mayWait(invitation: Invitation): boolean {
    return this.sessions.isFree || this.rejoins(invitation) || this.asksForSeat(invitation);
  }

  private asksForSeat({ toTable }: Invitation): boolean {
    return openTableOf(this.sessions) !== null && !toTable;
  }

  private accept(invitation: Invitation): Result<null> {
    const { link, player, watchable, toTable } = invitation;
    if (toTable) return this.join(link, player);
    if (!this.rejoins(invitation)) return this.host(this.withTerms(invitation));
    this.seatAwaiting(invitation)?.reseatGuest(link, watchable);
    return DONE;
  }

  private join(link: Link, { id, name }: Player): Result<null> {
    this.pins.pin(id, link.farEnd.key, name);
    const calling = this.sessions.invite({ addresses: [link.address], id });
    if (calling.ok) link.deny(JOINING);
    return calling;
  }

  /** Whoever accepts an invitation hosts the game, at the inviter's settings. One for more than two opens a table. */
  private host(invitation: Invitation): Result<null> {
    const { sessions } = this;
    const { link, player, settings, wish, watchable } = invitation;
    const { profile, endpoint } = sessions.options;
    if (openTableOf(sessions) || !isForTwo(settings)) {
      const opened = openTableOf(sessions) ? DONE : openTable(sessions, { settings });
      openTableOf(sessions)?.admit(link, invitation);
      return opened;
    }
    // With a handicap, the inviter's wish alone says who gets the help.
    const ownWish = hasHandicap(settings) ? 'either' : profile.preferences.wish;
    return hostDirect(sessions, settings, [
      { player: profile.player, key: endpoint.key, wish: ownWish },
      { player, key: link.farEnd.key, wish: wishAt(settings, wish), guest: { link, watchable } },
    ]);
  }

  /** Accepting a new key replaces the key that is pinned for that id, so the question uses the pinned name. */
  private nameOf(invitation: Invitation): string {
    const { id, name } = this.claimedPlayer(invitation);
    return this.hasNewKey(invitation) ? this.pins.nameOf(id) || name : invitation.player.name;
  }

  /** Whom the caller claims to be: our guest if they ask for that seat, or else the player in the invitation. */
  private claimedPlayer(invitation: Invitation): Player {
    return this.seatAwaiting(invitation)?.guestPlayer ?? invitation.player;
  }

  private hasNewKey(invitation: Invitation): boolean {
    return !this.pins.trusts(invitation.link, this.claimedPlayer(invitation).id);
  }

  /** The seat in the game that we host whose guest has the caller's id or name, if no other live link holds it. */
  private seatAwaiting({ player, link, toTable }: Invitation): LinkController | undefined {
    const { current, isFree } = this.sessions;
    const table = current?.client.table;
    const seats = isFree || toTable ? [] : guestSeatsOf(this.sessions);
    const open = seats.filter((each) => !(table && isGone(table, each.seat)) && each.mayBeReplacedBy(link));
    return (
      open.find(({ guestPlayer }) => guestPlayer.id === player.id) ??
      open.find(({ guestPlayer }) => foldName(guestPlayer.name) === foldName(player.name))
    );
  }

  /** Ids and names are public, so only our player can give the seat to someone who has lost the game or reinstalled. */
  private rejoins(invitation: Invitation): boolean {
    const match = this.sessions.current?.client.table?.header.match;
    return !!match && !!this.seatAwaiting(invitation) && !invitation.unfinished.includes(match);
  }

  /** Whether our table is just what accepting this invitation makes, and that guest has yet to move. */
  private isSameInvitation({ settings }: Invite, { seat }: LinkController): boolean {
    const table = this.sessions.current?.client.table;
    if (table?.header.number !== 1 || hasStepped(table, seat)) return false;
    return !isForTwo(table.header.settings) || differences(settings, table.header.settings).length === 0;
  }

  /** Whether it comes from the player whom we are inviting. */
  private crosses({ link, toTable }: Invitation): boolean {
    const connection = this.sessions.calling?.connection;
    if (!connection || toTable) return false;
    const isSameRun = connection.link.farEnd.run === link.farEnd.run;
    return isSameRun || connection.addresses.some((to) => sameAddress(to, link.address));
  }

  private differencesOf({ settings, wish }: Invitation): string[] {
    const ours = this.sessions.calling?.proposal;
    const disagreeOnHelp = hasHandicap(settings) && wish === ours?.wish;
    return [...differences(settings, ours?.settings ?? settings), ...(disagreeOnHelp ? ['handicap'] : [])];
  }

  private hold(invitation: Invitation): void {
    const { link } = invitation;
    const stale = this.waiting.filter((other) => other.link.farEnd.key === link.farEnd.key || !other.link.isUp);
    for (const other of stale) {
      this.drop(other.link);
      other.link.end();
    }
    if (this.waiting.length >= MAX_INVITATIONS) {
      link.deny(BUSY);
      return;
    }
    this.waiting.push(invitation);
    link.listener = { ...NO_LISTENER, change: this.sessions.options.changed, closed: () => this.drop(link) };
    this.sessions.options.changed();
  }

  private drop(link: Link): void {
    this.waiting = this.waiting.filter((invitation) => invitation.link !== link);
    this.sessions.options.changed();
  }
}
