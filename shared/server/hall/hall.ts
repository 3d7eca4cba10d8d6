import {
  type AwakeWorld,
  type Cancel,
  coalesced,
  DONE,
  every,
  fail,
  type Problem,
  type Result,
  text,
} from '../../base';
import { isLoopback, makeAddress } from '../../link/address';
import { Endpoint, type Send } from '../../link/endpoint';
import { linkCode } from '../../link/handshake';
import type { Link } from '../../link/link';
import { CAPABILITIES, THEIRS_TOO_OLD } from '../../protocol/capabilities';
import { type Greeting, parseGreeting } from '../../protocol/greeting';
import { type HallConfig, hallSecret, type PostOf } from '../../protocol/hall';
import type { Listing } from '../../protocol/listing';
import type { ClientMessage } from '../../protocol/messages';
import { ELSEWHERE, FLOODING, NO_SUCH_USER, NOT_A_PLAYER, REMOVED, STOPPED } from '../../protocol/refusals';
import { gameAt } from '../../protocol/room-game';
import { Archive } from '../../store/archive';
import type { Store } from '../../store/store';
import { isOver } from '../../table/table';
import type { SeatKeys } from '../club/accounts';
import { Club } from '../club/club';
import type { Member } from '../club/members';
import type { Peer } from '../peer';
import { type Onlooker, Showing } from '../showing';
import { Admissions, type SignedIn } from './admissions';
import { HallChat } from './chat';
import { ClubFeed } from './club-feed';
import type { HallContext } from './context';
import { Director } from './director';
import { LobbyFeed } from './lobby-feed';
import { logLine } from './log';
import { Projectors } from './projectors';
import { Reception } from './reception';
import type { RoomComputers, RoomOptions } from './room';
import { Rooms } from './rooms';
import { Roster } from './roster';
import { HOLD_MS } from './seat-timer';
import type { Applicant, User } from './user';
import { DecidedGames } from './verdicts';

const UPKEEP_MS = 250;
/** A user who has been silent for this long is disconnected. A seat in a game is kept for longer; see `HOLD_MS`. */
const VANISH_MS = 15_000;

/** A hall's server: it admits users on one endpoint, and routes their messages to its rooms, chat and tournament. */
export class Hall {
  readonly endpoint: Endpoint;
  readonly club: Club;
  readonly reception: Reception;
  /** The organiser's lesson. */
  readonly lesson: Showing;
  readonly archive: Archive;
  readonly tournaments: Director;
  readonly chat: HallChat;
  readonly projectors: Projectors;
  private readonly roster: Roster;
  /** Set by the socket's owner once a send has failed for want of a network. */
  wasOffline = false;
  private readonly rooms: Rooms;
  private readonly decidedGames: DecidedGames;
  private readonly admissions: Admissions;
  private readonly lobby: LobbyFeed;
  private readonly clubFeed: ClubFeed;
  private readonly posted: PostOf<'room'>[] = [];
  private readonly stopUpkeep: Cancel;
  private isStopped = false;

