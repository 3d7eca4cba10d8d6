import { type AwakeWorld, DONE, fail, ok, type Problem, type Result, type Text } from '../../base';
import type { Bot } from '../../games/bot';
import type { GameSettings } from '../../games/registry';
import { type BySeat, type Seat, type Viewer, withSeat } from '../../games/seat';
import { FREE_SEATS, type PostOf, type Wanted } from '../../protocol/hall';
import { CHAT_OFF } from '../../protocol/refusals';
import type { RoomGame } from '../../protocol/room-game';
import type { SeatAction } from '../../protocol/seating';
import type { Archive } from '../../store/archive';
import type { Journal } from '../../store/journal';
import type { LocalStateOf, RoundOfGame } from '../../store/local-state';
import { isVerdict, type TableEvent } from '../../table/event';
import { firstHeader, type Header, MODE_RULES, type Player } from '../../table/header';
import { isDeserted, isOver, type Table } from '../../table/table';
import type { Club } from '../club/club';
import { isComplete, seatPost } from '../seating';
import { TableHost } from '../table-host';
import { describeGame } from './describe-game';
import { type Occupant, RoomSeats } from './room-seats';
import { ageSeats, type HeldMs, overdueLeaver } from './seat-timer';
import type { Identity, User } from './user';

/** The computer, for the seats that a room's owner gives it. */
export interface RoomComputers {
  playerFor(settings: GameSettings, bot: Bot): Player;
  seat(hall: Pick<RoomOptions, 'world' | 'archive' | 'log'>, host: TableHost, seat: Seat, bot: Bot): { close(): void };
}

export interface RoomOptions {
  world: AwakeWorld;
  archive: Archive;
  club: Club;
  computers: RoomComputers;
  log(words: Text): void;
  observe(room: number, event: TableEvent, publicTable: Table): void;
  /** A game's result is on the disk. It may be told more than once. `seated` has the names then in its seats. */
  ended(journal: Journal, seated?: (string | undefined)[]): void;
  /** What the organiser has fixed for free rooms, if anything. */
  fixedSettings(): GameSettings | undefined;
}

/** The seats of one game, the people looking on, and a table host while a match is on. */
export class Room {
  host: TableHost | null = null;
  /** The match that was here last. Those who have stayed are still at its table. */
  formerHost: TableHost | null = null;
  /** Its present game, as last posted in the lobby. */
  postedGame: RoomGame | null = null;
  /** Its post in the lobby is out of date. */
  private stale = true;
  private readonly seats: RoomSeats;
  private readonly users = new Set<User>();
  private heldMs: HeldMs = [];
  private computers: { close(): void }[] = [];

  constructor(
    readonly number: number,
    private readonly options: RoomOptions,
  ) {
    this.seats = new RoomSeats({ fixedSettings: options.fixedSettings, computerPlayer: options.computers.playerFor });
  }

  get inUse(): boolean {
    return this.occupants.length > 0;
  }

  /** The tournament's match that is played here, if any. */
  get match(): string | null {
    const header = this.host?.table.header;
    return header && MODE_RULES[header.mode].competitive ? header.match : null;
  }

  /** A tournament's game is in progress here. */
  get isContested(): boolean {
    return !!this.host && this.match !== null && !isOver(this.host.table);
  }

  /** The people in its seats, whether here or not. */
  get occupants(): Occupant[] {
    return this.seats.people;
  }

  restore(journal: Journal, keys: BySeat<string>): void {
    this.seats.restore(journal, keys);
    this.open(journal);
    this.freeSeats();
  }

  /** Begins a tournament's game, with its seats kept for these keys. Only those who came to watch stay in the room. */
  reserve(header: Header, keys: BySeat<string>, round: RoundOfGame): void {
    this.clear();
    this.restore(this.createJournal(header, keys, { round }), keys);
    for (const user of this.users) this.bringToTable(user);
  }

  /** Ends any match with no result, and sends its players to the lobby. If they were playing, they are told `why`. */
  clear(why?: Problem): void {
    const interrupted = this.isContested ? this.occupants : [];
    if (this.host && !isDeserted(this.host.table)) this.host.impose({ kind: 'leave' }, null);
    this.freeSeats();
    for (const user of this.users) if (!user.watching) this.sendToLobby(user);
    if (why) for (const { user } of interrupted) user?.tellIfRefused(fail(why), 'tournament');
  }

  /** Keeps a seat for another key from now on. */
  handOver(seat: Seat, key: string): void {
    const held = this.seats.all[seat];
    if (!held || held.key === key) return;
    if (held.user && held.user.key !== key) this.sendToLobby(held.user);
    const journal = this.host?.journal;
    if (journal?.local.role === 'hall') {
      const { room, formerKeys } = journal.local;
      journal.update({
        room: { ...room, keys: withSeat(room.keys, seat, key) },
        formerKeys: { ...formerKeys, [held.key]: seat },
      });
    }
    held.key = key;
  }

