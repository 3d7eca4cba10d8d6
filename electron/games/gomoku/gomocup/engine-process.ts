import { type ChildProcessByStdio, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import spawn from 'cross-spawn';
import { causeOf, clip, type Failure, ok, plain, type Result, refuse, type Text, text } from '../../../../shared/base';
import { unquoted } from '../../../io/options';
import { lineSplitter } from './protocol';

const IS_WINDOWS = process.platform === 'win32';
/** The most output allowed between two requests. Verbose engines print a few thousand characters. */
const MAX_OUTPUT_CHARACTERS = 4_000_000;
/** How long an idle engine gets to exit after `END`. */
const EXIT_GRACE_MS = 1000;

type EngineChild = ChildProcessByStdio<Writable, Readable, null>;

/** A .bat or .cmd file can run only in cmd.exe, for which cross-spawn quotes its path. */
function spawnEngine(file: string): EngineChild {
  // Otherwise a missing file would show on Windows only as cmd.exe's exit code.
  fs.accessSync(file);
  return spawn(file, [], {
    cwd: path.dirname(file),
    stdio: ['pipe', 'pipe', 'ignore'],
    windowsHide: true,
    // This gives it a process group of its own, which can be killed whole.
    detached: !IS_WINDOWS,
  }) as EngineChild;
}

/** A Java or Python engine is the child of the script that launches it, so killing the script is not enough. */
function killDescendants({ pid, exitCode }: EngineChild): void {
  // Windows soon reuses the id of a process that has ended.
  const isIdStale = IS_WINDOWS && exitCode !== null;
  if (pid === undefined || isIdStale) return;
  const taskkill = path.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  const args = ['/pid', String(pid), '/t', '/f'];
  try {
    // taskkill is waited for, as it can find the descendants only while their parent lives.
    if (IS_WINDOWS) spawnSync(taskkill, args, { stdio: 'ignore', windowsHide: true, timeout: 5000 });
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // All of them have ended already.
  }
}

/** One process of an external engine. Its first failure ends it, and is the answer to every later request. */
export class EngineProcess {
  readonly name: string;
  private child: EngineChild | undefined;
  private failure: Failure | null = null;
  private waiting: { wanted: (line: string) => boolean; settle: (reply: Result<string>) => void } | null = null;
  private characters = 0;

  constructor(typedPath: string) {
    const file = path.resolve(unquoted(typedPath));
    this.name = plain(path.basename(file));
    try {
      this.child = spawnEngine(file);
      this.watch(this.child);
    } catch (error) {
      this.failToStart(error);
    }
  }

  get alive(): boolean {
    return this.failure === null;
  }

  /** Sends the lines, and waits for one that is wanted or an `ERROR`. Whatever else the engine says is skipped. */
  ask(lines: string[], wanted: (line: string) => boolean, ms: number): Promise<Result<string>> {
    if (this.failure) return Promise.resolve(this.failure);
    const seconds = Math.ceil(ms / 1000);
    const hung = text(`gave no answer in ${seconds} s and was stopped.`, `在 ${seconds} 秒内没有回应，已被停止。`);
    return new Promise((answer) => {
      const timer = setTimeout(() => this.fail('engine-hung', hung), ms);
      const settle = (reply: Result<string>) => {
        clearTimeout(timer);
        this.waiting = null;
        answer(reply);
      };
      this.waiting = { wanted, settle };
      this.characters = 0;
      this.child?.stdin.write(lines.map((line) => `${line}\r\n`).join(''));
    });
  }

  close(): void {
    const isIdle = this.alive && !this.waiting;
    this.failure ??= refuse('engine-closed', `${this.name} was stopped.`, `${this.name} 已停止。`);
    if (!isIdle) return void this.kill();
    this.child?.stdin.end('END\r\n');
    setTimeout(this.kill, EXIT_GRACE_MS).unref();
  }

  private watch(child: EngineChild): void {
    const split = lineSplitter();
    process.once('exit', this.kill);
    child.on('error', (error) => this.failToStart(error));
    child.on('close', (code, signal) => {
      const how = signal ?? code;
      this.fail('engine-died', text(`quit unexpectedly (${how}).`, `意外退出（${how}）。`));
    });
    // A write fails only when the engine has gone or stopped reading, which the exit or the timer reports.
    child.stdin.on('error', () => {});
    child.stdout.setEncoding('utf8').on('data', (piece: string) => {
      this.characters += piece.length;
      if (this.characters <= MAX_OUTPUT_CHARACTERS) for (const line of split(piece)) this.handleLine(line);
      else this.fail('engine-flood', text('printed without end and was stopped.', '不停地输出内容，已被停止。'));
    });
  }

  private handleLine(line: string): void {
    if (this.waiting?.wanted(line)) this.waiting.settle(ok(line));
    else if (this.waiting && /^ERROR\b/i.test(line)) {
      const why = clip(plain(line), 200);
      this.fail('engine-refused', text(`refused this game: ${why}`, `拒绝了这盘棋：${why}`));
    }
  }

  private failToStart(error: unknown): void {
    const cause = causeOf(error);
    this.failure ??= refuse(
      'engine-start',
      `${this.name} could not be started (${cause}). Check that the file is there and is a program for this computer.`,
      `无法启动 ${this.name}（${cause}）。请确认文件存在，且是这台电脑能运行的程序。`,
    );
    this.kill();
  }

  /** `en` and `zh` follow the engine's name. */
  private fail(code: string, { en, zh }: Text): void {
    this.failure ??= refuse(code, `${this.name} ${en}`, `${this.name} ${zh}`);
    this.kill();
  }

  private readonly kill = (): void => {
    const { child, failure } = this;
    this.child = undefined;
    process.off('exit', this.kill);
    if (child) killDescendants(child);
    child?.kill('SIGKILL');
    // A process that could not be started may have no pipes.
    child?.stdin?.destroy();
    child?.stdout?.destroy();
    if (failure) this.waiting?.settle(failure);
  };
}
