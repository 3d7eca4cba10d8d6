import path from 'node:path';
import { App } from '../shared/app/app';
import { dispatch, type Handlers, type ShellCall } from '../shared/app/bridge';
import { PUZZLE_CALLS } from '../shared/app/gomoku/puzzles/calls';
import type { StartedPuzzles } from '../shared/app/gomoku/puzzles/handlers';
import { STUDY_CALLS } from '../shared/app/gomoku/study/calls';
import type { StartedStudies } from '../shared/app/gomoku/study/handlers';
import { appHandlers } from '../shared/app/handlers';
import { withChosenAddress } from '../shared/app/network';
import type { Preferences } from '../shared/app/preferences';
import type { RunningHall } from '../shared/app/running-hall';
import { ok, type Result } from '../shared/base/result';
import { LOOPBACK } from '../shared/link/address';
import type { LeaveMode } from '../shared/table/event';
import type { PlayFlags } from './cli/flags';
import { originOf } from './cli/plan';
import { loadPuzzles, loadStudy } from './games/registry';
import { readInput } from './io/input';
import type { OpenFile } from './machine/handover';
import { openInRunningWindow, openMachine, type RealMachine, usualDataDir } from './machine/machine';

/** A hall's server is loaded only for someone who opens one. */
const openHall: typeof RunningHall.open = async (...how) =>
  (await import('../shared/app/running-hall')).RunningHall.open(...how);

/** One player's running app, which a shell (desktop, browser or terminal) drives. */
export class Instance {
  private readonly handlers: ReturnType<typeof appHandlers>;
  private studies: Promise<StartedStudies> | null = null;
  private puzzles: Promise<StartedPuzzles> | null = null;
  private stopping: Promise<Result<null>> | null = null;

  private constructor(
    readonly app: App,
    private readonly flags: PlayFlags,
    private readonly machine: RealMachine,
    /** The UDP port, or why none could be opened. */
    readonly listening: Result<number>,
  ) {
    this.handlers = appHandlers(app);
  }

  /** `origin` marks the games that it begins, for the same command line to resume. */
  static async start(
    flags: PlayFlags,
    overrides: Partial<Preferences>,
    locale: string,
    origin?: string,
  ): Promise<Instance> {
    const machine = await openMachine(flags.dataDir ?? usualDataDir(), flags.bind ?? null, locale);
    const net = withChosenAddress(machine.net, () => app.profile.preferences.address);
    const app: App = new App({ ...machine, net }, { overrides, origin, openHall });
    return new Instance(app, flags, machine, await app.start());
  }

  /** The origin of a window: none unless its flags name an opponent. */
  static windowOrigin(flags: PlayFlags): string | undefined {
    return flags.peer || flags.computer ? originOf(flags) : undefined;
  }

  /** Passes a record to a running window. A launch that also names an opponent needs a window of its own. */
  static async handOver(flags: PlayFlags, file: string | undefined): Promise<boolean> {
    const namesOpponent = Boolean(flags.peer || flags.hall || flags.computer);
    return file !== undefined && !namesOpponent && openInRunningWindow(flags.dataDir ?? usualDataDir(), file);
  }

  /** Takes the records that later launches hand over. */
  onRecord(open: OpenFile): void {
    this.machine.onRecord(open);
  }

  async call(shell: Handlers<ShellCall>, name: unknown, argument: unknown): Promise<Result<unknown>> {
    const isAmong = (calls: object): boolean => typeof name === 'string' && Object.hasOwn(calls, name);
    const study = isAmong(STUDY_CALLS) ? (await this.startStudies()).handlers : {};
    const puzzles = isAmong(PUZZLE_CALLS) ? (await this.startPuzzles()).handlers : {};
    const answer = await dispatch({ ...this.handlers, ...study, ...puzzles, ...shell } as Handlers, name, argument);
    this.app.changed();
    return answer;
  }

  /** Opens a file in Study, or reports why not, and gives whether it is open. Pass `content` if it has been read. */
  async openRecord(file: string, content?: Uint8Array): Promise<boolean> {
    const { handlers } = await this.startStudies();
    const bytes = content ? ok(content) : await readInput(file);
    const name = path.basename(file);
    const opened = bytes.ok
      ? await handlers.openStudy({ name, base64: Buffer.from(bytes.value).toString('base64') })
      : bytes;
    if (!opened.ok) this.app.report(opened.problem);
    return opened.ok && opened.value;
  }

  /** Resumes the interrupted game, or else does what the flags say. */
  async begin(): Promise<Result<null>> {
    const { app, handlers } = this;
    const { peer, classic, watch, hall, room, computer } = this.flags;
    const { wish, game: settings } = app.profile.preferences;
    if (hall) {
      const seat = watch ? 'watch' : ({ first: 0, second: 1, either: 'any' } as const)[wish];
      const wanted = room ? ({ room, seat, orOther: true, ready: true, settings } as const) : undefined;
      return handlers.enterHall({ at: { address: hall }, wanted, password: process.env.WUZI_PASSWORD || undefined });
    }
    if (peer && watch) return handlers.watch({ address: peer });
    if (peer && classic) return handlers.playClassic({ address: peer, wish });
    const { interrupted } = app.sessions;
    if (interrupted) return app.sessions.resume(interrupted);
    if (computer) return handlers.playComputer(undefined);
    return peer ? handlers.invite({ address: peer }) : ok(null);
  }

  /** Starts another instance in this process, and has the two invite each other. */
  async startSecond(): Promise<Result<Instance>> {
    const { dataDir, bind } = this.flags;
    const { game, language, theme } = this.app.profile.preferences;
    const second = await Instance.start(
      { dataDir, bind },
      { game, language, theme, wish: 'either' },
      this.app.machine.locale,
    );
    for (const [caller, called] of [
      [this, second],
      [second, this],
    ]) {
      const { port } = called.app.network;
      const invited =
        port === null
          ? called.listening
          : caller.app.sessions.invite({ addresses: [{ host: bind ?? LOOPBACK, port }] });
      if (invited.ok) continue;
      await second.stop('leave');
      return invited;
    }
    return ok(second);
  }

  /** Fails if something could not be saved. */
  stop(how: LeaveMode): Promise<Result<null>> {
    this.stopping ??= this.stopParts(how);
    return this.stopping;
  }

  private async stopParts(how: LeaveMode): Promise<Result<null>> {
    if (this.studies) (await this.studies).stop();
    if (this.puzzles) (await this.puzzles).stop();
    const saved = await this.app.stop(how);
    this.machine.close();
    return saved;
  }

  private startStudies(): Promise<StartedStudies> {
    this.studies ??= loadStudy().then(({ attachStudy }) => attachStudy(this.app));
    return this.studies;
  }

  private startPuzzles(): Promise<StartedPuzzles> {
    const openStudy = async () => (await this.startStudies()).current();
    this.puzzles ??= loadPuzzles().then(({ attachPuzzles }) => attachPuzzles(this.app, openStudy));
    return this.puzzles;
  }
}
