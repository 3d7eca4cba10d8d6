import { ok, type Result, refuse } from '../base/result';
import type { World } from '../base/world';
import type { Destination } from '../client/connection';
import type { GuestClient } from '../client/guest';
import type { HallPlan } from '../client/hall-client';
import type { Bot } from '../games/bot';
import { GAMES, type GameSettings, gameOf, hasHandicap } from '../games/registry';
import type { BySeat } from '../games/seat';
import type { Address } from '../link/address';
import type { Link } from '../link/link';
import { CLASSIC_SETTINGS } from '../protocol/classic';
import type { GreetingOf } from '../protocol/greeting';
import type { DirectHost } from '../server/direct-host';
import { type Archive, NO_SUCH_GAME } from '../store/archive';
import type { Journal } from '../store/journal';
import { farIdOf, type LocalState } from '../store/local-state';
import type { LeaveMode } from '../table/event';
import { MODE_RULES, type Mode, type Player } from '../table/header';
import { firstHeader, HOST, type Wish, wishAt } from '../table/match';
import { isResumable } from '../table/table';
import { type Activity, isInterruptible, isNetworkGame, statusOf } from './activity';
import type { ActivityFactory } from './activity-factory';
import { classicPlayer, computerPlayer, secondPlayer } from './players';
import type { Profile } from './preferences';

export const BUSY_HERE = refuse('busy-here', 'Leave the present game first.', '请先离开当前对局。');
const IN_LOBBY = refuse('in-lobby', 'Leave the hall first.', '请先离开大厅。');

const PICK_COLOR = refuse(
  'pick-color',
  'The classic program does not agree colours: pick Black or White.',
  '经典程序不会协商颜色：请选择执黑或执白。',
);

export interface SessionOptions {
  world: World;
  archive: Archive;
  profile: Profile;
  activities: ActivityFactory;
  /** Marks the games begun in this run; see `LocalState`. */
  origin: string | undefined;
  changed(): void;
}

/** What the player is doing now, and the ways of beginning, resuming and leaving. */
export class SessionManager {
  current: Activity | null = null;

  constructor(private readonly options: SessionOptions) {}

  get isFree(): boolean {
    return !this.current || isInterruptible(this.current);
  }

  /** Free, with no call under way, no game of our own to interrupt, and no guest who may want a rematch. */
  get isIdle(): boolean {
    const { current } = this;
    const table = current?.client.table;
    if (!current || !table) return !current;
    const hasCompany = !MODE_RULES[table.header.mode].local && statusOf(current).link === 'connected';
    return this.isFree && !isResumable(table) && !hasCompany;
  }

  get inNetworkGame(): boolean {
    return !!this.current && isNetworkGame(this.current);
  }

  /** Our own invitation, while it waits for an answer. */
  get calling(): GuestClient | null {
    const { current } = this;
    return current?.kind === 'guest' && current.isCalling ? current : null;
  }

