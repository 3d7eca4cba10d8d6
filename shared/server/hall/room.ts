import type { AwakeWorld } from '../../base/awake';
import { fail, ok, type Problem, type Result, refuse } from '../../base/result';
import { type GameSettings, gameOf } from '../../games/registry';
import { type BySeat, bySeat, opposite, SEATS, type Seat, type Viewer } from '../../games/seat';
import { canPlay, YOURS_TOO_OLD } from '../../protocol/capabilities';
import { foldName, type PostOf, type Wanted } from '../../protocol/hall';
import type { RoomGame } from '../../protocol/room-game';
import type { Archive } from '../../store/archive';
import type { Journal } from '../../store/journal';
import type { RoundOfGame } from '../../store/local-state';
import { isVerdict, type TableEvent } from '../../table/event';
import { type Header, MODE_RULES } from '../../table/header';
import { firstHeader } from '../../table/match';
import { isDeserted, isOver, type Table } from '../../table/table';
import { TableHost } from '../table-host';
import type { Accounts } from './accounts';
import type { Identity, Member } from './member';
import { describeGame } from './room-game';
import { ageSeats, type HeldMs, overdueLeaver } from './seat-timer';

const SEAT_TAKEN = refuse('seat-taken', 'That seat is taken.', '这个座位已经有人了。');
const FIXED = refuse(
  'fixed-settings',
  'The organiser has fixed the settings of this hall’s rooms.',
  '管理员已固定本大厅房间的设置。',
);

/** Whoever has a seat. */
export interface Occupant extends Identity {
  foldedName: string;
  ready: boolean;
  /** null while they are gone and the seat is kept. */
  member: Member | null;
}

export interface RoomOptions {
  world: AwakeWorld;
  archive: Archive;
  accounts: Accounts;
  observe(room: number, event: TableEvent, publicTable: Table): void;
  /** A game's result is on the disk. It may be told more than once. */
  ended(journal: Journal): void;
  /** What the organiser has fixed for free rooms, if anything. */
  fixedSettings(): GameSettings | undefined;
}

const occupant = ({ player, key }: Identity, ready: boolean, member: Member | null): Occupant => ({
  player,
  key,
  foldedName: foldName(player.name),
  ready,
  member,
});

const isAlike = (...pair: BySeat<GameSettings>): boolean =>
  new Set(pair.map((settings) => JSON.stringify(gameOf(settings).describe(settings)))).size === 1;

/** Two seats, the people looking on, and a table host while a match is on. */
export class Room {
  host: TableHost | null = null;
  /** The match that was here last. Those who have stayed are still at its table. */
  formerHost: TableHost | null = null;
  /** Its present game, as last posted in the lobby. */
  postedGame: RoomGame | null = null;
  /** Its post in the lobby is out of date. */
  private stale = true;
  private settings: GameSettings | null = null;
  private seats: BySeat<Occupant | null> = [null, null];
  private readonly members = new Set<Member>();
  private heldMs: HeldMs = [0, 0];

  constructor(
    readonly number: number,
    private readonly options: RoomOptions,
  ) {}

