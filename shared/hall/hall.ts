import { every } from '../base/alarm';
import { hash } from '../base/hash';
import { fail, ok, type Problem, type Result, refuse } from '../base/result';
import { parseJson } from '../base/schema';
import { type Text, text } from '../base/text';
import type { Cancel, World } from '../base/world';
import { makeAddress } from '../link/address';
import type { Listing } from '../link/discovery';
import { Endpoint, type Send } from '../link/endpoint';
import { DEAF, type Link } from '../link/link';
import { Archive } from '../store/archive';
import type { Store } from '../store/store';
import { Referee, TOO_FAST } from '../table/referee';
import { checkChat } from '../table/ruling';
import { SEATS } from '../table/seat';
import { type Message, makeProblem } from '../wire/message';
import { Accounts } from './accounts';
import { Bulletin } from './bulletin';
import { type Credentials, Door } from './door';
import { logLine } from './log';
import { Member } from './member';
import { Entry, foldName, type HallConfig, KEPT_HALL_CHAT, Wanted } from './protocol';
import { ELSEWHERE, FLOODING, FULL, NAME_TAKEN, NOT_A_PLAYER, REMOVED, STOPPED } from './refusals';
import { Room } from './room';
import { checkPassword, makeVerifier } from './scram';

const ROUND_MS = 250;
/** A user who has been silent for this long is gone. A seat in a game is kept for longer; see `Room`. */
const VANISH_MS = 15_000;
const BAN_MS = 5 * 60_000;

/** Many tables behind one socket, and the people between them. */
export class Hall {
  readonly endpoint: Endpoint;
  readonly accounts: Accounts;
  readonly members = new Set<Member>();
  private readonly archive: Archive;
  private readonly rooms: Room[];
  private readonly door: Door;
  private readonly bulletin = new Bulletin();
  /** By key: until when someone who was removed stays out. */
  private readonly bans = new Map<string, number>();
  private said = 0;
  private readonly stopRounds: Cancel;

  constructor(
    private readonly world: World,
    store: Store,
    send: Send,
    readonly config: HallConfig,
    private readonly log: (line: Text) => void,
  ) {
    this.accounts = new Accounts(store, world.token(8));
    this.archive = new Archive(store);
    this.door = new Door(world, this.accounts);
    this.endpoint = new Endpoint(world, this.accounts.hallId, send, (link, first) => this.answer(link, first));
    this.rooms = this.openRooms();
    this.postLadder();
    this.stopRounds = every(world, ROUND_MS, () => this.makeRounds());
  }

  get listing(): Listing {
    const { rooms, members, config, accounts } = this;
    const roomsInUse = rooms.filter((room) => room.inUse).length;
    return {
      kind: 'hall',
      id: accounts.hallId,
      name: config.name,
      users: members.size,
      rooms: rooms.length,
      roomsInUse,
    };
  }

  remove(name: string): Result<null> {
    const member = this.find(name);
    if (!member) return refuse('no-such-user', 'Nobody of that name is here.', '大厅里没有这个人。');
    this.bans.set(member.key, this.world.now() + BAN_MS);
    member.room?.release(member, true);
    this.putOut(member, REMOVED);
    return ok(null);
  }

  async resetPassword(name: string, password: string): Promise<Result<null>> {
    const account = this.accounts.find(name);
    if (!account) return refuse('no-such-account', 'That nickname is not registered.', '该昵称没有注册。');
    const checked = checkPassword(password);
    if (!checked.ok) return checked;
    const salt = this.world.token(16);
    const enrolled = this.accounts.enrol(account.name, makeVerifier(await this.world.stretch(password, salt), salt));
    this.log(text(`The password of ${account.name} was reset`, `${account.name} 的密码已重置`));
    return enrolled;
  }

  /** Games in progress stay in their journals, and go on when the hall is opened again. */
  async stop(): Promise<void> {
    this.stopRounds();
    for (const room of this.rooms) room.referee?.close();
    for (const { link } of this.members) {
      link.listener = DEAF;
      link.deny(STOPPED);
    }
    await this.endpoint.close();
  }

