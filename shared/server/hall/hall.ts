import { every } from '../../base/alarm';
import { fail, ok, type Problem, type Result, refuse } from '../../base/result';
import { parseJson } from '../../base/schema';
import { type Text, text } from '../../base/text';
import type { Cancel, World } from '../../base/world';
import { makeAddress } from '../../link/address';
import type { Listing } from '../../link/discovery';
import { Endpoint, type Send } from '../../link/endpoint';
import { type Link, NO_LISTENER } from '../../link/link';
import type { Message } from '../../link/message';
import { EnterRequest, type HallConfig, KEPT_HALL_CHAT, Wanted } from '../../protocol/hall';
import { ELSEWHERE, FLOODING, NAME_TAKEN, NOT_A_PLAYER, REMOVED, STOPPED } from '../../protocol/refusals';
import { newVerifier } from '../../protocol/scram';
import { Archive } from '../../store/archive';
import type { Store } from '../../store/store';
import { gameId } from '../../table/header';
import { checkChat } from '../../table/ruling';
import { TOO_FAST } from '../referee';
import { Accounts } from './accounts';
import { Authenticator, type Credentials } from './authenticator';
import { LobbyFeed } from './lobby-feed';
import { logLine } from './log';
import type { Member } from './member';
import { type Building, HOLD_MS } from './room';
import { Rooms } from './rooms';
import { Roster } from './roster';

const ROUND_MS = 250;
/** A user who has been silent for this long is gone. A seat in a game is kept for longer; see `Room`. */
const VANISH_MS = 15_000;

/** Many tables behind one socket, and the people between them. */
export class Hall {
  readonly endpoint: Endpoint;
  readonly accounts: Accounts;
  private readonly floor: Rooms;
  private readonly roster: Roster;
  private readonly door: Authenticator;
  private readonly lobbyFeed = new LobbyFeed();
  private said = 0;
  /** When someone was last turned away, perhaps for want of a place or a name that a vanished player has. */
  private turnedAwayAt = -Infinity;
  private readonly stopRounds: Cancel;

  constructor(
    private readonly world: World,
    store: Store,
    send: Send,
    readonly config: HallConfig,
    private readonly log: (line: Text) => void,
  ) {
    this.accounts = new Accounts(store, world.token(8));
    this.roster = new Roster(world, config.maxUsers, () => this.floor.seated);
    this.door = new Authenticator(world, this.accounts);
    this.endpoint = new Endpoint(world, this.accounts.hallId, send, (link, first) => this.answer(link, first));
    const building: Building = {
      world,
      archive: new Archive(store),
      happened: (room, event, table) => {
        const line = logLine(room.number, event, table);
        if (line) log(line);
      },
      decided: (table) => this.accounts.rate(table) && this.postLadder(),
    };
    this.floor = new Rooms(building, config.rooms);
    this.postLadder();
    this.stopRounds = every(world, ROUND_MS, () => this.makeRounds());
  }

  get members(): ReadonlySet<Member> {
    return this.roster.members;
  }

  get listing(): Listing {
    const { members, config, accounts } = this;
    const { rooms } = this.floor;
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
    const member = this.roster.find(name);
    if (!member) return refuse('no-such-user', 'Nobody of that name is here.', '大厅里没有这个人。');
    this.roster.ban(member);
    this.log(text(`${member.player.name} was removed`, `${member.player.name} 被移出`));
    member.room?.release(member, true);
    this.putOut(member, REMOVED);
    return ok(null);
  }

  async resetPassword(name: string, password: string): Promise<Result<null>> {
    const account = this.accounts.find(name);
    if (!account) return refuse('no-such-account', 'That nickname is not registered.', '该昵称没有注册。');
    const verifier = await newVerifier(this.world, password);
    if (!verifier.ok) return verifier;
    const enrolled = this.accounts.enrol(account.name, verifier.value);
    this.log(text(`The password of ${account.name} was reset`, `${account.name} 的密码已重置`));
    return enrolled;
  }

  /** Games in progress stay in their journals, and go on when the hall is opened again. */
  async stop(): Promise<void> {
    this.stopRounds();
    for (const room of this.floor.rooms) room.referee?.close();
    for (const { link } of this.members) {
      link.listener = NO_LISTENER;
      link.deny(STOPPED);
    }
    await this.endpoint.close();
  }

  private answer(link: Link, [verb, json]: Message): void {
    const entry = verb === 'Enter' ? parseJson(EnterRequest, json) : null;
    if (!entry) {
      link.deny(NOT_A_PLAYER);
      return;
    }
    if (!this.door.mayEnter(entry)) {
      link.deny(FLOODING);
      return;
    }
    const { name } = entry.player;
    const account = this.accounts.find(name);
    if (account) {
      this.door.challenge(link, entry, account, (credentials) => this.admit(link, entry, credentials));
    } else if (this.config.registeredOnly) {
      this.enrolAtDoor(link, entry);
    } else {
      this.admit(link, entry, { registered: false });
    }
  }

