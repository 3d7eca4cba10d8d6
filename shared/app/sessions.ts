import { DONE, type Result, refuse } from '../base';
import { Audits } from '../client/audits';
import type { Destination } from '../client/connection';
import { GuestClient, type GuestOptions } from '../client/guest';
import { HallClient, type HallOptions, type HallPlan } from '../client/hall-client';
import { ResultSync } from '../client/results';
import { SpectatorClient } from '../client/spectator';
import { type GameSettings, seatsOf } from '../games/registry';
import type { ScannedLink } from '../link/scanned-link';
import type { Neighbour, PlayerListing } from '../protocol/listing';
import { NO_SUCH_GAME } from '../store/archive';
import type { Journal } from '../store/journal';
import { farIdOf, type LocalStateOf } from '../store/local-state';
import type { LeaveMode } from '../table/event';
import {
  firstHeader,
  HOST,
  type MatchPlan,
  MODE_RULES,
  type Mode,
  type Player,
  type Wish,
  wishAt,
} from '../table/header';
import { isOver, isResumable } from '../table/table';
import { type Activity, contactsOf, isInterruptible, statusOf } from './activity';
import { type Controller, HostedGame, type HostOptions, type MakeController } from './hosted-game';
import type { Profile } from './preferences';

export const BUSY_HERE = refuse('busy-here', 'Leave the present game first.', '请先离开当前对局。');
const IN_LOBBY = refuse('in-lobby', 'Leave the hall first.', '请先离开大厅。');
export const UNFAIR_HELP = refuse(
  'in-network-game',
  'There are no hints or reviews while you have a network game in progress.',
  '联机对局进行期间不能使用提示或复盘分析。',
);

type SessionOptions = HostOptions & GuestOptions & Omit<HallOptions, 'results'> & { profile: Profile };

/** The roles in which this machine referees a game of its own player's. Each names what controls the other seats. */
type HostingRole = 'host' | 'computer' | 'classic' | 'screen';
type Hosting = { [Role in HostingRole]: Omit<LocalStateOf<Role>, 'seat' | 'status'> }[HostingRole];

/** What the player is doing now, and the ways of beginning, resuming and leaving. */
export class Sessions {
  current: Activity | null = null;
  readonly results: ResultSync;
  readonly audits: Audits;
  /** Each feature that has a kind of seat adds its controller. */
  readonly controllers: Partial<Record<HostingRole, MakeController>> = {};

  constructor(readonly options: SessionOptions) {
    this.results = new ResultSync(options);
    this.audits = new Audits(options.world, options.archive, options.changed);
  }

  get isFree(): boolean {
    return !this.current || isInterruptible(this.current);
  }

  /** Whether a game may begin without asking: no call is under way, no game is unfinished, and no guest awaits a rematch. */
  get isIdle(): boolean {
    const { current } = this;
    const table = current?.client.table;
    if (!current || !table) return !current;
    const hasCompany = !MODE_RULES[table.header.mode].local && statusOf(current).link === 'connected';
    return this.isFree && !isResumable(table) && !hasCompany;
  }

  /** Whether we are playing someone now, so that help from the engine would be cheating. */
  get inNetworkGame(): boolean {
    const client = this.current?.client;
    const table = client?.journal && client.table;
    return !!table && !MODE_RULES[table.header.mode].local && !isOver(table);
  }

  /** Our own invitation, while it waits for an answer. */
  get calling(): GuestClient | null {
    const { current } = this;
    return current?.kind === 'guest' && current.isCalling ? current : null;
  }

  /** The game to take up at start-up: the one begun by the same command line, or the one on the screen at a crash. */
  get interrupted(): Journal | undefined {
    const { archive, origin } = this.options;
    const isOurs = ({ local }: Journal): boolean => {
      if (local.role === 'hall' || local.role === 'classic') return false;
      return origin === undefined ? local.status === 'open' : local.origin === origin && local.role !== 'hall-player';
    };
    return archive.unclosedJournals.find(isOurs);
  }

  /** What discovery announces. */
  get listing(): PlayerListing {
    const { current, isFree } = this;
    const isWatchable = !isFree && current && 'isWatchable' in current && current.isWatchable;
    const table = isWatchable ? current.client.table : null;
    const showing = table && { settings: table.header.settings, match: table.header.match };
    const open = current?.kind === 'open-table' && { table: current.listing };
    return { kind: 'player', ...this.options.profile.player, busy: !isFree, showing, ...open };
  }