  private openRooms(): Room[] {
    const { world, archive } = this;
    const games = archive.current.map(({ journal }) => journal);
    const count = Math.max(this.config.rooms, ...games.map(({ own }) => own.room?.number ?? 0));
    const rooms = Array.from({ length: count }, (_, index) => {
      return new Room(index + 1, {
        world,
        archive,
        happened: (room, event, table) => {
          const line = logLine(room.number, event, table);
          if (line) this.log(line);
          if (table.outcome && this.accounts.rate(table)) this.postLadder();
        },
      });
    });
    for (const journal of games) {
      const kept = journal.own.room;
      const room = kept && rooms[kept.number - 1];
      const isLatest = archive.latest(journal.header.match) === journal;
      if (room && isLatest && !room.referee) room.restore(journal, kept.keys);
      else journal.note({ status: 'closed' });
    }
    return rooms;
  }

  private find(name: string): Member | undefined {
    return [...this.members].find(({ player }) => foldName(player.name) === foldName(name));
  }

  private answer(link: Link, [verb, json]: Message): void {
    const entry = verb === 'Enter' ? parseJson(Entry, json) : null;
    if (!entry) {
      link.deny(NOT_A_PLAYER);
      return;
    }
    const { name } = entry.player;
    const account = this.accounts.find(name);
    if (account) {
      this.door.challenge(link, entry, account, (credentials) => this.admit(link, entry, credentials));
    } else if (this.config.registeredOnly) {
      this.door.demandRegistration(link, (verifier) => {
        const objection = this.accounts.find(name) ? NAME_TAKEN : this.objection(entry, false);
        const registered = objection ? fail(objection) : this.register(name, verifier);
        if (registered.ok) this.admit(link, entry, { registered: true });
        return registered.ok ? null : registered.problem;
      });
    } else {
      this.admit(link, entry, { registered: false });
    }
  }

  /** Someone who comes back, by their key or their password, takes their own place and not another. */
  private objection(entry: Entry, proven: boolean): Problem | null {
    const key = hash(entry.key);
    if ((this.bans.get(key) ?? 0) > this.world.now()) return REMOVED;
    const name = foldName(entry.player.name);
    const others = [...this.members, ...this.rooms.flatMap((room) => room.absentees)].filter(
      (other) => other.key !== key && !(proven && foldName(other.player.name) === name),
    );
    if (others.some(({ player }) => foldName(player.name) === name)) return NAME_TAKEN;
    return others.length >= this.config.maxUsers ? FULL : null;
  }

  private admit(link: Link, entry: Entry, { registered, signature }: Credentials): void {
    const objection = this.objection(entry, registered);
    if (objection) {
      link.deny(objection);
      return;
    }
    const { player } = entry;
    const key = hash(entry.key);
    for (const former of this.members) {
      if (former.key === key || foldName(former.player.name) === foldName(player.name)) this.putOut(former, ELSEWHERE);
    }
    const taken = new Set([...this.members].map(({ slot }) => slot));
    let slot = 0;
    while (taken.has(slot)) slot++;
    const member = new Member(this.world, link, player, key, registered, slot);
    this.members.add(member);
    link.listener = {
      message: (message) => this.hear(member, message),
      change: () => this.refresh(member),
      closed: () => this.forget(member),
    };
    link.send(['Entered', JSON.stringify({ name: this.config.name, registered, signature })]);
    this.log(
      text(
        `${player.name} came from ${makeAddress(link.address)}`,
        `${player.name} 从 ${makeAddress(link.address)} 进入`,
      ),
    );
    this.postUser(member);
    if (this.rooms.some((room) => room.reseat(member)) || this.tellEnding(member, entry.match)) return;
    if (entry.wanted) this.go(member, entry.wanted);
    if (!member.room) member.tellPlace(null);
  }

  /** Shows a player how the match ended that they were away from. */
  private tellEnding(member: Member, match: string | undefined): boolean {
    const journal = match ? this.archive.latest(match) : null;
    const kept = journal?.own.status === 'closed' ? journal.own.room : undefined;
    const seat = SEATS.find((each) => kept?.keys[each] === member.key);
    if (!journal || !kept || seat === undefined) return false;
    member.tellPlace({ room: kept.number, seat: null });
    member.attend(new Referee(this.world, this.archive, journal), seat);
    return true;
  }