  /** Whether someone is playing from that seat now. */
  isInTouch(seat: Seat): boolean {
    return this.seats.all[seat]?.user?.peer.channel.isUp ?? false;
  }

  /** Whether the user has a seat in a game that is not over. */
  isInGame(user: User): boolean {
    return !!this.host && !isOver(this.host.table) && this.seats.seatOf(user) !== null;
  }

  /** Whether the user is in the middle of a tournament's game here. */
  isInTournamentGame(user: User): boolean {
    return this.isContested && this.seats.seatOf(user) !== null;
  }

  /** Gives a returning player the seat that is kept for their key, or for their name if they are that member. */
  reseat(user: User): boolean {
    // A tournament's seat changes device only through the tournament's journal.
    const goesByName = user.member !== null && !this.isContested;
    const isTheirs = ({ key, foldedName }: Occupant): boolean =>
      key === user.key || (goesByName && foldedName === user.foldedName);
    const kept = this.occupants.find((each) => !each.user && isTheirs(each));
    if (!kept) return false;
    kept.user = user;
    // The seat goes with the player to a new device, so that the old one can no longer give it up.
    this.handOver(this.seats.all.indexOf(kept), user.key);
    this.enter(user);
    this.followName(user);
    return true;
  }

  /** Shows a seated user under their present name. A game that has begun keeps the one that it began with. */
  followName(user: User): void {
    const seat = this.seats.seatOf(user);
    const held = seat === null ? null : this.seats.all[seat];
    // A tournament's seat has its player's name, whichever device they play from.
    if (seat === null || !held || this.match !== null) return;
    // A guest's seat keeps the name that they sat down with, so that nobody else can take it.
    if (user.member || user.claim) held.player = user.player;
    this.host?.rename(seat, user.player.name);
    this.stale = true;
  }

  /** The seat that `wanted` comes to, or null for looking on. */
  seatFor(user: User, wanted: Wanted): Result<Viewer> {
    return this.seats.choose(user, wanted, this.host !== null);
  }

  /** Whether the user is already at this room's match, in that seat. */
  isAttending(user: User, seat: Viewer): boolean {
    return this.host !== null && this.users.has(user) && this.seats.seatOf(user) === seat;
  }

  take(user: User, seat: Viewer, wanted: Wanted): void {
    if (seat !== null) this.seats.take(user, seat, wanted);
    user.watching = seat === null;
    this.enter(user);
    this.followSeats();
  }

  changeSeats(user: User, action: SeatAction): Result<null> {
    const moved = this.host ? ok([]) : this.seats.change(user, action);
    if (!moved.ok) return moved;
    for (const each of moved.value) each.user?.tellPlace({ room: this.number, seat: this.seats.all.indexOf(each) });
    this.followSeats();
    return DONE;
  }

  /** Tells of any change in the seats, and begins the game once all are taken and ready. */
  followSeats(): void {
    const { settings, all } = this.seats;
    if (this.host || !settings || !this.inUse) return;
    if (this.seats.tell()) this.stale = true;
    if (isComplete(all)) this.start(settings);
  }

  /** The match stays in its journal. */
  stop(): void {
    this.host?.close();
    this.dismissComputers();
  }

  /** Ends the match for whoever has that key, whether here or not. */
  giveUpSeat({ key }: Identity, by: 'player' | 'organiser'): void {
    const { host } = this;
    const seat = this.seats.all.findIndex((held) => held?.key === key);
    if (seat < 0 || !host) return;
    if (by === 'organiser' && !isOver(host.table)) host.journal.update({ unrated: true });
    host.recordOfflineEnding(seat, 'leave');
  }

  /** A player in a match keeps their seat. */
  release(user: User): void {
    const seat = this.seats.seatOf(user);
    const held = seat === null ? null : this.seats.all[seat];
    if (seat !== null && !this.host) this.seats.vacate(seat);
    if (held) held.user = null;
    this.users.delete(user);
    user.room = null;
    user.watching = false;
    user.peer.attend(null);
    this.stale = true;
    this.freeSeats();
    this.followSeats();
  }

  /** Ends a match whose players have been gone too long. */
  age(elapsedMs: number, hallInUse: boolean): void {
    const { host } = this;
    if (!host) return;
    this.heldMs = ageSeats(this.heldMs, host.table, elapsedMs, hallInUse);
    const leaver = overdueLeaver(this.heldMs, host.table);
    if (leaver) host.impose({ kind: 'leave' }, leaver.seat);
  }

