import * as v from 'valibot';
import { DONE, type Failure, Id, Name, ok, type Result, refuse, type World, whole } from '../../base';
import { hash } from '../../base/hash';
import { MAX_MEMBERS } from '../../protocol/club';
import { foldName } from '../../protocol/hall';
import { Verifier } from '../../protocol/scram';

export const Member = v.object({
  id: Id,
  name: Name,
  /** When they were renamed to it. Earlier results under that name are someone else's. */
  namedAt: v.optional(whole(0), 0),
  /** Results name their players, so each name is kept with the dates between which it was theirs. */
  formerNames: v.optional(v.array(v.object({ name: Name, from: whole(0), until: whole(0) })), () => []),
  /** Results under their name are theirs from this date on. */
  since: v.optional(whole(0), 0),
  /** The device that they are known by, the nickname under which it enters, and when it became theirs. */
  device: v.optional(v.object({ key: v.string(), nickname: Name, date: whole(0) })),
  verifier: v.optional(Verifier),
  /** The rating that they begin each game with, and the number of games behind it. */
  rating: v.optional(v.number(), 1500),
  games: v.optional(whole(0), 0),
  /** One who is `erased` stays under a made-up name, so that their opponents' ratings do not change. */
  status: v.optional(v.picklist(['active', 'retired', 'erased']), 'active'),
});
export type Member = v.InferOutput<typeof Member>;

/** A player's name as it was written down, and when. */
export const DatedName = v.object({ name: v.string(), date: v.number() });
export type DatedName = v.InferOutput<typeof DatedName>;

const FULL = refuse(
  'accounts-full',
  `A hall has at most ${MAX_MEMBERS} members.`,
  `一个大厅最多有 ${MAX_MEMBERS} 位成员。`,
);
const SAME_MEMBER = refuse('same-member', 'Choose two different members.', '请选择两位不同的成员。');

const nameTaken = (name: string): Failure =>
  refuse('name-taken', `${name} is already a member.`, `${name} 已经是成员了。`);

/** The name that they have, and then those that they had. */
export const namesOf = ({ name, formerNames }: Member): string[] => [name, ...formerNames.map((each) => each.name)];

/** Each of a member's names has its own, as two of them may have met in one tournament. It tells nothing of the name. */
export function standInFor(member: Member, name: string): string {
  const index = namesOf(member).map(foldName).indexOf(foldName(name));
  return `Former 前成员 ${hash(`${member.id} ${index}`).slice(0, 6)}`;
}

/** A club's members. No two have names that look alike, and nobody else may play under a member's name. */
export class Members {
  /** Counts the changes that may give past results to someone else. */
  revision = 0;
  private readonly byName = new Map<string, Member>();
  private readonly byKey = new Map<string, Member[]>();
  /** By name, the earliest first. */
  private readonly formerHolders = new Map<string, { member: Member; from: number; until: number }[]>();

  constructor(
    private readonly world: World,
    public all: Member[],
    private readonly changed: () => void,
  ) {
    this.index();
  }

  get active(): Member[] {
    return this.all.filter(({ status }) => status === 'active');
  }

  find(name: string): Member | undefined {
    return this.byName.get(foldName(name));
  }

  withId(id: string): Member | undefined {
    return this.all.find((member) => member.id === id && member.status !== 'erased');
  }

  onDevice(key: string): Member[] {
    return this.byKey.get(key) ?? [];
  }

  /** Whom a device means by a nickname. It may still use the one that its member had before a change of name. */
  meantBy(key: string, nickname: string): Member | undefined {
    const folded = foldName(nickname);
    return (
      this.onDevice(key).find(({ device }) => device && foldName(device.nickname) === folded) ?? this.find(nickname)
    );
  }

  /** Whose name that was at the time, or else the member who has since been added under it. */
  holderOf({ name, date }: DatedName): Member | undefined {
    const folded = foldName(name);
    const former = this.formerHolders.get(folded)?.find(({ from, until }) => from <= date && date < until);
    const present = this.byName.get(folded);
    return former?.member ?? (present && present.namedAt <= date ? present : undefined);
  }

