import type { Sessions } from '../../app/sessions';
import { ok, problem, type Result, refuse } from '../../base';
import { type GameSettings, gameOf, hasHandicap, seatsOf } from '../../games/registry';
import { type Address, makeAddress, sameAddress } from '../../link/address';
import { NO_LISTENER } from '../../link/channel';
import type { Link } from '../../link/link';
import { canPlay, YOURS_TOO_OLD } from '../../protocol/capabilities';
import type { GreetingOf } from '../../protocol/greeting';
import { foldName } from '../../protocol/hall';
import type { Pins } from '../../store/pins';
import { GUEST, type Player, type Wish, wishAt } from '../../table/header';
import { hasStepped, type Table } from '../../table/table';
import { guestSeatOf } from './link-controller';

const MAX_INVITATIONS = 5;

const BUSY = problem('busy', 'They are in another game. Try again later.', '对方正在对局，请稍后再试。');
const ONLY_FOR_TWO = problem('not-for-two', 'An invitation is for a game for two.', '邀请只能用于两人对局。');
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
  settings: GameSettings;
  wish: Wish;
  /** When both dialled: the keys of the settings in which theirs differ from ours. */
  differences: string[];
  /** They say that they are our missing guest, and have lost their copy of the game. Accepting gives them the seat. */
  rejoins: boolean;
  /** We have met this player with another key. Accepting takes the new one. */
  newKey: boolean;
}

type Invite = GreetingOf<'Invite'>;

interface Invitation extends Invite {
  link: Link;
}

