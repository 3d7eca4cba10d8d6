import { ok, type Result, refuse } from '../../base/result';
import type { World } from '../../base/world';
import { GAMES, type GameSettings } from '../../games/registry';
import { type BySeat, bySeat, opposite, SEATS, type Seat } from '../../games/seat';
import { type PostOf, sameName, type Wanted } from '../../protocol/hall';
import type { Archive } from '../../store/archive';
import type { Journal } from '../../store/journal';
import type { TableEvent } from '../../table/event';
import type { Player } from '../../table/header';
import { beginMatch } from '../../table/match';
import { isDeserted, isOver, type Table } from '../../table/table';
import { Referee } from '../referee';
import type { Member } from './member';

/** How long a vanished player's seat is kept: in a game, and after it. */
export const HOLD_MS = 10 * 60_000;
const HOLD_AFTER_GAME_MS = 30_000;

export interface Sitter {
  player: Player;
  key: string;
  ready: boolean;
  /** null while they are gone and the seat is kept. */
  member: Member | null;
}

export interface Building {
  world: World;
  archive: Archive;
  happened(room: Room, event: TableEvent, table: Table): void;
  /** A game has its result. After a restart this may be said of it again. */
  decided(table: Table): void;
}

/** Two seats, the people looking on, and a referee while a match is on. */
export class Room {
  /** Its post in the lobby is out of date. */
  stale = true;
  referee: Referee | null = null;
  private settings: GameSettings | null = null;
  private sitters: BySeat<Sitter | null> = [null, null];
  private readonly members = new Set<Member>();
  /** How much of the time that each seat is kept for has been used. */
  private heldMs: BySeat<number> = [0, 0];

  constructor(
    readonly number: number,
    private readonly building: Building,
  ) {}

  get inUse(): boolean {
    return this.sitters.some(Boolean);
  }

  /** Whether here or not. */
  get seated(): Sitter[] {
    return this.sitters.flatMap((sitter) => sitter ?? []);
  }

  restore(journal: Journal, keys: BySeat<string>): void {
    const { players, settings } = journal.header;
    this.settings = settings;
    this.sitters = bySeat((seat) => ({ player: players[seat], key: keys[seat], ready: true, member: null }));
    this.open(journal);
  }

  /** Gives a returning player their seat back, if it is kept here. A nickname alone is not enough. */
  reseat(member: Member): boolean {
    const sitter = this.seated.find(
      ({ key, player, member: present }) =>
        !present && (key === member.key || (member.registered && sameName(player.name, member.player.name))),
    );
    if (!sitter) return false;
    sitter.member = member;
    this.enter(member);
    return true;
  }

  /** The seat that `wanted` comes to, or null for looking on. */
  seatFor(member: Member, wanted: Wanted): Result<Seat | null> {
    if (wanted.seat === 'watch') return ok(null);
    const seats = wanted.seat === 'any' ? SEATS : [wanted.seat, ...(wanted.orOther ? [opposite(wanted.seat)] : [])];
    const seat =
      seats.find((each) => this.sitters[each]?.member === member) ?? seats.find((each) => !this.sitters[each]);
    return seat === undefined ? refuse('seat-taken', 'That seat is taken.', '这个座位已经有人了。') : ok(seat);
  }

  take(member: Member, seat: Seat | null, { settings, ready }: Wanted): void {
    if (member.room === this && this.referee && seat === this.seatOf(member)) return;
    member.room?.release(member, true);
    if (seat !== null) {
      if (!this.inUse) this.settings = settings;
      this.sitters[seat] = { player: member.player, key: member.key, ready, member };
    }
    this.enter(member);
    this.startIfReady();
  }

  /** A player in a match who did not go `forGood` keeps their seat. */
  release(member: Member, forGood: boolean): void {
    const seat = this.seatOf(member);
    if (seat !== null && forGood) this.referee?.impose({ kind: 'leave' }, seat);
    const sitter = seat === null ? null : this.sitters[seat];
    if (sitter) sitter.member = null;
    if (seat !== null && !this.referee) this.sitters[seat] = null;
    this.members.delete(member);
    member.room = null;
    member.attend(null);
    this.stale = true;
  }

