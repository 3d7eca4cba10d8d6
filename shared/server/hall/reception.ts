import { DONE, type Problem, problem, type Result, text } from '../../base';
import { claimantName, type You } from '../../protocol/club';
import { NAME_TAKEN, NO_SUCH_USER, UNCONFIRMED } from '../../protocol/refusals';
import { newCredential, verifierOf } from '../../protocol/scram';
import type { Member } from '../club/members';
import type { HallContext } from './context';
import type { User } from './user';

const DECLINED = problem(
  'name-taken',
  'The organiser did not confirm that name. Give another.',
  '管理员没有确认这个名字，请换一个。',
);

const RETIRED = problem(
  'name-taken',
  'The organiser has retired you from the club. Give another name to stay as a guest.',
  '管理员已为你办理退社。换一个名字，可以作为游客留下。',
);

const MOVED = problem(
  'elsewhere',
  'The organiser has confirmed that name on another device.',
  '管理员已在另一台设备上确认了这个名字。',
);

const MOST_OF_DEVICE = 100;

interface ReceptionListener {
  /** A user who is in the hall has another name, or has become a member. */
  recognised(user: User): void;
  disconnect(user: User, reason: Problem): void;
}

/** Which member each user is. That follows from their device and its nickname, and the organiser can change it. */
export class Reception {
  constructor(
    private readonly hall: HallContext,
    private readonly listener: ReceptionListener,
  ) {}

  /** The users who are not members. */
  arrivals() {
    const guests = this.hall.roster.users.filter(({ member }) => !member);
    return guests.map((user) => ({
      user: user.player.name,
      claim: user.claim?.name ?? null,
      isUnnamed: user.isUnnamed,
      doubt: this.doubtOf(user),
    }));
  }

  isHere(member: Member): boolean {
    const user = this.hall.roster.withKey(member.device?.key);
    return user?.member === member && user.peer.channel.isUp;
  }

  youOf({ player, member, claim, key }: User): You {
    const ofDevice = this.hall.club.members.onDevice(key).slice(0, MOST_OF_DEVICE);
    return {
      name: player.name,
      member: member?.id ?? null,
      claim: claim?.name ?? null,
      ofDevice: ofDevice.map(({ name }) => name),
    };
  }

  /** Sets who a user is, and returns the name that they should have. */
  identify(user: User): string {
    const meant = this.hall.club.members.meantBy(user.key, user.nickname) ?? null;
    const isKnown = meant?.device?.key === user.key;
    user.member = isKnown ? meant : null;
    user.claim = isKnown ? null : meant;
    user.isUnnamed &&= !isKnown;
    return user.claim ? claimantName(user.claim.name) : (user.member?.name ?? user.nickname);
  }

  /** Brings every user into line with the members. A guest gives up a name before a member takes it. */
  followMembers(): void {
    const { roster, club } = this.hall;
    const changes = roster.users.flatMap((user) => {
      const { member, claim, player } = user;
      const name = this.identify(user);
      const isSame = name === player.name && member === user.member && claim === user.claim;
      return isSame ? [] : { user, name };
    });
    changes.sort((a, b) => Number(a.user.member !== null) - Number(b.user.member !== null));
    for (const { user, name } of changes) {
      const namesake = roster.find(name) ?? user;
      if (namesake !== user) this.listener.disconnect(user.member ? namesake : user, NAME_TAKEN);
      if (roster.withKey(user.key) !== user) continue;
      roster.rename(user, name);
      // Their device takes the member's name as its nickname.
      if (user.member) user.nickname = name;
      if (user.member) club.members.moveTo(user.member, user.key, name);
      user.peer.holdUntilSynced(club.accounts.saving);
      user.peer.send({ verb: 'You', you: this.youOf(user) });
      this.listener.recognised(user);
    }
  }

  /** Each of these users is the member whom they claim to be, or if they claim none, a new member. */
  confirm(names: string[]): Result<null> {
    const { roster, club } = this.hall;
    const users = names.flatMap((name) => roster.find(name) ?? []).filter(({ member }) => !member);
    if (users.length === 0) return NO_SUCH_USER;
    if (users.some(({ isUnnamed }) => isUnnamed)) return UNCONFIRMED;
    const added = club.addMembers(users.flatMap(({ claim, nickname }) => (claim ? [] : nickname)));
    if (!added.ok) return added;
    for (const user of users) {
      const member = user.claim ?? club.members.find(user.nickname);
      if (member) this.bind(member, user);
    }
    this.followMembers();
    return DONE;
  }

  /** Moves a member to the device of that user, who must not be a member. */
  move(member: Member, name: string): Result<null> {
    const user = this.hall.roster.find(name);
    if (!user || user.member) return NO_SUCH_USER;
    this.bind(member, user);
    this.followMembers();
    return DONE;
  }

  decline(name: string): Result<null> {
    const user = this.hall.roster.find(name);
    if (!user?.claim) return NO_SUCH_USER;
    this.listener.disconnect(user, DECLINED);
    return DONE;
  }

  retire(member: Member): Result<null> {
    const user = this.hall.roster.users.find((each) => each.member === member);
    if (user) this.listener.disconnect(user, RETIRED);
    return this.hall.club.members.retire(member, true);
  }

  async resetPassword(member: Member, password: string): Promise<Result<null>> {
    const { world, club, log } = this.hall;
    const credential = await newCredential(world, password);
    if (!credential.ok) return credential;
    const set = club.members.setPassword(member.name, verifierOf(credential.value));
    log(text(`The password of ${member.name} was reset`, `${member.name} 的密码已重置`));
    return set.ok ? DONE : set;
  }

  /** Why the organiser should look at a claim before confirming it. */
  private doubtOf({ claim, isDisputed }: User): 'retired' | 'here' | 'disputed' | null {
    if (!claim) return null;
    if (claim.status !== 'active') return 'retired';
    if (this.isHere(claim)) return 'here';
    return isDisputed ? 'disputed' : null;
  }

  /** Any password goes, as the old device may have remembered it, and the new one does not know it. */
  private bind(member: Member, user: User): void {
    const { roster, club, log } = this.hall;
    const former = roster.users.find((each) => each.member === member);
    if (former) this.listener.disconnect(former, MOVED);
    user.nickname = member.name;
    club.members.dropPassword(member);
    club.members.moveTo(member, user.key, member.name);
    log(text(`${member.name} is confirmed`, `${member.name} 已确认`));
  }
}
