import { DONE, fail, ok, type Result, refuse } from '../../base';
import type { Bot } from '../../games/bot';
import { type GameSettings, gameOf, seatsOf } from '../../games/registry';
import type { BySeat, Seat, Viewer } from '../../games/seat';
import { canPlay, YOURS_TOO_OLD } from '../../protocol/capabilities';
import { foldName, type Wanted } from '../../protocol/hall';
import type { SeatAction } from '../../protocol/seating';
import type { Journal } from '../../store/journal';
import { botAt } from '../../store/local-state';
import type { Player } from '../../table/header';
import type { Peer } from '../peer';
import { changeSeats, SEAT_TAKEN, type SeatRules, type Sitter, seatPost, tellSeating } from '../seating';
import type { Identity, User } from './user';

const FIXED = refuse(
  'fixed-settings',
  'The organiser has fixed the settings of this hall’s rooms.',
  '管理员已固定本大厅房间的设置。',
);

const isAlike = (...pair: GameSettings[]): boolean =>
  new Set(pair.map((settings) => JSON.stringify([settings.game, gameOf(settings).describe(settings)]))).size === 1;

/** Whoever has a seat in a room. */
export class Occupant implements Sitter {
  player: Player;
  key: string;

  constructor(
    { player, key }: Identity,
    public ready: boolean,
    /** null while they are gone and the seat is kept, and for the computer. */
    public user: User | null,
    readonly bot?: Bot,
  ) {
    this.player = player;
    this.key = key;
  }

  get foldedName(): string {
    return foldName(this.player.name);
  }

  get peer(): Peer | null {
    return this.user?.peer ?? null;
  }

  get phone(): boolean {
    return this.user?.peer.channel.address.browser === true;
  }
}

interface SeatOptions {
  /** What the organiser has fixed for free rooms, if anything. */
  fixedSettings(): GameSettings | undefined;
  computerPlayer(settings: GameSettings, bot: Bot): Player;
}

/** A room's seats. The first user to sit down chooses the game, and with it how many there are. */
export class RoomSeats {
  all: BySeat<Occupant | null> = [];
  /** They mean something only while someone is seated. */
  settings: GameSettings | null = null;
  /** In the order in which they sat down. The first owns the table. */
  private arrivals: Occupant[] = [];
  /** How the seats stood when they were last told. */
  private told = '';

  constructor(private readonly options: SeatOptions) {}

  /** Whether here or not. The computer is none of them. */
  get people(): Occupant[] {
    return this.all.flatMap((each) => (each && !each.bot ? each : []));
  }

  seatOf(user: User): Seat | null {
    const seat = this.all.findIndex((held) => held?.user === user);
    return seat < 0 ? null : seat;
  }

  checkSettings(settings: GameSettings): Result<null> {
    return isAlike(settings, this.options.fixedSettings() ?? settings) ? DONE : FIXED;
  }

  /** Keeps every seat of that game for its key. */
  restore({ header: { players, settings }, local }: Journal, keys: BySeat<string>): void {
    this.settings = settings;
    this.all = players.map(
      (player, seat) => new Occupant({ player, key: keys[seat] }, true, null, botAt(local, seat) ?? undefined),
    );
  }

  /** The seat that `wanted` comes to, or null for looking on. No free seat is taken once a match `isOn`. */
  choose(user: User, wanted: Wanted, isOn: boolean): Result<Viewer> {
    const settings = this.people.length > 0 ? this.settings : this.options.fixedSettings();
    if (settings && !canPlay(user.peer.channel, settings)) return fail(YOURS_TOO_OLD);
    if (wanted.seat === 'watch') return DONE;
    const seats = seatsOf(settings ?? wanted.settings);
    const wished = seats.filter((seat) => wanted.seat === seat || wanted.seat === 'any');
    const choices = wanted.orOther ? [...wished, ...seats] : wished;
    const own = choices.find((seat) => this.all[seat]?.user === user);
    const seat = own ?? choices.find((each) => !this.all[each] && !isOn);
    return seat === undefined ? SEAT_TAKEN : ok(seat);
  }

  take(user: User, seat: Seat, { settings, ready }: Wanted): void {
    if (this.people.length === 0) {
      this.settings = this.options.fixedSettings() ?? settings;
      this.all = seatsOf(this.settings).map(() => null);
    }
    const occupant = new Occupant(user, ready, user);
    this.all[seat] = occupant;
    this.arrivals = [...this.arrivals.filter((each) => this.all.includes(each)), occupant];
    this.told = '';
  }

  /** Before the game. The computer goes with the last person. */
  vacate(seat: Seat): void {
    if (this.all.length > 2) this.all[seat]?.peer?.send({ verb: 'Seating', seating: null });
    this.all[seat] = null;
    if (this.people.length === 0) this.all = [];
  }

  /** A seated player's request, before a game for more than two. Gives those who have moved. */
  change(user: User, action: SeatAction): Result<Occupant[]> {
    const { settings, all: seats } = this;
    const asker = this.people.find((each) => each.user === user);
    if (!settings || !asker || seats.length === 2) return ok([]);
    const allowed = action.kind === 'settings' ? this.checkSettings(action.settings) : DONE;
    const changed = allowed.ok ? changeSeats({ settings, seats }, this.rules, asker, action) : allowed;
    if (!changed.ok) return changed;
    this.settings = changed.value.settings;
    this.all = changed.value.seats;
    return ok(this.people.filter((each) => seats.indexOf(each) !== this.all.indexOf(each)));
  }

  /** Gives whether the seats have changed since the last call, and if so tells those who wait for more than two. */
  tell(): boolean {
    const { settings, all: seats } = this;
    const told = JSON.stringify([settings, seats.map(seatPost)]);
    if (told === this.told) return false;
    this.told = told;
    if (settings && seats.length > 2) tellSeating({ settings, seats }, this.rules);
    return true;
  }

  private get rules(): SeatRules<Occupant> {
    const [owner] = this.arrivals.filter((each) => this.all.includes(each));
    const computer = (settings: GameSettings, bot: Bot): Occupant =>
      new Occupant({ player: this.options.computerPlayer(settings, bot), key: '' }, true, null, bot);
    return { owner, ownerRemoves: false, computer };
  }
}