  /** Nobody is asked for a password who would be turned away anyway. Things may change while they choose one. */
  private enrolAtDoor(link: Link, entry: EnterRequest): void {
    const { name } = entry.player;
    const hopeless = this.roster.objection(entry, false);
    if (hopeless) {
      this.turnAway(link, hopeless);
      return;
    }
    this.door.demandRegistration(link, (verifier) => {
      const objection = this.accounts.find(name) ? NAME_TAKEN : this.roster.objection(entry, false);
      const registered = objection ? fail(objection) : this.register(link, name, verifier);
      if (registered.ok) this.admit(link, entry, { registered: true });
      return registered.ok ? null : registered.problem;
    });
  }

  private admit(link: Link, entry: EnterRequest, { registered, signature }: Credentials): void {
    // A link that is closing, as all are once the hall stops, still delivers what arrives.
    if (link.phase !== 'open') return;
    const objection = this.roster.objection(entry, registered);
    if (objection) {
      this.turnAway(link, objection);
      return;
    }
    const { player, game } = entry;
    for (const former of this.roster.formerSelves(entry)) this.putOut(former, ELSEWHERE);
    const member = this.roster.add(link, entry, registered);
    member.lastSeen = game && gameId(game);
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
    member.tellIfRefused(this.floor.receive(member, entry));
  }

  private turnAway(link: Link, reason: Problem): void {
    this.turnedAwayAt = this.world.now();
    link.deny(reason);
  }

  private hear(member: Member, message: Message): void {
    const referee = member.room?.referee;
    const revision = referee?.table.revision;
    member.tellIfRefused(this.perform(member, message));
    if (revision === referee?.table.revision && !member.messages.take()) this.putOut(member, FLOODING);
  }

  private perform(member: Member, message: Message): Result<unknown> {
    const [verb, field = ''] = message;
    if (verb === 'Say') return this.say(member, field);
    if (verb === 'Register') return this.registerMember(member, field);
    const wanted = verb === 'Go' && parseJson(Wanted, field);
    if (wanted) return this.floor.go(member, wanted);
    if (verb === 'Stand') {
      member.room?.release(member, true);
      member.attend(null);
      member.tellPlace(null);
    } else {
      member.attendee?.receive(message);
    }
    return ok(null);
  }

  private say({ chatter, player: { name } }: Member, typed: string): Result<unknown> {
    const line = checkChat(typed);
    if (!line.ok) return line;
    if (!chatter.take()) return TOO_FAST;
    const order = this.said++;
    this.lobbyFeed.post({ kind: 'chat', slot: order % KEPT_HALL_CHAT, order, name, text: line.value });
    this.log(text(`${name}: “${line.value}”`, `${name}：“${line.value}”`));
    return line;
  }

  private registerMember(member: Member, verifier: string): Result<null> {
    const { name } = member.player;
    const registered =
      member.registered || !this.accounts.find(name) ? this.register(member.link, name, verifier) : fail(NAME_TAKEN);
    if (!registered.ok) return registered;
    member.registered = true;
    member.link.send(['Registered']);
    this.postUser(member);
    return registered;
  }

  private register(link: Link, name: string, verifier: string): Result<null> {
    const registered = this.door.register(link, name, verifier);
    if (!registered.ok) return registered;
    this.log(text(`${name} set a password`, `${name} 设置了密码`));
    this.postLadder();
    return registered;
  }

  private putOut(member: Member, reason: Problem): void {
    this.forget(member);
    member.link.deny(reason);
  }

  private forget(member: Member): void {
    if (!this.roster.members.delete(member)) return;
    member.room?.release(member, false);
    member.attend(null);
    this.lobbyFeed.post({ kind: 'user', slot: member.slot, user: null });
    this.log(text(`${member.player.name} went`, `${member.player.name} 离开`));
  }

  private postUser({ slot, player: { name }, registered }: Member): void {
    const rating = registered ? this.accounts.find(name)?.rating : undefined;
    this.lobbyFeed.post({
      kind: 'user',
      slot,
      user: { name, rating: rating === undefined ? null : Math.round(rating) },
    });
  }

  private postLadder(): void {
    this.lobbyFeed.post({ kind: 'ladder', slot: 0, rungs: this.accounts.ladder });
    for (const member of this.members) this.postUser(member);
  }

  private refresh(member: Member): void {
    member.attendee?.refresh();
    this.tellLobby(member);
  }

  /** Someone at a table cannot see the lobby, and catches up on their return. */
  private tellLobby(member: Member): void {
    if (!member.attendee) member.seen = this.lobbyFeed.tell(member.link, member.seen);
  }

  private makeRounds(): void {
    const now = this.world.now();
    const wanted = now - this.turnedAwayAt < 2 * HOLD_MS || [...this.members].some(({ link }) => link.isUp);
    for (const room of this.floor.rooms) {
      room.sweep(ROUND_MS, wanted);
      if (room.stale) this.lobbyFeed.post(room.describe());
      room.stale = false;
    }
    for (const member of this.members) {
      if (now - (member.link.lostSince ?? now) >= VANISH_MS) member.link.end();
      else this.tellLobby(member);
    }
  }
}
