import { hash } from '../base/hash';
import { ok, type Result, refuse } from '../base/result';
import { MAX_NAME, tidy } from '../base/schema';
import { type Language, text } from '../base/text';
import { GAMES, type GameSettings, gameOf } from '../games';
import type { Wanted } from '../hall/protocol';
import type { Address } from '../link/address';
import type { Link } from '../link/link';
import { ClassicOpponent } from '../session/classic';
import { ComputerOpponent } from '../session/computer';
import type { Context } from '../session/context';
import { GuestSession } from '../session/guest';
import { HallVisit } from '../session/hall-visit';
import { HostSession, type Opponent } from '../session/host';
import { RemoteOpponent } from '../session/remote';
import { ScreenOpponent } from '../session/screen';
import type { Session } from '../session/session';
import { SpectatorSession } from '../session/spectator';
import type { Journal } from '../store/journal';
import type { Bot } from '../store/own';
import { MANNERS, type Mode, type Player } from '../table/header';
import { beginMatch, type Fixture, type Wish } from '../table/match';
import type { Referee } from '../table/referee';
import { isDeserted, isOver } from '../table/table';
import type { GreetingOf } from '../wire/greeting';
import type { Profile } from './preferences';

export const BUSY_HERE = refuse('busy-here', 'Leave the present game first.', '请先离开当前对局。');

export const NO_TABLE = refuse('no-game', 'The game has not started yet.', '对局还没有开始。');

export const NO_SUCH_GAME = refuse('no-such-game', 'That game is no longer there.', '找不到这盘棋了。');

/** A player who has no profile of their own. The same one has the same id, so History can keep a score. */
const standIn = (identity: string, name: string): Player => ({ id: hash(identity).slice(0, 16), name });

/** Which table the player is at, and the ways of sitting down at one. */
export class Seating {
  session: Session | null = null;

  constructor(
    private readonly context: Context,
    private readonly profile: Profile,
    private readonly language: () => Language,
  ) {}

  /** Whether sitting down elsewhere would keep nobody waiting. */
  get isFree(): boolean {
    const { session } = this;
    if (session instanceof HallVisit) return session.connection.fault != null;
    const table = session?.table;
    return !table || MANNERS[table.header.mode].local || isDeserted(table) || session.connection.link === 'closed';
  }

  /** Whether we are playing someone now, so that help from the engine would be cheating. */
  get inNetworkGame(): boolean {
    const table = this.session?.table;
    return !!table && this.session?.journal != null && !MANNERS[table.header.mode].local && !isOver(table);
  }

  /** The game to take up at start-up: the one begun by the same command line, or the one on the screen at a crash. */
  get interrupted(): Journal | undefined {
    const { archive, origin } = this.context;
    return archive.current.find(({ journal: { own, header } }) => {
      const ours = origin === undefined ? own.status === 'open' : own.origin === origin && header.mode !== 'hall';
      return ours && !MANNERS[header.mode].bare;
    })?.journal;
  }

  opponent<Kind extends Opponent>(kind: abstract new (...args: never[]) => Kind): Kind | null {
    const { session } = this;
    return session instanceof HostSession && session.opponent instanceof kind ? session.opponent : null;
  }

  /** A game that is over, or that could not be taken up again, is left even when adjourning. */
  stand(how: 'leave' | 'adjourn'): void {
    const { session } = this;
    if (!session) return;
    const { table } = session;
    const resumable = table && session.journal && !isOver(table) && !MANNERS[table.header.mode].bare;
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

  enterHall(addresses: Address[], plan: { password?: string; wanted?: Wanted; resuming?: Journal }): Result<null> {
    return this.sit(() => new HallVisit(this.context, addresses, { secret: this.profile.secret, ...plan }));
  }

  /** Whoever accepts an invitation hosts the game, at the inviter's settings. */
  host(link: Link, { player, settings, wish, watchable }: GreetingOf<'Invite'>): Result<null> {
    const own = { secret: this.context.world.token(16), address: link.address };
    const seated = this.begin('direct', settings, player, [this.profile.preferences.wish, wish], own);
    this.opponent(RemoteOpponent)?.admit(link, { watchable, number: 1 });
    return seated;
  }

  playClassic(address: Address, wish: Wish): Result<null> {
    if (wish === 'either') {
      return refuse(
        'pick-color',
        'The classic program does not agree colours: pick Black or White.',
        '经典程序不会协商颜色：请选择执黑或执白。',
      );
    }
    const opponent = standIn(`classic ${address.host}`, address.host);
    return this.begin('classic', GAMES.gomoku.usual, opponent, [wish, 'either'], { address });
  }

  playComputer(settings: GameSettings, chosen: Bot, wish: Wish): Result<null> {
    const { hasLevels } = GAMES[settings.game];
    const bot = hasLevels ? chosen : { level: 1 };
    const level = hasLevels ? text(` ${bot.level}`, ` ${bot.level} 级`) : text('', '');
    const engine = tidy(bot.engine?.split(/[\\/]/).at(-1) ?? '', MAX_NAME);
    const name = engine || text(`Computer${level.en}`, `电脑${level.zh}`)[this.language()];
    const opponent = standIn(`computer ${settings.game} ${bot.engine ?? bot.level}`, name);
    return this.begin('computer', settings, opponent, [wish, 'either'], { bot });
  }

  playHere(settings: GameSettings): Result<null> {
    const opponent = standIn('screen', text('Second player', '第二位玩家')[this.language()]);
    return this.begin('screen', gameOf(settings).forOneScreen(settings), opponent, ['first', 'second'], {});
  }

  resume(journal: Journal | null | undefined): Result<null> {
    if (!journal || journal.own.status === 'closed' || MANNERS[journal.header.mode].bare) return NO_SUCH_GAME;
    const { header, own } = journal;
    if (header.host === own.seat) {
      const seated = this.sit(() => this.hostSession(journal));
      this.opponent(RemoteOpponent)?.startRecalling();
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
    return this.sit(() =>
      this.hostSession(
        beginMatch(context, { mode, settings, players, wishes, own: { origin: context.origin, ...own } }),
      ),
    );
  }

  private hostSession(journal: Journal): Session {
    const { context } = this;
    const { bot, address } = journal.own;
    return new HostSession(context, journal, (referee: Referee): Opponent => {
      if (journal.header.mode === 'direct') return new RemoteOpponent(context, referee);
      if (bot) return new ComputerOpponent(context, referee, bot);
      if (address) return new ClassicOpponent(context, referee, address, this.profile.preferences.encoding);
      return new ScreenOpponent(context, referee);
    });
  }

  private sit(start: () => Session): Result<null> {
    if (!this.isFree) return BUSY_HERE;
    this.stand('adjourn');
    this.session = start();
    this.context.changed();
    return ok(null);
  }
}