  /**
   * Ends a match whose players have been gone too long. A game in progress ages only while someone may have `wanted`
   * its room, so it outlasts a hall that is empty, asleep or cut off.
   */
  sweep(elapsedMs: number, wanted: boolean): void {
    const { referee } = this;
    if (!referee) return;
    const { table } = referee;
    const gone = SEATS.filter((seat) => table.away[seat] !== null);
    const aged = wanted || isOver(table) ? elapsedMs : 0;
    // Whoever comes back first has not been kept waiting yet.
    if (SEATS.some((seat) => !gone.includes(seat) && this.heldMs[seat] > 0)) this.heldMs = [0, 0];
    this.heldMs = bySeat((seat) => (gone.includes(seat) ? this.heldMs[seat] + aged : 0));
    const overdue = gone.find((seat) => this.heldMs[seat] >= (isOver(table) ? HOLD_AFTER_GAME_MS : HOLD_MS));
    if (overdue !== undefined) referee.impose({ kind: 'leave' }, gone.length > 1 ? null : overdue);
  }

  describe(): PostOf<'room'> {
    const table = this.referee?.table;
    return {
      kind: 'room',
      slot: this.number,
      settings: this.inUse ? this.settings : null,
      seats: bySeat((seat) => {
        const sitter = this.sitters[seat];
        return sitter && { name: sitter.player.name, ready: sitter.ready, here: sitter.member !== null };
      }),
      spectators: [...this.members].filter((member) => this.seatOf(member) === null).length,
      game: table
        ? {
            first: table.header.first,
            moves: table.game.moves(table.state).length,
            over: isOver(table),
            sketch: GAMES[table.header.settings.game].textView.sketch(table.state),
          }
        : null,
    };
  }

  private seatOf(member: Member): Seat | null {
    return SEATS.find((seat) => this.sitters[seat]?.member === member) ?? null;
  }

  private enter(member: Member): void {
    const seat = this.seatOf(member);
    this.members.add(member);
    member.room = this;
    member.tellPlace({ room: this.number, seat });
    member.attend(this.referee, seat);
    this.stale = true;
  }

  private startIfReady(): void {
    const { settings } = this;
    const [one, other] = this.sitters;
    if (this.referee || !settings || !one?.ready || !other?.ready) return;
    const own = { seat: null, room: { number: this.number, keys: [one.key, other.key] satisfies BySeat<string> } };
    const players: BySeat<Player> = [one.player, other.player];
    this.open(beginMatch(this.building, { mode: 'hall', settings, players, wishes: ['first', 'second'], own }));
    for (const member of this.members) member.attend(this.referee, this.seatOf(member));
  }

  private open(journal: Journal): void {
    const referee = new Referee(this.building.world, this.building.archive, journal);
    this.referee = referee;
    this.heldMs = [0, 0];
    let decided = 0;
    const follow = (): void => {
      const { table } = referee;
      if (table.outcome && decided < table.header.number) {
        decided = table.header.number;
        this.building.decided(table);
      }
      this.stale = true;
      this.clearIfDeserted(referee);
    };
    referee.onEvent = (event) => {
      this.building.happened(this, event, referee.table);
      follow();
    };
    follow();
  }

  /** Those who stay keep the last position before them, as onlookers. */
  private clearIfDeserted(referee: Referee): void {
    if (referee !== this.referee || !isDeserted(referee.table)) return;
    const { journal, table } = referee;
    if (table.header.number === 1 && table.plies.length === 0 && !table.outcome)
      this.building.archive.remove(journal.id);
    else journal.note({ status: 'closed' });
    for (const sitter of this.sitters) sitter?.member?.tellPlace({ room: this.number, seat: null });
    this.referee = null;
    this.sitters = [null, null];
  }
}
