import type { AwakeWorld } from '../../base/awake';
import { fail, ok, type Result, refuse } from '../../base/result';
import { GAMES, type GameSettings } from '../../games/registry';
import { type BySeat, bySeat, opposite, SEATS, type Seat, type Viewer } from '../../games/seat';
import { canPlay, YOURS_TOO_OLD } from '../../protocol/capabilities';
import { foldName, type PostOf, type Wanted } from '../../protocol/hall';
import type { Archive } from '../../store/archive';
import type { Journal } from '../../store/journal';
import type { TableEvent } from '../../table/event';
import { firstHeader } from '../../table/match';
import { isDeserted, isOver, type Table } from '../../table/table';
import { TableHost } from '../table-host';
import type { Accounts } from './accounts';
import type { Identity, Member } from './member';
import { ageSeats, type HeldMs, overdueLeaver } from './seat-timer';

const SEAT_TAKEN = refuse('seat-taken', 'That seat is taken.', '这个座位已经有人了。');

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
}

const occupant = ({ player, key }: Identity, ready: boolean, member: Member | null): Occupant => ({
  player,
  key,
  foldedName: foldName(player.name),
  ready,
  member,
});

/** Two seats, the people looking on, and a table host while a match is on. */
export class Room {
  host: TableHost | null = null;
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

  /** Gives a returning player their seat back, if it is kept here. A nickname alone is not enough. */
  reseat(member: Member): boolean {
    const isTheirs = ({ key, foldedName }: Occupant): boolean =>
      key === member.key || (member.registered && foldedName === member.foldedName);
    const kept = this.occupants.find((each) => !each.member && isTheirs(each));
    if (!kept) return false;
    kept.member = member;
    this.enter(member);
    return true;
  }

  /** The seat that `wanted` comes to, or null for looking on. */
  seatFor(member: Member, wanted: Wanted): Result<Viewer> {
    if (this.inUse && this.settings && !canPlay(member.peer.channel, this.settings)) return fail(YOURS_TOO_OLD);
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
      if (!this.inUse) this.settings = settings;
      this.seats[seat] = occupant(member, ready, member);
    }
    this.enter(member);
    this.startIfReady();
  }

  /** Ends the match for whoever has that key, whether here or not. */
  giveUpSeat({ key }: Identity): void {
    const seat = SEATS.find((each) => this.seats[each]?.key === key || this.seats[each]?.member?.key === key);
    if (seat !== undefined) this.host?.recordOfflineEnding(seat, 'leave');
  }

  /** A player in a match keeps their seat. */
  release(member: Member): void {
    const seat = this.seatOf(member);
    const held = seat === null ? null : this.seats[seat];
    if (held) held.member = null;
    if (seat !== null && !this.host) this.seats[seat] = null;
    this.members.delete(member);
    member.room = null;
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
    return this.describe();
  }

  /** Made from what a spectator is told, like everything else that leaves a table. */
  private describe(): PostOf<'room'> {
    const table = this.host?.publicTable;
    const game = table && {
      first: table.header.first,
      moves: table.game.moves(table.state).length,
      over: isOver(table),
      sketch: GAMES[table.header.settings.game].textView.sketch(table.state),
    };
    return {
      kind: 'room',
      slot: this.number,
      settings: this.inUse ? this.settings : null,
      seats: bySeat((seat) => {
        const held = this.seats[seat];
        return held && { name: held.player.name, ready: held.ready, here: held.member !== null };
      }),
      spectators: [...this.members].filter((member) => this.seatOf(member) === null).length,
      game: game ?? null,
    };
  }

  private seatOf(member: Member): Seat | null {
    return SEATS.find((seat) => this.seats[seat]?.member === member) ?? null;
  }

  private enter(member: Member): void {
    this.members.add(member);
    member.room = this.number;
    member.tellPlace({ room: this.number, seat: this.seatOf(member) });
    this.bringToTable(member);
    this.stale = true;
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
    const { settings, number } = this;
    const { world, archive, accounts } = this.options;
    const [one, other] = this.seats;
    if (this.host || !settings || !one?.ready || !other?.ready) return;
    const header = firstHeader(world, {
      mode: 'hall',
      settings,
      players: [one.player, other.player],
      wishes: ['first', 'second'],
      host: null,
    });
    const keys: BySeat<string> = [one.key, other.key];
    this.open(
      archive.create(header, {
        role: 'hall',
        seat: null,
        status: 'open',
        hall: accounts.hallId,
        room: { number, keys },
      }),
    );
    for (const member of this.members) this.bringToTable(member);
  }

  private open(journal: Journal): void {
    const { world, archive, accounts, observe } = this.options;
    this.heldMs = [0, 0];
    this.stale = true;
    this.host = new TableHost(world, archive, journal, {
      observe: (event, table) => {
        observe(this.number, event, table);
        const saved = this.host?.journal;
        if (table.outcome) saved?.whenSynced(() => accounts.rate(table));
      },
      changed: () => {
        this.settings = this.host?.table.header.settings ?? this.settings;
        this.stale = true;
        this.clearIfDeserted();
      },
    });
  }

  /** Those who stay keep the last position before them, as spectators. */
  private clearIfDeserted(): void {
    if (!this.host || !isDeserted(this.host.table)) return;
    const { archive, accounts } = this.options;
    const { journal, table } = this.host;
    const wasNeverPlayed = table.header.number === 1 && table.plies.length === 0 && !table.outcome;
    if (wasNeverPlayed) archive.remove(journal.id);
    // The rating follows the journal to the disk. Only an open journal is rated after a restart, so it closes last.
    else journal.whenSynced(() => accounts.whenSynced(() => journal.transition('close')));
    for (const { member } of this.occupants) member?.tellPlace({ room: this.number, seat: null });
    this.host = null;
    this.seats = [null, null];
    this.stale = true;
  }
}