  /** The direct game that we host, if any. */
  get direct(): DirectHost | null {
    return this.current?.kind === 'hosted' ? this.current.direct : null;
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

  /** A game that is over, or that could not be taken up again, is left even when adjourning. */
  leave(mode: LeaveMode): void {
    const { current } = this;
    if (!current) return;
    const { table, journal } = current.client;
    const isKept = table && journal && isResumable(table);
    this.current = null;
    current.close(isKept ? mode : 'leave');
    this.options.changed();
  }

  invite(destination: Destination): Result<null> {
    const { game: settings, wish } = this.options.profile.preferences;
    return this.begin((activities) => activities.guest(destination, { settings, wish: wishAt(settings, wish) }));
  }

  watch(destination: Destination): Result<null> {
    return this.begin((activities) => activities.spectator(destination));
  }

  enterHall(destination: Destination, plan: HallPlan): Result<null> {
    return this.begin((activities) => activities.hall(destination, plan));
  }

  /** Whoever accepts an invitation hosts the game, at the inviter's settings. */
  host(link: Link, { player, settings, wish, watchable }: GreetingOf<'Invite'>): Result<null> {
    const { world, profile } = this.options;
    const local = {
      role: 'host',
      ...this.newLocalState,
      secret: world.token(16),
      address: link.address,
      key: link.farEnd.key,
      watchable,
    } as const;
    // With a handicap, the inviter's wish alone says who gets the help.
    const ownWish = hasHandicap(settings) ? 'either' : profile.preferences.wish;
    const begun = this.beginMatch('direct', settings, player, [ownWish, wishAt(settings, wish)], local);
    if (begun.ok) this.direct?.seatGuest(link, watchable);
    return begun;
  }

  playClassic(address: Address, wish: Wish): Result<null> {
    if (wish === 'either') return PICK_COLOR;
    const local = { role: 'classic', ...this.newLocalState, address } as const;
    return this.beginMatch('classic', CLASSIC_SETTINGS, classicPlayer(address), [wish, 'either'], local);
  }

  playComputer(settings: GameSettings, chosen: Bot, wish: Wish): Result<null> {
    const bot = GAMES[settings.game].hasLevels ? chosen : { level: 1 };
    const opponent = computerPlayer(settings.game, bot, this.options.profile.language);
    // The computer needs no help.
    return this.beginMatch('computer', settings, opponent, [wishAt(settings, wish, 'first'), 'either'], {
      role: 'computer',
      ...this.newLocalState,
      bot,
    });
  }

  playHere(chosen: GameSettings): Result<null> {
    const settings = gameOf(chosen).forOneScreen(chosen);
    const opponent = secondPlayer(this.options.profile.language);
    return this.beginMatch('screen', settings, opponent, ['first', 'second'], {
      role: 'screen',
      ...this.newLocalState,
    });
  }

  resume(journal: Journal | null | undefined): Result<null> {
    if (!journal) return NO_SUCH_GAME;
    const { local } = journal;
    if (local.status === 'closed' || local.role === 'classic' || local.role === 'hall') return NO_SUCH_GAME;
    return this.begin((activities) => {
      if (local.role === 'guest' || local.role === 'hall-player') {
        const referee = { addresses: [local.address], id: farIdOf(journal.header, local) };
        const client = local.role === 'guest' ? activities.guest(referee, null) : activities.hall(referee, {});
        client.resume(journal);
        return client;
      }
      journal.transition('resume');
      const game = activities.hosted(journal);
      game.direct?.startRecalling();
      return game;
    });
  }

  /** Brings a new nickname, or a change in whether others may watch, to whoever we are with. */
  applyPreferences(): void {
    const { current } = this;
    const { name } = this.options.profile.preferences;
    if (current?.kind === 'guest') current.sendPreferences();
    if (current?.kind === 'hosted') {
      current.host.rename(HOST, name);
      current.direct?.applyWatchable();
    }
    this.applyNameInHall();
  }

  /** In a hall, a new nickname means entering again, which waits until the player is back in the lobby. */
  applyNameInHall(): void {
    const { current } = this;
    if (current?.kind !== 'hall' || !current.mayChangeName) return;
    if (current.identity.player.name === this.options.profile.preferences.name) return;
    this.leave('leave');
    this.enterHall(current.connection.destination, {});
  }

  private get newLocalState(): { seat: typeof HOST; status: 'open'; origin: string | undefined } {
    return { seat: HOST, status: 'open', origin: this.options.origin };
  }

  private beginMatch(
    mode: Mode,
    settings: GameSettings,
    opponent: Player,
    wishes: BySeat<Wish>,
    local: LocalState,
  ): Result<null> {
    const { world, archive, profile } = this.options;
    return this.begin((activities) => {
      const header = firstHeader(world, { mode, settings, players: [profile.player, opponent], wishes, host: HOST });
      return activities.hosted(archive.create(header, local));
    });
  }

  private begin(start: (activities: ActivityFactory) => Activity): Result<null> {
    if (!this.isFree) return this.current?.client.table ? BUSY_HERE : IN_LOBBY;
    this.leave('adjourn');
    this.current = start(this.options.activities);
    this.applyPreferences();
    this.options.changed();
    return ok(null);
  }
}
