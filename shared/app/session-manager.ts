import { ok, type Result, refuse } from '../base/result';
import type { Language } from '../base/text';
import { type HallPlan, HallVisit } from '../client/hall-client';
import type { Bot } from '../games/bot';
import { GAMES, type GameSettings, gameOf } from '../games/registry';
import type { Address } from '../link/address';
import type { Link } from '../link/link';
import type { GreetingOf } from '../protocol/greeting';
import { GuestSession } from '../session/guest';
import { HostSession, type Opponent } from '../session/host';
import { classicPlayer, computerPlayer, seatOpponent, secondPlayer } from '../session/opponents';
import { RemoteOpponent } from '../session/remote';
import { SpectatorSession } from '../session/spectator';
import { NO_SUCH_GAME } from '../store/archive';
import type { Journal } from '../store/journal';
import type { LeaveMode } from '../table/event';
import { MODE_RULES, type Mode, type Player } from '../table/header';
import { beginMatch, type Fixture, type Wish } from '../table/match';
import { isOver, isResumable } from '../table/table';
import type { Context } from './engine';
import type { Profile } from './preferences';
import type { Session } from './session-view';

export const BUSY_HERE = refuse('busy-here', 'Leave the present game first.', '请先离开当前对局。');
const IN_LOBBY = refuse('in-lobby', 'Leave the hall first.', '请先离开大厅。');

const PICK_COLOR = refuse(
  'pick-color',
  'The classic program does not agree colours: pick Black or White.',
  '经典程序不会协商颜色：请选择执黑或执白。',
);

/** Which table the player is at, and the ways of sitting down at one. */
export class SessionManager {
  session: Session | null = null;

  constructor(
    private readonly context: Context,
    private readonly profile: Profile,
    private readonly language: () => Language,
  ) {}

  get isFree(): boolean {
    return this.session?.isFree ?? true;
  }

  /** Whether we are playing someone now, so that help from the engine would be cheating. */
  get inNetworkGame(): boolean {
    const table = this.session?.table;
    return !!table && this.session?.journal != null && !MODE_RULES[table.header.mode].local && !isOver(table);
  }

  /** The game to take up at start-up: the one begun by the same command line, or the one on the screen at a crash. */
  get interrupted(): Journal | undefined {
    const { archive, origin } = this.context;
    return archive.current.find(({ journal: { own, header } }) => {
      const ours = origin === undefined ? own.status === 'open' : own.origin === origin && header.mode !== 'hall';
      return ours && !MODE_RULES[header.mode].classic;
    })?.journal;
  }

  /** Our own invitation, while it waits for an answer. */
  get calling(): GuestSession | null {
    const { session } = this;
    return session instanceof GuestSession && session.isCalling ? session : null;
  }

  opponent<Kind extends Opponent>(kind: abstract new (...args: never[]) => Kind): Kind | null {
    const { session } = this;
    return session instanceof HostSession && session.opponent instanceof kind ? session.opponent : null;
  }

  /** A game that is over, or that could not be taken up again, is left even when adjourning. */
  stand(how: LeaveMode): void {
    const { session } = this;
    if (!session) return;
    const { table } = session;
    const resumable = table && session.journal && isResumable(table);
    session.dropHint();
    session.close(resumable ? how : 'leave');
    this.session = null;
    this.context.changed();
  }

  dial(addresses: Address[]): Result<null> {
    const { game: settings, wish } = this.profile.preferences;
    return this.sit(() => new GuestSession(this.context, addresses, { settings, wish }));
  }

  watch(addresses: Address[]): Result<null> {
    return this.sit(() => new SpectatorSession(this.context, addresses));
  }

  enterHall(addresses: Address[], plan: Omit<HallPlan, 'secret'>): Result<null> {
    return this.sit(() => new HallVisit(this.context, addresses, { secret: this.profile.secret, ...plan }));
  }

  /** Whoever accepts an invitation hosts the game, at the inviter's settings. */
  host(link: Link, { player, settings, wish, watchable }: GreetingOf<'Invite'>): Result<null> {
    const own = { secret: this.context.world.token(16), address: link.address };
    const seated = this.begin('direct', settings, player, [this.profile.preferences.wish, wish], own);
    if (seated.ok) this.opponent(RemoteOpponent)?.admit(link, { watchable, number: 1 });
    return seated;
  }

  playClassic(address: Address, wish: Wish): Result<null> {
    if (wish === 'either') return PICK_COLOR;
    return this.begin('classic', GAMES.gomoku.usual, classicPlayer(address), [wish, 'either'], { address });
  }

  playComputer(settings: GameSettings, chosen: Bot, wish: Wish): Result<null> {
    const bot = GAMES[settings.game].hasLevels ? chosen : { level: 1 };
    const opponent = computerPlayer(settings.game, bot, this.language());
    return this.begin('computer', settings, opponent, [wish, 'either'], { bot });
  }

  playHere(settings: GameSettings): Result<null> {
    const opponent = secondPlayer(this.language());
    return this.begin('screen', gameOf(settings).forOneScreen(settings), opponent, ['first', 'second'], {});
  }

  resume(journal: Journal | null | undefined): Result<null> {
    if (!journal || journal.own.status === 'closed' || MODE_RULES[journal.header.mode].classic) return NO_SUCH_GAME;
    const { header, own } = journal;
    if (journal.isRefereedHere) {
      const seated = this.sit(() => this.hostSession(journal));
      if (seated.ok) this.opponent(RemoteOpponent)?.startRecalling();
      return seated;
    }
    const { address } = own;
    if (!address) return NO_SUCH_GAME;
    if (header.mode === 'hall') return this.enterHall([address], { resuming: journal });
    return this.sit(() => new GuestSession(this.context, [address], journal));
  }

  private begin(
    mode: Mode,
    settings: GameSettings,
    opponent: Player,
    wishes: Fixture['wishes'],
    own: Fixture['own'],
  ): Result<null> {
    const { context } = this;
    const players: Fixture['players'] = [context.me(), opponent];
    const fixture = { mode, settings, players, wishes, own: { origin: context.origin, ...own } };
    return this.sit(() => this.hostSession(beginMatch(context, fixture)));
  }

  private hostSession(journal: Journal): Session {
    const { context, profile } = this;
    return new HostSession(context, journal, (referee) => seatOpponent(context, referee, profile.preferences.encoding));
  }

  private sit(start: () => Session): Result<null> {
    if (!this.isFree) return this.session?.table ? BUSY_HERE : IN_LOBBY;
    this.stand('adjourn');
    this.session = start();
    this.context.changed();
    return ok(null);
  }
}