  constructor(
    private readonly world: AwakeWorld,
    readonly store: Store,
    send: Send,
    public config: HallConfig,
    private readonly listener: Pick<HallContext, 'log' | 'changed'>,
    computers: RoomComputers,
  ) {
    this.archive = new Archive(store, world);
    // Restoring a tournament needs the summaries of all games.
    this.archive.finishIndexing();
    const membersChanged = coalesced(() => this.followMembers());
    this.club = new Club(store, world, lastHallId(this.archive), membersChanged);
    const { archive, club } = this;
    const answer = (link: Link, first: string[]): void => this.answer(link, parseGreeting(first));
    const { hallId: id, secret } = club.accounts;
    this.endpoint = new Endpoint(world, { id, secret, node: id, capabilities: CAPABILITIES }, send, answer);
    this.lobby = new LobbyFeed(this.endpoint.idleTime);
    const roomOptions: RoomOptions = {
      world,
      archive,
      club,
      computers,
      log: (words) => listener.log(words),
      observe: (room, event, table) => {
        const line = logLine(room, event, table);
        if (line) listener.log(line);
      },
      ended: (journal, seated) => {
        club.noteGame(journal, seated);
        this.decidedGames.note(journal);
        this.tournaments.noteEnding(journal.table);
      },
      fixedSettings: () => this.config.roomSettings,
    };
    this.rooms = new Rooms(roomOptions, config.rooms);
    const entrantKey = (name: string): string | undefined => this.tournaments.entries.keyFor(name);
    this.roster = new Roster(world, config.maxUsers, () => this.rooms.occupants, entrantKey);
    const { rooms, roster, lobby } = this;
    const context = { world, store, archive, club, rooms, roster, lobby, ...listener };
    this.clubFeed = new ClubFeed(context, () => this.config.roomSettings);
    this.reception = new Reception(context, {
      recognised: (user) => this.followName(user),
      disconnect: (user, reason) => this.disconnect(user, reason),
    });
    this.lesson = new Showing(world, () => this.onlookers);
    this.decidedGames = new DecidedGames(archive, roster);
    this.tournaments = new Director(context);
    this.tournaments.start(this.decidedGames);
    this.chat = new HallChat(context, config.name, () => this.audience);
    this.projectors = new Projectors(context, (screen) => {
      this.sendEntered(screen, {});
      this.chat.welcome(screen);
    });
    this.admissions = new Admissions(context, config.registeredOnly, (...admitted) => this.admit(...admitted));
    this.clubFeed.publish();
    if (config.roomSettings) this.fixRooms(config.roomSettings);
    this.stopUpkeep = every(world, UPKEEP_MS, () => this.upkeep());
  }

  /** The users, and then the disconnected players whose seats are kept, who have no address and no link `code`. */
  get users(): { name: string; address: string | null; code: string | null; room: number | null }[] {
    const present = this.roster.users.map(({ player, peer, room }) => ({
      name: player.name,
      address: makeAddress(peer.channel.address),
      code: linkCode(peer.channel.farEnd),
      room,
    }));
    const vanished = this.rooms.all.flatMap(({ number, occupants }) =>
      occupants
        .filter(({ user }) => !user)
        .map(({ player }) => ({ name: player.name, address: null, code: null, room: number })),
    );
    return [...present, ...vanished];
  }

  /** The rooms as they were last posted to the lobby, with their clocks brought up to date. */
  get roomPosts(): PostOf<'room'>[] {
    return this.posted.flatMap((post) => ({ ...post, game: gameAt(post.game, this.world.now()) }));
  }

  get listing(): Listing {
    const rooms = this.rooms.all;
    return {
      kind: 'hall',
      id: this.club.accounts.hallId,
      name: this.config.name,
      users: this.roster.size,
      rooms: rooms.length,
      roomsInUse: rooms.filter((room) => room.inUse).length,
      ...(!this.config.registeredOnly && this.club.members.active.length > 0 && { hasMembers: true }),
    };
  }

  /** Whether a seat, or a place in the tournament, is kept for the profile with this key and secret. */
  expects(profileKey: string, profileSecret: string): boolean {
    const { key } = this.identify(profileKey, hallSecret(profileSecret, this.club.accounts.hallId));
    return this.tournaments.entries.isEntered(key) || this.rooms.keepsSeatFor(key);
  }

  /** Sets the settings of every free room from its next match on. With undefined, its players choose them. */
  fixRooms(roomSettings: HallConfig['roomSettings']): void {
    this.config = { ...this.config, roomSettings };
    this.lobby.post({ kind: 'room-settings', slot: 0, settings: roomSettings ?? null });
    this.clubFeed.publish();
  }

