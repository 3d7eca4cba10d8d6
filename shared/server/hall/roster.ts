import type { Problem, Time } from '../../base';
import type { Link } from '../../link/link';
import { foldName } from '../../protocol/hall';
import { FULL, NAME_ENTERED, NAME_TAKEN, REMOVED } from '../../protocol/refusals';
import type { Peer } from '../peer';
import type { Occupant } from './room-seats';
import { type Applicant, User } from './user';

const BAN_MS = 5 * 60_000;

/** The keys or IP addresses that the organiser has removed in the last `BAN_MS`. */
export class Bans {
  private readonly until = new Map<string, number>();

  constructor(private readonly time: Time) {}

  add(who: string): void {
    for (const other of this.until.keys()) if (!this.has(other)) this.until.delete(other);
    this.until.set(who, this.time.now() + BAN_MS);
  }

  has(who: string): boolean {
    return (this.until.get(who) ?? -Infinity) > this.time.now();
  }
}

/** The users who are connected to a hall, and the checks of capacity and of names for one who wants to enter. */
export class Roster {
  /** By key. */
  readonly bans: Bans;
  private readonly byKey = new Map<string, User>();
  private readonly byName = new Map<string, User>();
  private readonly freeSlots: number[] = [];

  constructor(
    private readonly time: Time,
    private readonly maxUsers: number,
    private readonly occupants: () => Occupant[],
    /** Returns the key of the device that plays under that name in the tournament. */
    private readonly entrantKey: (name: string) => string | undefined,
  ) {
    this.bans = new Bans(time);
  }

  get users(): User[] {
    return [...this.byKey.values()];
  }

  get size(): number {
    return this.byKey.size;
  }

  find(name: string): User | undefined {
    return this.byName.get(foldName(name));
  }

  withKey(key: string | undefined): User | undefined {
    return this.byKey.get(key ?? '');
  }

  /**
   * The reason to refuse this applicant, if any. `proven` means that they are the member of that name. One who
   * returns with the same key, or as the same member, is not counted twice. A seat reserves its name even while its player is
   * connected under another.
   */
  objection(request: Applicant, proven: boolean): Problem | null {
    const { key } = request;
    if (this.bans.has(key)) return REMOVED;
    const holder = this.entrantKey(request.player.name) ?? key;
    if (holder !== key && !proven) return NAME_ENTERED;
    const name = foldName(request.player.name);
    const isSomeoneElse = (other: User | Occupant): boolean =>
      other.key !== key && !(proven && other.foldedName === name);
    const namesake = this.byName.get(name);
    const otherOccupants = this.occupants().filter(isSomeoneElse);
    if (namesake && isSomeoneElse(namesake)) return NAME_TAKEN;
    if (otherOccupants.some(({ foldedName }) => foldedName === name)) return NAME_TAKEN;
    const keptSeats = otherOccupants.filter(({ user }) => !user).length;
    const others = this.size - this.earlierLinksOf(request).length;
    return others + keptSeats >= this.maxUsers ? FULL : null;
  }

  /** The users with this applicant's key or name, whose links the new one replaces. */
  earlierLinksOf({ key, player }: Applicant): User[] {
    const found = new Set([this.byKey.get(key), this.find(player.name)]);
    return [...found].filter((user) => user !== undefined);
  }

  add(peer: Peer<Link>, { player, key, nickname, unnamed }: Applicant): User {
    const slot = this.freeSlots.pop() ?? this.size;
    const user = new User(this.time, peer, player, key, slot);
    user.nickname = nickname;
    user.isUnnamed = unnamed === true;
    this.byKey.set(user.key, user);
    this.byName.set(user.foldedName, user);
    return user;
  }

  /** No other user may have that name. */
  rename(user: User, name: string): void {
    this.byName.delete(user.foldedName);
    user.player = { ...user.player, name };
    this.byName.set(user.foldedName, user);
  }

  /** Returns false if the user was already removed. */
  delete(user: User): boolean {
    if (this.byKey.get(user.key) !== user) return false;
    this.byKey.delete(user.key);
    this.byName.delete(user.foldedName);
    this.freeSlots.push(user.slot);
    return true;
  }
}
