import { fail, MAX_NAME, Name, parseValue, type Result, refuse, type Text, text } from '../../base';
import type { Seat } from '../../games/seat';
import { canPlay, THEIRS_TOO_OLD } from '../../protocol/capabilities';
import { NO_SUCH_USER, NO_TOURNAMENT, TOO_OLD_FOR_TOURNAMENT, UNCONFIRMED } from '../../protocol/refusals';
import { TOO_FAST } from '../../table/ruling';
import type { Member } from '../club/members';
import type { TournamentJournal } from '../tournament/journal';
import type { Device, Tournament, TournamentEvent } from '../tournament/tournament';
import {
  alreadyEntered,
  datedName,
  isFinished,
  isListed,
  NO_SUCH_PLAYER,
  placeIn,
  playerNamed,
  playerWithKey,
  wasPaired,
} from '../tournament/tournament';
import type { HallContext } from './context';
import type { Identity, User } from './user';

const NO_NAME = refuse(
  'no-name',
  `Give a name of 1 to ${MAX_NAME} characters.`,
  `请输入 1 到 ${MAX_NAME} 个字的名字。`,
);

const deviceOf = ({ player, key }: Identity): Device => ({ id: player.id, key });

export const canTakePart = ({ peer }: User, { plan }: Tournament): boolean => canPlay(peer.channel, plan.settings);

/** Who plays in a hall's tournament, and from which device. Reclaiming a place takes its key, or being that member. */
export class Entries {
  constructor(
    private readonly hall: HallContext,
    private readonly journal: TournamentJournal,
    private readonly forfeit: (room: number, loser: Seat) => void,
  ) {}

  /** The key of the device that plays under this name, while the tournament lasts. */
  keyFor(name: string): string | undefined {
    const tournament = this.unfinished;
    const player = tournament && playerNamed(tournament, name);
    return player === null ? undefined : tournament?.entrants[player].device?.key;
  }

  /** Whether the tournament has this key, even if it is over or its player has withdrawn. */
  hasKey(key: string): boolean {
    const { tournament } = this.journal;
    return tournament !== null && playerWithKey(tournament, key) !== null;
  }

  /** Whether the device with this key plays in a tournament that is not over. */
  isEntered(key: string): boolean {
    return this.unfinished?.entrants.some(({ device, withdrawn }) => device?.key === key && !withdrawn) ?? false;
  }

  /** Enters a user who is new to the tournament and `isFree` to play, or tells them why their copy cannot. */
  welcome(user: User, isFree: boolean): void {
    const tournament = this.unfinished;
    if (!tournament || user.awaitsName) return;
    if (!canTakePart(user, tournament)) {
      if (!user.watching) user.tellIfRefused(fail(TOO_OLD_FOR_TOURNAMENT), 'tournament');
      return;
    }
    const { name } = user.player;
    const player = playerWithKey(tournament, user.key);
    const named = playerNamed(tournament, name);
    const isNamed = named !== null;
    // A place that was entered by name and never paired has no results, so it is safe to give to a user of that name.
    const isUnused = isNamed && !tournament.entrants[named].device && !wasPaired(tournament, named);
    const isTheirs =
      (user.member !== null && this.keyFor(name) !== undefined) || (isUnused && isFree && player === null);
    if (player !== named && isTheirs) this.handSeat(name, name);
    const mayRename = player !== null && !tournament.entrants[player].withdrawn && !wasPaired(tournament, player);
    if (isNamed) return;
    if (mayRename || (player === null && isFree)) this.enter(name, user);
    // A guest who turns out to be a member keeps the results so far.
    else if (player !== null && user.member && !this.memberAt(tournament, player)) this.rename(player, name);
  }

  /** Gives each player who is a member their present name. */
  followMembers(): void {
    const { tournament } = this.journal;
    if (!tournament) return;
    for (const [player, { name }] of tournament.entrants.entries()) {
      const member = this.memberAt(tournament, player);
      if (member && member.name !== name) this.rename(player, member.name);
    }
  }

  /** Whether a tournament that is not over has a player of this name. */
  hasName(name: string): boolean {
    const tournament = this.unfinished;
    return tournament !== null && playerNamed(tournament, name) !== null;
  }

  /** Whether the member is in a tournament that is not over. */
  hasMember(member: Member): boolean {
    const tournament = this.unfinished;
    const isTheirs = (_: unknown, player: number): boolean =>
      !!tournament && isListed(tournament, player) && this.memberAt(tournament, player) === member;
    return tournament?.entrants.some(isTheirs) ?? false;
  }

  /** Handles a user's own request to enter the tournament or to withdraw. */
  takePart(user: User, wanted: boolean): Result<null> {
    const tournament = this.unfinished;
    if (!tournament) return NO_TOURNAMENT;
    if (!user.chat.take()) return TOO_FAST;
    if (wanted) return canTakePart(user, tournament) ? this.addUser(tournament, user) : fail(TOO_OLD_FOR_TOURNAMENT);
    return this.withdrawUser(user);
  }