  /** Disconnects a user, or frees the seat that is kept for them. They lose their game, and leave the tournament. */
  remove(name: string): Result<null> {
    const user = this.roster.find(name);
    const removed = user ?? this.rooms.keptSeatOf(name);
    if (!removed) return NO_SUCH_USER;
    this.roster.bans.add(removed.key);
    this.listener.log(text(`${removed.player.name} was removed`, `${removed.player.name} 被移出`));
    this.rooms.unseat(removed);
    this.tournaments.entries.withdrawUser(removed);
    if (user) this.disconnect(user, REMOVED);
    return DONE;
  }

  /** Whether the member has a seat in a game, or a place in a tournament, that is not over. */
  isPlaying(member: Member): boolean {
    const isSeated = this.rooms.all.some(({ host }) => {
      if (!host || isOver(host.table)) return false;
      const { players, date } = host.table.header;
      return players.some(({ name }) => this.club.members.holderOf({ name, date }) === member);
    });
    return isSeated || this.tournaments.entries.hasMember(member);
  }

  /** Games in progress stay in their journals, and go on when the hall is opened again. */
  async stop(): Promise<void> {
    this.isStopped = true;
    this.stopUpkeep();
    this.tournaments.stop();
    this.lobby.stop();
    this.archive.stop();
    for (const room of this.rooms.all) room.stop();
    for (const { peer } of this.audience) peer.deny(STOPPED);
    await this.endpoint.close(this.store.flush());
  }

  private get audience(): User[] {
    return [...this.roster.users, ...this.projectors.all];
  }

  /** Those who may be shown a lesson: the projectors, and the users who are not in a game. */
  private get onlookers(): Onlooker[] {
    const pupils = this.roster.users.filter((user) => !this.rooms.roomOf(user)?.isInGame(user));
    return [
      ...pupils.map(({ peer, key, player }) => ({ peer, pupil: { key, name: player.name } })),
      ...this.projectors.all.map(({ peer }) => ({ peer })),
    ];
  }

  private sendEntered(user: User, { signature }: SignedIn): void {
    const [you, registered] = [this.reception.youOf(user), user.member?.verifier !== undefined];
    const admission = { name: this.config.name, you, registered, signature, now: Math.round(this.world.now()) };
    user.peer.send({ verb: 'Entered', admission });
  }

  private identify(key: string, secret: string | undefined): SeatKeys {
    const holdsPlace = (held: string): boolean =>
      this.tournaments.entries.hasKey(held) || this.rooms.keepsSeatFor(held);
    return this.club.accounts.identify(key, secret, holdsPlace);
  }

  private answer(link: Link, greeting: Greeting | null): void {
    if (greeting?.verb !== 'Enter' && greeting?.verb !== 'Report') {
      link.deny(greeting ? NOT_A_PLAYER : THEIRS_TOO_OLD);
      return;
    }
    const request = { ...greeting, ...this.identify(link.farEnd.key, greeting.secret) };
    if (request.verb === 'Report') this.rooms.answerReport(link, request);
    else if (request.screen) this.projectors.answer(link, request);
    else if (this.rooms.isReplaced(request)) link.deny(ELSEWHERE);
    else this.admissions.answer(link, request);
  }

  private admit(peer: Peer<Link>, request: Applicant, signedIn: SignedIn): void {
    for (const earlier of this.roster.earlierLinksOf(request)) this.disconnect(earlier, ELSEWHERE);
    if (signedIn.member) this.club.members.moveTo(signedIn.member, request.key, request.nickname);
    const user = this.roster.add(peer, request);
    this.reception.identify(user);
    user.lastSeen = request.game;
    peer.listener = {
      message: (message, played) => this.receive(user, message, played),
      change: () => {
        this.lobby.wake(user);
        this.rooms.roomOf(user)?.followSeats();
      },
      closed: () => this.forget(user),
    };
    this.sendEntered(user, signedIn);
    const [{ name }, address] = [user.player, makeAddress(peer.channel.address)];
    this.listener.log(text(`${name} came from ${address}`, `${name} 从 ${address} 进入`));
    this.clubFeed.tell(user);
    user.tellIfRefused(this.rooms.place(user, request), 'go');
    this.tournaments.welcome(user);
    this.decidedGames.tell(user);
    this.chat.welcome(user);
    this.lobby.subscribe(user);
  }