  /** Skips the names that are members' already. Results since that date under a new member's name become theirs. */
  add(names: string[], since: number): Result<Member[]> {
    const fresh = new Map(names.filter((name) => !this.find(name)).map((name) => [foldName(name), name]));
    if (this.all.length + fresh.size > MAX_MEMBERS) return FULL;
    const added = [...fresh.values()].map((name) => v.parse(Member, { id: this.world.token(8), name, since }));
    for (const member of added) this.byName.set(foldName(member.name), member);
    this.all.push(...added);
    if (since < this.world.date()) this.revision++;
    this.changed();
    return ok(added);
  }

  /** Gives a member a new password. A name that is nobody's becomes a member, from now on. */
  setPassword(name: string, verifier: Verifier): Result<Member> {
    const known = this.find(name);
    const added = known ? ok([known]) : this.add([name], this.world.date());
    if (!added.ok) return added;
    const [member] = added.value;
    member.verifier = verifier;
    this.changed();
    return ok(member);
  }

  dropPassword(member: Member): void {
    member.verifier = undefined;
    this.changed();
  }

  /** From now on the member is known by this device, and by no other. One who was retired is back. */
  moveTo(member: Member, key: string, nickname: string): void {
    const { device } = member;
    if (device?.key === key && device.nickname === nickname) return;
    this.setDevice(member, { key, nickname, date: this.world.date() });
    member.status = 'active';
    this.changed();
  }

  rename(member: Member, name: string): Result<null> {
    const holder = this.find(name) ?? member;
    if (holder !== member) return nameTaken(holder.name);
    const now = this.world.date();
    member.formerNames.push({ name: member.name, from: member.namedAt, until: now });
    Object.assign(member, { name, namedAt: now });
    return this.reindex();
  }

  /** `kept` takes the other's results, and the device that is in the hall, or else the later one. */
  merge(dropped: Member, kept: Member, isHere: (member: Member) => boolean): Result<null> {
    if (dropped === kept) return SAME_MEMBER;
    kept.formerNames.push(...dropped.formerNames, {
      name: dropped.name,
      from: dropped.namedAt,
      until: this.world.date(),
    });
    kept.since = Math.min(kept.since, dropped.since);
    kept.verifier ??= dropped.verifier;
    if (dropped.games > kept.games) Object.assign(kept, { rating: dropped.rating, games: dropped.games });
    const recency = (member: Member): number => (isHere(member) ? Infinity : (member.device?.date ?? -1));
    if (recency(dropped) > recency(kept)) kept.device = dropped.device;
    if (dropped.status === 'active') kept.status = 'active';
    this.all = this.all.filter((member) => member !== dropped);
    return this.reindex();
  }

  /** A retired member keeps their results and their name, and has no device. */
  retire(member: Member, isRetired: boolean): Result<null> {
    member.status = isRetired ? 'retired' : 'active';
    if (isRetired) this.setDevice(member, undefined);
    this.changed();
    return DONE;
  }

  /** To be called once the hall's other files have the stand-ins in place of their names. */
  erase(member: Member): Result<null> {
    const name = standInFor(member, member.name);
    const formerNames = member.formerNames.map((former) => ({ ...former, name: standInFor(member, former.name) }));
    Object.assign(member, { name, formerNames, device: undefined, verifier: undefined, status: 'erased' });
    return this.reindex();
  }

  private setDevice(member: Member, device: Member['device']): void {
    const othersOn = (key: string): Member[] => this.onDevice(key).filter((other) => other !== member);
    if (member.device) this.byKey.set(member.device.key, othersOn(member.device.key));
    if (device) this.byKey.set(device.key, [...othersOn(device.key), member]);
    member.device = device;
  }

  private reindex(): Result<null> {
    this.index();
    this.revision++;
    this.changed();
    return DONE;
  }

  private index(): void {
    const { byName, byKey, formerHolders } = this;
    for (const map of [byName, byKey, formerHolders]) map.clear();
    for (const member of this.all) {
      byName.set(foldName(member.name), member);
      this.setDevice(member, member.device);
    }
    const formers = this.all.flatMap((member) => member.formerNames.map((former) => ({ ...former, member })));
    for (const { name, ...held } of formers.sort((a, b) => a.until - b.until)) {
      formerHolders.set(foldName(name), [...(formerHolders.get(foldName(name)) ?? []), held]);
    }
  }
}