  /** The controllers of that class at the table that we referee. */
  controllersOf<Kind extends Controller>(kind: new (...parts: never[]) => Kind): Kind[] {
    const controllers = this.current?.kind === 'hosted' ? this.current.controllers : [];
    return controllers.filter((controller): controller is Kind => controller instanceof kind);
  }

  /** Only a game that can be resumed is adjourned. Any other is left, whatever the `mode`. */
  leave(mode: LeaveMode): void {
    const { current } = this;
    if (!current) return;
    const { table, journal } = current.client;
    const isKept = table && journal && isResumable(table);
    this.current = null;
    current.close(isKept ? mode : 'leave');
    this.options.changed();
  }

  /** With the link that a phone has `scanned`, it asks for the host's next game instead of proposing its own. */
  invite(destination: Destination, scanned?: ScannedLink): Result<null> {
    const { game: settings, wish } = this.options.profile.preferences;
    const proposal = { settings, wish: wishAt(settings, wish), scanned };
    return this.begin(() => new GuestClient(this.options, destination, proposal));
  }

  watch(destination: Destination): Result<null> {
    return this.begin(() => new SpectatorClient(this.options, destination));
  }

  enterHall(destination: Destination, plan: HallPlan): Result<null> {
    return this.begin(() => this.hallClient(destination, plan));
  }

  /** Begins a match on this machine alone. `opponent` takes every other seat, with the second of the `wishes`. */
  host(mode: Mode, settings: GameSettings, opponent: Player, [own, theirs]: Wish[], hosting: Hosting): Result<null> {
    const players = seatsOf(settings).map((seat) => (seat === HOST ? this.options.profile.player : opponent));
    const wishes = players.map((_, seat) => (seat === HOST ? own : theirs));
    return this.hostMatch({ mode, settings, players, wishes }, hosting);
  }

  /** Begins a match that this machine referees. */
  hostMatch(plan: Omit<MatchPlan, 'host'>, hosting: Hosting): Result<null> {
    const { world, archive, origin } = this.options;
    const control = this.controllers[hosting.role];
    if (!control) return NO_SUCH_GAME;
    return this.begin(() => {
      const header = firstHeader(world, { ...plan, host: HOST });
      const journal = archive.create(header, { ...hosting, seat: HOST, status: 'open', origin });
      return new HostedGame(this.options, journal, control);
    });
  }

  resume(journal: Journal | null | undefined): Result<null> {
    if (!journal) return NO_SUCH_GAME;
    const { local, header } = journal;
    if (local.status === 'closed' || local.role === 'classic' || local.role === 'hall') return NO_SUCH_GAME;
    if (local.role === 'guest' || local.role === 'hall-player') {
      const referee = { addresses: [local.address], id: farIdOf(header, local) };
      return this.begin(() => {
        const visit =
          local.role === 'guest' ? new GuestClient(this.options, referee, null) : this.hallClient(referee, {});
        visit.connection.resume(journal);
        return visit;
      });
    }
    const control = this.controllers[local.role];
    if (!control) return NO_SUCH_GAME;
    return this.begin(() => {
      journal.transition('resume');
      const game = new HostedGame(this.options, journal, control);
      for (const controller of game.controllers) controller.resume?.();
      return game;
    });
  }

  /** Asks whoever is within reach for the results that they have yet to confirm. */
  syncResults(neighbours: Neighbour[]): void {
    const contacts = this.current ? contactsOf(this.current) : [];
    for (const { id, addresses } of [...contacts, ...neighbours]) this.results.contact(id, addresses);
  }

  /** Puts down whatever may be interrupted, and starts something else. */
  begin(start: () => Activity): Result<null> {
    if (!this.isFree) return this.current?.kind === 'hall' && !this.current.client.table ? IN_LOBBY : BUSY_HERE;
    this.leave('adjourn');
    this.current = start();
    this.current.applyPreferences?.();
    this.options.changed();
    return DONE;
  }

  private hallClient(destination: Destination, plan: HallPlan): HallClient {
    return new HallClient({ ...this.options, results: this.results }, destination, plan);
  }
}