function valuesByKey(settings: GameSettings): Map<string, string> {
  const lines = gameOf(settings).describe(settings);
  return new Map(lines.map(({ key, value }) => [key, value.en]));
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
    const awaitedAt = this.tableAwaiting(invitation);
    if (invite.player.id !== link.farEnd.id) {
      link.deny(DECLINED);
    } else if (seatsOf(invitation.settings).length !== 2) {
      link.deny(ONLY_FOR_TWO);
    } else if (link.address.browser && !canPlay(link, invitation.settings)) {
      link.deny(YOURS_TOO_OLD);
    } else if (awaitedAt && !this.hasNewKey(invitation) && isSameInvitation(invitation, awaitedAt)) {
      // They crashed before they had saved our acceptance, so they get the same game again.
      guestSeatOf(this.sessions)?.seatGuest(link, invite.watchable);
    } else if (this.sessions.isFree || this.rejoins(invitation)) {
      this.hold(invitation);
      const hasConsent = this.hasConsent(link.address, invite.code) && !this.hasNewKey(invitation);
      if (this.sessions.isIdle && hasConsent) this.reply(link.id, true);
    } else {
      link.deny(awaitedAt ? STILL_PLAYING : BUSY);
    }
  }

  /**
   * Answers those that need no asking. When two players invite each other, the one with the lower node id decides: at
   * once, if the settings agree.
   */
  settle(): void {
    const agreed = this.decidable.find(
      (each) => this.crosses(each) && !this.hasNewKey(each) && this.differencesOf(each).length === 0,
    );
    if (agreed) this.reply(agreed.link.id, true);
    if (this.sessions.isFree) return;
    for (const { link } of this.waiting.filter((each) => !this.rejoins(each))) {
      this.drop(link);
      link.deny(BUSY);
    }
  }

  reply(id: string, accept: boolean): Result<null> {
    const invitation = this.waiting.find(({ link }) => link.id === id);
    if (!invitation) return refuse('no-invitation', 'That invitation has been withdrawn.', '该邀请已被撤回。');
    const { link } = invitation;
    this.drop(link);
    const replied = accept ? this.accept(invitation) : ok(null);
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
        settings,
        wish: wishAt(settings, wish),
        differences: this.crosses(invitation) ? this.differencesOf(invitation) : [],
        rejoins: this.rejoins(invitation),
        newKey: this.hasNewKey(invitation),
      };
    });
  }

  /** The invitations that are ours to answer. */
  private get decidable(): Invitation[] {
    const isTheirsToAnswer = (invitation: Invitation): boolean =>
      this.crosses(invitation) && invitation.node < this.sessions.options.endpoint.node;
    return this.waiting.filter((invitation) => invitation.link.isUp && !isTheirsToAnswer(invitation));
  }

  /** A phone proposes no settings. It gets those of our next game, and with a handicap, the side that we do not want. */
  private withTerms(invitation: Invitation): Invitation {
    if (!invitation.link.address.browser) return invitation;
    const { game: settings, wish } = this.sessions.options.profile.preferences;
    const sideLeft = wishAt(settings, wish) === 'first' ? 'second' : 'first';
    return { ...invitation, settings, wish: hasHandicap(settings) ? sideLeft : 'either' };
  }

  private accept(invitation: Invitation): Result<null> {
    if (!this.rejoins(invitation)) return this.host(this.withTerms(invitation));
    guestSeatOf(this.sessions)?.reseatGuest(invitation.link, invitation.watchable);
    return ok(null);
  }

  /** Whoever accepts an invitation hosts the game, at the inviter's settings. */
  private host({ link, player, settings, wish, watchable }: Invitation): Result<null> {
    const { world, profile } = this.sessions.options;
    const { address, farEnd } = link;
    const local = { role: 'host', secret: world.token(16), address, key: farEnd.key, watchable } as const;
    // With a handicap, the inviter's wish alone says who gets the help.
    const ownWish = hasHandicap(settings) ? 'either' : profile.preferences.wish;
    const begun = this.sessions.host('direct', settings, player, [ownWish, wishAt(settings, wish)], local);
    if (begun.ok) guestSeatOf(this.sessions)?.seatGuest(link, watchable);
    return begun;
  }

  /** Accepting a new key replaces the key that is pinned for that id, so the question uses the pinned name. */
  private nameOf(invitation: Invitation): string {
    const { id, name } = this.claimedPlayer(invitation);
    return this.hasNewKey(invitation) ? this.pins.nameOf(id) || name : invitation.player.name;
  }

  /** Whom the caller claims to be: our guest if they ask for that seat, or else the player in the invitation. */
  private claimedPlayer(invitation: Invitation): Player {
    return this.tableAwaiting(invitation)?.header.players[GUEST] ?? invitation.player;
  }

  private hasNewKey(invitation: Invitation): boolean {
    return !this.pins.trusts(invitation.link.farEnd, this.claimedPlayer(invitation).id);
  }

  /** The game that we host, if the caller has its guest's id or name and no other live link holds that seat. */
  private tableAwaiting({ player, link }: Invitation): Table | null {
    const { current, isFree } = this.sessions;
    const table = current?.client.table;
    if (isFree || !table || !guestSeatOf(this.sessions)?.mayBeReplacedBy(link)) return null;
    const guest = table.header.players[GUEST];
    return guest.id === player.id || foldName(guest.name) === foldName(player.name) ? table : null;
  }

  /** Ids and names are public, so only our player can give the seat to someone who has lost the game or reinstalled. */
  private rejoins(invitation: Invitation): boolean {
    const table = this.tableAwaiting(invitation);
    return !!table && !invitation.unfinished.includes(table.header.match);
  }

  /** Whether it comes from the player whom we are inviting. */
  private crosses({ link }: Invitation): boolean {
    const connection = this.sessions.calling?.connection;
    if (!connection) return false;
    const isSameRun = connection.link.farEnd.run === link.farEnd.run;
    return isSameRun || connection.addresses.some((to) => sameAddress(to, link.address));
  }

  private differencesOf({ settings, wish }: Invitation): string[] {
    const ours = this.sessions.calling?.proposal;
    const disagreeOnHelp = hasHandicap(settings) && wish === ours?.wish;
    return [...differences(settings, ours?.settings ?? settings), ...(disagreeOnHelp ? ['handicap'] : [])];
  }

  private hold(invitation: Invitation): void {
    const { link, node } = invitation;
    const stale = this.waiting.filter((other) => other.node === node || !other.link.isUp);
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

/** Whether the table is just what accepting this invitation makes, and its guest has yet to move. */
function isSameInvitation({ settings }: Invite, table: Table): boolean {
  const isUnbegun = table.header.number === 1 && !hasStepped(table, GUEST);
  return isUnbegun && differences(settings, table.header.settings).length === 0;
}