  private hear(member: Member, message: Message): void {
    const referee = member.room?.referee;
    const revision = referee?.table.revision;
    const done = this.perform(member, message);
    if (!done.ok) member.link.send(makeProblem('Refuse', done.problem));
    if (revision === referee?.table.revision && !member.messages.take()) this.putOut(member, FLOODING);
  }

  private perform(member: Member, message: Message): Result<unknown> {
    const [verb, field = ''] = message;
    if (verb === 'Say') return this.say(member, field);
    if (verb === 'Register') return this.registerMember(member, field);
    const wanted = verb === 'Go' && parseJson(Wanted, field);
    if (wanted) {
      this.go(member, wanted);
    } else if (verb === 'Stand') {
      member.room?.release(member, true);
      member.attend(null);
      member.tellPlace(null);
    } else {
      member.attendee?.receive(message);
    }
    return ok(null);
  }

  private go(member: Member, wanted: Wanted): void {
    const room: Room | undefined = this.rooms[wanted.room - 1];
    const count = this.rooms.length;
    const seat =
      room?.seatFor(member, wanted) ??
      refuse('no-such-room', `This hall has rooms 1 to ${count}.`, `本大厅只有 1 到 ${count} 号房间。`);
    if (seat.ok) room.take(member, seat.value, wanted);
    else member.link.send(makeProblem('Refuse', seat.problem));
  }

  private say({ chatter, player: { name } }: Member, typed: string): Result<unknown> {
    const line = checkChat(typed);
    if (!line.ok) return line;
    if (!chatter.take()) return TOO_FAST;
    const order = this.said++;
    this.bulletin.post({ kind: 'chat', slot: order % KEPT_HALL_CHAT, order, name, text: line.value });
    this.log(text(`${name}: “${line.value}”`, `${name}：“${line.value}”`));
    return line;
  }

  private registerMember(member: Member, verifier: string): Result<null> {
    const { name } = member.player;
    const registered =
      member.registered || !this.accounts.find(name) ? this.register(name, verifier) : fail(NAME_TAKEN);
    if (!registered.ok) return registered;
    member.registered = true;
    member.link.send(['Registered']);
    this.postUser(member);
    return registered;
  }

  private register(name: string, verifier: string): Result<null> {
    const registered = this.door.register(name, verifier);
    if (registered.ok) this.log(text(`${name} set a password`, `${name} 设置了密码`));
    this.postLadder();
    return registered;
  }

  private putOut(member: Member, reason: Problem): void {
    this.forget(member);
    member.link.deny(reason);
  }

  private forget(member: Member): void {
    if (!this.members.delete(member)) return;
    member.room?.release(member, false);
    member.attend(null);
    this.bulletin.post({ kind: 'user', slot: member.slot, user: null });
    this.log(text(`${member.player.name} went`, `${member.player.name} 离开`));
  }

  private postUser({ slot, player: { name }, registered }: Member): void {
    const rating = registered ? this.accounts.find(name)?.rating : undefined;
    this.bulletin.post({
      kind: 'user',
      slot,
      user: { name, rating: rating === undefined ? null : Math.round(rating) },
    });
  }

  private postLadder(): void {
    this.bulletin.post({ kind: 'ladder', slot: 0, rungs: this.accounts.ladder });
    for (const member of this.members) this.postUser(member);
  }

  private refresh(member: Member): void {
    member.attendee?.refresh();
    this.tellLobby(member);
  }

  /** Someone at a table cannot see the lobby, and catches up on their return. */
  private tellLobby(member: Member): void {
    if (!member.attendee) member.seen = this.bulletin.tell(member.link, member.seen);
  }

  private makeRounds(): void {
    const now = this.world.now();
    for (const [key, until] of this.bans) if (until <= now) this.bans.delete(key);
    for (const room of this.rooms) {
      room.sweep();
      if (room.stale) this.bulletin.post(room.describe());
      room.stale = false;
    }
    for (const member of this.members) {
      if (now - (member.link.lostSince ?? now) >= VANISH_MS) member.link.end();
      else this.tellLobby(member);
    }
  }
}
