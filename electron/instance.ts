import path from 'node:path';
import { DONE, ok, type Result } from '../shared/base';
import { createApp, type FullApp } from '../shared/features/all';
import { isJgs } from '../shared/games/junqi/jgs';
import { isForTwo } from '../shared/games/registry';
import { LOOPBACK } from '../shared/link/address';
import type { LeaveMode } from '../shared/table/event';
import { type Overrides, originOf, type PlayFlags } from './flags';
import { readInput } from './io/input';
import { dataDirOf, openInRunningWindow, openMachine, type RealMachine } from './machine/machine';

/** null: it was refused or cancelled. */
type OpenedAs = 'study' | 'replay' | null;

/** One player's running app, which a shell (desktop, browser or terminal) drives. */
export class Instance {
  private stopping: Promise<Result<null>> | null = null;

  private constructor(
    readonly app: FullApp,
    private readonly flags: PlayFlags,
    readonly machine: RealMachine,
    /** The UDP port, or why none could be opened. */
    readonly listening: Result<number>,
  ) {}

  /** `origin` is stored with each game that it begins, so that the same command line resumes that game. */
  static async start(flags: PlayFlags, overrides: Overrides, locale: string, origin?: string): Promise<Instance> {
    const machine = await openMachine(dataDirOf(flags), flags.bind ?? null, locale);
    const app = createApp(machine, { overrides, origin });
    return new Instance(app, flags, machine, await app.start());
  }

  /** A window resumes a game by itself only if its flags name an opponent. */
  static startForWindow(flags: PlayFlags, overrides: Overrides, locale: string): Promise<Instance> {
    return Instance.start(flags, overrides, locale, flags.peer || flags.computer ? originOf(flags) : undefined);
  }

  /** Passes a record to a running window. A launch that also names an opponent needs a window of its own. */
  static async handOver(flags: PlayFlags, file: string | undefined): Promise<boolean> {
    const namesOpponent = Boolean(flags.peer || flags.hall || flags.computer);
    return file !== undefined && !namesOpponent && openInRunningWindow(dataDirOf(flags), file);
  }

  /**
   * Opens a file, or reports why not, and gives what it is open as. A page goes to a replay by itself, and must be told
   * to go to Study. Pass `content` if the file has been read.
   */
  async openRecord(file: string, content?: Uint8Array): Promise<OpenedAs> {
    const bytes = content ? ok(content) : await readInput(file);
    const opened = bytes.ok ? await this.openBytes(path.basename(file), bytes.value) : bytes;
    if (!opened.ok) this.app.notices.report(opened.problem);
    return opened.ok ? opened.value : null;
  }

  private async openBytes(name: string, bytes: Uint8Array): Promise<Result<OpenedAs>> {
    const base64 = Buffer.from(bytes).toString('base64');
    if (isJgs(name, bytes)) {
      const replay = await this.app.call('openReplay', base64);
      return replay.ok ? ok('replay') : replay;
    }
    const study = await this.app.call('openStudy', { name, base64 });
    return study.ok ? ok(study.value ? 'study' : null) : study;
  }

  /** Resumes the interrupted game, or else does what the flags say. */
  async begin(): Promise<Result<null>> {
    const { app } = this;
    const { peer, classic, watch, hall, room, computer, auto, ms } = this.flags;
    const { wish, seat: wishedSeat, game: settings } = app.profile.preferences;
    if (auto) await app.call('autoPlay', { level: auto, ms, setUp: app.options.overrides.setUp ?? undefined });
    if (hall) {
      const seat = watch ? 'watch' : (wishedSeat ?? ({ first: 0, second: 1, either: 'any' } as const)[wish]);
      const wanted = room ? ({ room, seat, orOther: true, ready: true, settings } as const) : undefined;
      return app.call('enterHall', { at: { address: hall }, wanted, password: process.env.WUZI_PASSWORD || undefined });
    }
    if (peer && watch) return app.call('watch', { address: peer });
    if (peer && classic) return app.call('playClassic', { address: peer, wish });
    const { interrupted } = app.sessions;
    if (interrupted) return app.sessions.resume(interrupted);
    if (computer) return app.call('playComputer');
    if (peer) return app.call('invite', { address: peer });
    const namesTable = app.options.overrides.game !== undefined && !isForTwo(settings);
    return namesTable ? app.call('openTable') : DONE;
  }

  /** Starts another instance in this process, and has the two invite each other. */
  async startSecond(): Promise<Result<Instance>> {
    const { dataDir, bind } = this.flags;
    const { game, language, theme } = this.app.profile.preferences;
    const overrides: Overrides = { game, language, theme, wish: 'either' };
    const second = await Instance.start({ dataDir, bind }, overrides, this.machine.locale);
    const invited = this.invite(second);
    const invitedBack = invited.ok ? second.invite(this) : invited;
    if (invitedBack.ok) return ok(second);
    await second.stop('leave');
    return invitedBack;
  }

  private invite(other: Instance): Result<unknown> {
    const { port } = other.app.network;
    if (port === null) return other.listening;
    return this.app.sessions.invite({ addresses: [{ host: this.flags.bind ?? LOOPBACK, port }] });
  }

  /** Fails if something could not be saved. */
  stop(how: LeaveMode): Promise<Result<null>> {
    this.stopping ??= this.app.stop(how).finally(() => this.machine.close());
    return this.stopping;
  }
}