  get inUse(): boolean {
    return this.seats.some(Boolean);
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

  /** Whether here or not. */
  get occupants(): Occupant[] {
    return this.seats.flatMap((each) => each ?? []);
  }

  restore(journal: Journal, keys: BySeat<string>): void {
    const { players, settings } = journal.header;
    this.settings = settings;
    this.seats = bySeat((seat) => occupant({ player: players[seat], key: keys[seat] }, true, null));
    this.open(journal);
    this.clearIfDeserted();
  }

  /** Begins a tournament's game, with its seats kept for these keys. Only those who came to watch stay in the room. */
  reserve(header: Header, keys: BySeat<string>, round: RoundOfGame): void {
    this.clear();
    this.restore(this.createJournal(header, keys, round), keys);
    for (const member of this.members) this.bringToTable(member);
  }

  /** Ends any match with no result, and sends its players to the lobby. If they were playing, they are told `why`. */
  clear(why?: Problem): void {
    const interrupted = this.isContested ? this.occupants : [];
    if (this.host && !isDeserted(this.host.table)) this.host.impose({ kind: 'leave' }, null);
    this.clearIfDeserted();
    for (const member of this.members) if (!member.watching) this.sendToLobby(member);
    if (why) for (const { member } of interrupted) member?.tellIfRefused(fail(why), 'tournament');
  }

  /** Keeps a seat for another key from now on. */
  handOver(seat: Seat, key: string): void {
    const held = this.seats[seat];
    if (!held || held.key === key) return;
    if (held.member && held.member.key !== key) this.sendToLobby(held.member);
    const local = this.host?.journal.local;
    const formerKeys = { ...(local?.role === 'hall' && local.formerKeys), [held.key]: seat };
    held.key = key;
    const keys = bySeat((each) => this.seats[each]?.key ?? '');
    this.host?.journal.update({ room: { number: this.number, keys }, formerKeys });
  }

  /** Whether someone is playing from that seat now. */
  isInTouch(seat: Seat): boolean {
    return this.seats[seat]?.member?.peer.channel.isUp ?? false;
  }

  /** Whether the member is in the middle of a tournament's game here. */
  binds(member: Member): boolean {
    return this.isContested && this.seatOf(member) !== null;
  }

  /** Gives a returning player their seat back, if it is kept here. A nickname alone is not enough. */
  reseat(member: Member): boolean {
    // A tournament's seat changes device only through the tournament's journal.
    const goesByPassword = member.registered && !this.isContested;
    const isTheirs = ({ key, foldedName }: Occupant): boolean =>
      key === member.key || (goesByPassword && foldedName === member.foldedName);
    const kept = this.occupants.find((each) => !each.member && isTheirs(each));
    if (!kept) return false;
    kept.member = member;
    // The seat goes with the player to a new device, so that the old one can no longer give it up.
    this.handOver(SEATS[this.seats.indexOf(kept)], member.key);
    this.enter(member);
    return true;
  }

  /** The seat that `wanted` comes to, or null for looking on. */
  seatFor(member: Member, wanted: Wanted): Result<Viewer> {
    const settings = this.inUse ? this.settings : this.options.fixedSettings();
    if (settings && !canPlay(member.peer.channel, settings)) return fail(YOURS_TOO_OLD);
    if (wanted.seat === 'watch') return ok(null);
    const choices = wanted.seat === 'any' ? SEATS : [wanted.seat, ...(wanted.orOther ? [opposite(wanted.seat)] : [])];
    const own = choices.find((seat) => this.seats[seat]?.member === member);
    const seat = own ?? choices.find((each) => !this.seats[each]);
    return seat === undefined ? SEAT_TAKEN : ok(seat);
  }

  /** Whether the member is already at this room's match, in that seat. */
  isAttending(member: Member, seat: Viewer): boolean {
    return this.host !== null && this.members.has(member) && this.seatOf(member) === seat;
  }

  take(member: Member, seat: Viewer, { settings, ready }: Wanted): void {
    if (seat !== null) {
      if (!this.inUse) this.settings = this.options.fixedSettings() ?? settings;
      this.seats[seat] = occupant(member, ready, member);
    }
    member.watching = seat === null;
    this.enter(member);
    this.startIfReady();
  }

  /** Ends the match for whoever has that key, whether here or not. */
  giveUpSeat({ key }: Identity, by: 'player' | 'organiser'): void {
    const { host } = this;
    const seat = SEATS.find((each) => this.seats[each]?.key === key);
    if (seat === undefined || !host) return;
    if (by === 'organiser' && !isOver(host.table)) host.journal.update({ unrated: true });
    host.recordOfflineEnding(seat, 'leave');
  }

  /** A player in a match keeps their seat. */
  release(member: Member): void {
    const seat = this.seatOf(member);
    const held = seat === null ? null : this.seats[seat];
    if (held) held.member = null;
    if (seat !== null && !this.host) this.seats[seat] = null;
    this.members.delete(member);
    member.room = null;
    member.watching = false;
    member.peer.attend(null);
    this.stale = true;
    this.clearIfDeserted();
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
      settings: this.inUse ? this.settings : null,
      seats: bySeat((seat) => {
        const held = this.seats[seat];
        return held && { name: held.player.name, ready: held.ready, here: held.member !== null };
      }),
      spectators: [...this.members].filter((member) => this.seatOf(member) === null).length,
      game: this.postedGame,
      ...(this.match !== null && { tournament: true }),
    };
  }