  /**
   * The organiser's command to add a name. It readmits a player who withdrew, or enters the user of that name, or else
   * a player on a wooden board. A user who has the name of a player on a wooden board gets that place.
   */
  add(typed: string): Result<null> {
    const { tournament } = this.journal;
    const name = parseValue(Name, typed);
    if (!tournament) return NO_TOURNAMENT;
    if (!name) return NO_NAME;
    const player = playerNamed(tournament, name);
    const user = this.hall.roster.find(name);
    if (player !== null) {
      const { device, withdrawn } = tournament.entrants[player];
      const hasArrived = user !== undefined && !device && !withdrawn;
      return hasArrived ? this.handSeat(name, name) : this.readmit(tournament, player);
    }
    return user && canTakePart(user, tournament)
      ? this.addUser(tournament, user)
      : this.enter(this.hall.club.members.find(name)?.name ?? name, null);
  }

  withdraw(name: string): Result<null> {
    const { tournament } = this.journal;
    return tournament ? this.withdrawPlayer(tournament, playerNamed(tournament, name)) : NO_TOURNAMENT;
  }

  withdrawUser({ key }: Identity): Result<null> {
    const tournament = this.unfinished;
    return tournament ? this.withdrawPlayer(tournament, playerWithKey(tournament, key)) : NO_TOURNAMENT;
  }

  /** Moves a player to the device of the user called `userName`, or with null to a wooden board. */
  handSeat(name: string, userName: string | null): Result<null> {
    const { tournament } = this.journal;
    if (!tournament) return NO_TOURNAMENT;
    const player = playerNamed(tournament, name);
    const user = userName === null ? null : this.hall.roster.find(userName);
    if (player === null) return NO_SUCH_PLAYER;
    if (user === undefined) return NO_SUCH_USER;
    if (user && !canTakePart(user, tournament)) return fail(THEIRS_TOO_OLD);
    const who = tournament.entrants[player].name;
    const logLine = user
      ? text(`${who} now plays from the device of ${user.player.name}`, `${who} 改用 ${user.player.name} 的设备`)
      : text(`${who} now plays on a wooden board`, `${who} 改用实体棋盘`);
    return this.record({ kind: 'device', player, device: user && deviceOf(user) }, logLine);
  }

  private get unfinished(): Tournament | null {
    const { tournament } = this.journal;
    return tournament && !isFinished(tournament) ? tournament : null;
  }

  private memberAt(tournament: Tournament, player: number): Member | undefined {
    return this.hall.club.members.holderOf(datedName(tournament, player));
  }

  private rename(player: number, name: string): void {
    this.journal.record({ kind: 'rename', player, name, date: this.hall.world.date() });
  }

  private addUser(tournament: Tournament, user: User): Result<null> {
    if (user.awaitsName) return UNCONFIRMED;
    const player = playerWithKey(tournament, user.key);
    const isKnown = player !== null && isListed(tournament, player);
    // On a shared computer, the place may be that of the member who used it before.
    const isTheirs = isKnown && (this.memberAt(tournament, player) ?? user.member) === user.member;
    return isTheirs ? this.readmit(tournament, player) : this.enter(user.player.name, user);
  }

  private enter(name: string, user: User | null): Result<null> {
    const logLine = user
      ? text(`${name} is in the tournament`, `${name} 参加比赛`)
      : text(`${name} is in the tournament, on a wooden board`, `${name} 参加比赛，使用实体棋盘`);
    return this.record({ kind: 'enter', name, device: user && deviceOf(user), date: this.hall.world.date() }, logLine);
  }

  private readmit({ entrants }: Tournament, player: number): Result<null> {
    const { name, withdrawn } = entrants[player];
    if (!withdrawn) return alreadyEntered(name);
    return this.record({ kind: 'return', player }, text(`${name} is back in the tournament`, `${name} 重新参赛`));
  }

  /** A player who is still in the hall may finish their game. One who is not forfeits it. */
  private withdrawPlayer({ entrants, rounds }: Tournament, player: number | null): Result<null> {
    if (player === null) return NO_SUCH_PLAYER;
    const { name, device } = entrants[player];
    const place = placeIn(rounds.at(-1), player);
    if (place?.board.match && device && !this.hall.roster.withKey(device.key))
      this.forfeit(place.board.room, place.seat);
    return this.record({ kind: 'withdraw', player }, text(`${name} withdrew from the tournament`, `${name} 退出比赛`));
  }

  private record(event: TournamentEvent, logLine: Text): Result<null> {
    const recorded = this.journal.record(event);
    if (recorded.ok) this.hall.log(logLine);
    return recorded;
  }
}