  /** The room's post for the lobby, if that has changed and what it shows is saved. */
  takePost(): PostOf<'room'> | null {
    if (!this.stale || this.host?.journal.isSynced === false) return null;
    this.stale = false;
    const { host } = this;
    this.postedGame = host && describeGame(host.publicTable, this.options.world.now() - host.at);
    return {
      kind: 'room',
      slot: this.number,
      settings: this.inUse ? this.seats.settings : null,
      seats: this.inUse ? this.seats.all.map(seatPost) : FREE_SEATS,
      spectators: [...this.users].filter((user) => this.seats.seatOf(user) === null).length,
      game: this.postedGame,
      ...(this.match !== null && { tournament: true }),
    };
  }

  private enter(user: User): void {
    this.users.add(user);
    user.room = this.number;
    const seat = this.seats.seatOf(user);
    user.tellPlace({ room: this.number, seat, match: seat === null ? undefined : (this.match ?? undefined) });
    this.bringToTable(user);
    this.stale = true;
  }

  private sendToLobby(user: User): void {
    this.release(user);
    user.tellPlace(null);
  }

  private bringToTable(user: User): void {
    const { host } = this;
    const { peer, player, lastSeen } = user;
    if (!host) return;
    const seat = this.seats.seatOf(user);
    user.lastSeen = undefined;
    if (seat === null) host.watch(peer, player.name, lastSeen);
    else host.seat(peer, seat, { lastSeen });
  }

  private start(settings: GameSettings): void {
    const occupants = this.seats.all.flatMap((each) => each ?? []);
    const header = firstHeader(this.options.world, {
      mode: 'hall',
      settings,
      players: occupants.map(({ player }) => player),
      wishes: occupants.map((_, seat) => (seat === 0 ? 'first' : 'second')),
      host: null,
    });
    const keys = occupants.map(({ key }) => key);
    const bots = occupants.some(({ bot }) => bot) ? occupants.map(({ bot }) => bot ?? null) : undefined;
    this.open(this.createJournal(header, keys, { bots }));
    for (const user of this.users) this.bringToTable(user);
  }

  private createJournal(
    header: Header,
    keys: BySeat<string>,
    more: Pick<LocalStateOf<'hall'>, 'round' | 'bots'>,
  ): Journal {
    const { archive, club } = this.options;
    const room = { number: this.number, keys };
    return archive.create(header, {
      role: 'hall',
      seat: null,
      status: 'open',
      hall: club.accounts.hallId,
      room,
      ...more,
    });
  }

  private open(journal: Journal): void {
    const { world, archive, club, observe, ended, computers } = this.options;
    this.postedGame = null;
    this.heldMs = this.seats.all.map(() => 0);
    this.stale = true;
    const host: TableHost = new TableHost(world, archive, journal, {
      observe: (event, table) => {
        observe(this.number, event, table);
        const saved = host.journal;
        if (!table.outcome && !isVerdict(event)) return;
        const seated = this.seats.all.map((held) => held?.player.name);
        saved.whenSynced(() => ended(saved, seated));
      },
      checkTalk: () => (club.settings.allowsChat ? DONE : CHAT_OFF),
      checkSettings: (settings) => this.seats.checkSettings(settings),
      changed: () => {
        this.seats.settings = this.host?.table.header.settings ?? this.seats.settings;
        this.stale = true;
        this.freeSeats();
      },
    });
    this.host = host;
    this.computers = this.seats.all.flatMap((held, seat) =>
      held?.bot ? computers.seat(this.options, host, seat, held.bot) : [],
    );
  }

  private dismissComputers(): void {
    for (const computer of this.computers.splice(0)) computer.close();
  }

  /** Frees the seats of those who have left, or all once the match is over. Their players stay as spectators. */
  private freeSeats(): void {
    if (!this.host) return;
    const { table, journal } = this.host;
    const isFinished = isDeserted(table);
    for (const seat of table.seats.filter((each) => isFinished || table.left[each])) {
      this.seats.all[seat]?.user?.tellPlace({ room: this.number, seat: null });
      this.seats.all[seat] = null;
    }
    // The computer does not play on by itself.
    if (!isFinished && !this.inUse) this.host.impose({ kind: 'leave' }, null);
    if (!isFinished) return;
    this.dismissComputers();
    const { archive, club } = this.options;
    const wasNeverPlayed =
      table.header.number === 1 && table.plies.length === 0 && !table.outcome && !journal.hasVerdict;
    if (wasNeverPlayed) archive.remove(journal.id);
    // The journal is closed only once the club has saved its result, as a restart looks only at open journals.
    else journal.whenSynced(() => club.results.saving.whenSynced(() => journal.transition('close')));
    this.formerHost = wasNeverPlayed ? null : this.host;
    this.host = null;
    this.stale = true;
  }
}