  private receive(user: User, message: ClientMessage, played: boolean): void {
    this.perform(user, message);
    this.lobby.wake(user);
    if (!played && !user.messages.take()) this.disconnect(user, FLOODING);
  }

  private perform(user: User, message: ClientMessage): void {
    switch (message.verb) {
      case 'Say':
        this.chat.say(user, message.text, message.receipt);
        break;
      case 'Register':
        user.tellIfRefused(this.admissions.registerUser(user, message.verifier), 'register');
        break;
      case 'Go':
        user.tellIfRefused(this.rooms.go(user, message.wanted), 'go');
        break;
      case 'Seat':
        user.tellIfRefused(this.rooms.changeSeats(user, message.action), 'seat');
        break;
      case 'Stand':
        this.rooms.stand(user, message.match);
        break;
      case 'TakePart':
        user.tellIfRefused(this.tournaments.entries.takePart(user, message.wanted), 'tournament');
        break;
      case 'Point':
        user.tellIfRefused(this.lesson.answer(user.peer, message.revision, message.point), 'point');
        this.listener.changed();
        break;
      case 'Unreadable':
        if (message.sentAs === 'Go') user.tellIfRefused(fail(THEIRS_TOO_OLD), 'go');
        break;
      default:
        this.clubFeed.receive(user, message);
    }
  }

  private disconnect(user: User, reason: Problem): void {
    this.forget(user);
    user.peer.deny(reason);
  }

  private forget(user: User): void {
    if (!this.roster.delete(user)) return;
    this.rooms.release(user);
    this.lobby.unsubscribe(user);
    this.lobby.post({ kind: 'user', slot: user.slot, user: null });
    this.listener.log(text(`${user.player.name} went`, `${user.player.name} 离开`));
  }

  private followMembers(): void {
    if (this.isStopped) return;
    this.tournaments.entries.followMembers();
    this.reception.followMembers();
    this.listener.changed();
  }

  /** A user who has become a member takes up any seat, and any place in the tournament, that is kept for that member. */
  private followName(user: User): void {
    this.clubFeed.tell(user);
    this.rooms.roomOf(user)?.followName(user);
    if (user.room === null) this.rooms.reseat(user);
    this.tournaments.welcome(user, !user.watching);
  }

  private postRooms(): void {
    const posts = this.rooms.all.flatMap((room) => room.takePost() ?? []);
    if (posts.length === 0) return;
    for (const post of posts) {
      this.posted[post.slot - 1] = post;
      this.lobby.post(post);
    }
    this.tournaments.feed.postBoards();
    this.listener.changed();
  }

  /** Whether this link proves that the hall can be reached. After a network failure, a loopback link does not. */
  private provesReachable({ isUp, address }: Link): boolean {
    return isUp && (!this.wasOffline || !isLoopback(address.host));
  }

  private upkeep(): void {
    const now = this.world.now();
    const { users } = this.roster;
    const wasWantedLately = now - this.admissions.turnedAwayAt < 2 * HOLD_MS;
    const inUse = wasWantedLately || users.some(({ peer }) => this.provesReachable(peer.channel));
    for (const room of this.rooms.all) room.age(UPKEEP_MS, inUse);
    this.postRooms();
    this.clubFeed.refresh();
    this.lesson.flush();
    for (const { peer } of this.audience) {
      const silentMs = now - (peer.channel.lostSince ?? now);
      if (silentMs >= VANISH_MS) peer.channel.end();
    }
  }
}

/** The hall's id as stored in its open games, for when both copies of the accounts are lost. */
function lastHallId({ unclosedJournals }: Archive): string | undefined {
  return unclosedJournals.map(({ local }) => (local.role === 'hall' ? local.hall : undefined)).find(Boolean);
}