  private seatOf(member: Member): Seat | null {
    return SEATS.find((seat) => this.seats[seat]?.member === member) ?? null;
  }

  private enter(member: Member): void {
    this.members.add(member);
    member.room = this.number;
    const seat = this.seatOf(member);
    member.tellPlace({ room: this.number, seat, match: seat === null ? undefined : (this.match ?? undefined) });
    this.bringToTable(member);
    this.stale = true;
  }

  private sendToLobby(member: Member): void {
    this.release(member);
    member.tellPlace(null);
  }

  private bringToTable(member: Member): void {
    const { host } = this;
    const { peer, player, lastSeen } = member;
    if (!host) return;
    const seat = this.seatOf(member);
    member.lastSeen = undefined;
    if (seat === null) host.watch(peer, player.name, lastSeen);
    else host.seat(peer, seat, { lastSeen });
  }

  private startIfReady(): void {
    const { settings } = this;
    const { world } = this.options;
    const [one, other] = this.seats;
    if (this.host || !settings || !one?.ready || !other?.ready) return;
    const header = firstHeader(world, {
      mode: 'hall',
      settings,
      players: [one.player, other.player],
      wishes: ['first', 'second'],
      host: null,
    });
    this.open(this.createJournal(header, [one.key, other.key]));
    for (const member of this.members) this.bringToTable(member);
  }

  private createJournal(header: Header, keys: BySeat<string>, round?: RoundOfGame): Journal {
    const { archive, accounts } = this.options;
    const room = { number: this.number, keys };
    return archive.create(header, { role: 'hall', seat: null, status: 'open', hall: accounts.hallId, room, round });
  }

  private open(journal: Journal): void {
    const { world, archive, observe, ended, fixedSettings } = this.options;
    this.postedGame = null;
    this.heldMs = [0, 0];
    this.stale = true;
    const host: TableHost = new TableHost(world, archive, journal, {
      observe: (event, table) => {
        observe(this.number, event, table);
        const saved = host.journal;
        if (table.outcome || isVerdict(event)) saved.whenSynced(() => ended(saved));
      },
      checkSettings: (settings) => (isAlike(settings, fixedSettings() ?? settings) ? ok(null) : FIXED),
      changed: () => {
        this.settings = this.host?.table.header.settings ?? this.settings;
        this.stale = true;
        this.clearIfDeserted();
      },
    });
    this.host = host;
  }

  /** Those who stay keep the last position before them, as spectators. */
  private clearIfDeserted(): void {
    if (!this.host || !isDeserted(this.host.table)) return;
    const { archive, accounts } = this.options;
    const { journal, table } = this.host;
    const wasNeverPlayed =
      table.header.number === 1 && table.plies.length === 0 && !table.outcome && !journal.hasVerdict;
    if (wasNeverPlayed) archive.remove(journal.id);
    // The rating follows the journal to the disk. Only an open journal is rated after a restart, so it closes last.
    else journal.whenSynced(() => accounts.whenSynced(() => journal.transition('close')));
    for (const { member } of this.occupants) member?.tellPlace({ room: this.number, seat: null });
    this.formerHost = wasNeverPlayed ? null : this.host;
    this.host = null;
    this.seats = [null, null];
    this.stale = true;
  }
}
