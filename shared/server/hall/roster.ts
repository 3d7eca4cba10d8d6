import { hash } from '../../base/hash';
import type { Problem } from '../../base/result';
import type { Time } from '../../base/world';
import type { Link } from '../../link/link';
import { type EnterRequest, foldName, sameName } from '../../protocol/hall';
import { FULL, NAME_TAKEN, REMOVED } from '../../protocol/refusals';
import { Member } from './member';
import type { Sitter } from './room';

const BAN_MS = 5 * 60_000;

/** Who is in the hall, and whether there is a place and a name for one more. */
export class Roster {
  readonly members = new Set<Member>();
  /** By key: until when someone who was removed stays out. */
  private readonly bans = new Map<string, number>();

  constructor(
    private readonly time: Time,
    private readonly maxUsers: number,
    private readonly seated: () => Sitter[],
  ) {}

  find(name: string): Member | undefined {
    const folded = foldName(name);
    return [...this.members].find(({ player }) => foldName(player.name) === folded);
  }

  ban({ key }: Member): void {
    const now = this.time.now();
    for (const [banned, until] of this.bans) if (until <= now) this.bans.delete(banned);
    this.bans.set(key, now + BAN_MS);
  }

  /**
   * Someone who comes back, by their key or their password, takes their own place and not another. A seat keeps its
   * name even while its player is here under a new one.
   */
  objection(entry: EnterRequest, proven: boolean): Problem | null {
    const key = hash(entry.key);
    if ((this.bans.get(key) ?? 0) > this.time.now()) return REMOVED;
    const name = foldName(entry.player.name);
    const namesake = ({ player }: Member | Sitter): boolean => foldName(player.name) === name;
    const isOther = (user: Member | Sitter): boolean => user.key !== key && !(proven && namesake(user));
    const [members, seated] = [[...this.members].filter(isOther), this.seated().filter(isOther)];
    if (members.some(namesake) || seated.some(namesake)) return NAME_TAKEN;
    return members.length + seated.filter(({ member }) => !member).length >= this.maxUsers ? FULL : null;
  }

  /** The members who are this same person, on an earlier link. */
  formerSelves(entry: EnterRequest): Member[] {
    const key = hash(entry.key);
    return [...this.members].filter((member) => member.key === key || sameName(member.player.name, entry.player.name));
  }

  add(link: Link, entry: EnterRequest, registered: boolean): Member {
    const taken = new Set([...this.members].map(({ slot }) => slot));
    let slot = 0;
    while (taken.has(slot)) slot++;
    const member = new Member(this.time, link, entry.player, hash(entry.key), registered, slot);
    this.members.add(member);
    return member;
  }
}
