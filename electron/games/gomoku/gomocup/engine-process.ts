import { basename, resolve } from 'node:path';
import { fail, ok, type Problem, problem, type Result } from '../../../../shared/base/result';
import { clip, plain } from '../../../../shared/base/text';
import { unquoted } from '../../../io/options';
import { ProcessTree } from './process-tree';
import { lineSplitter } from './protocol';

/** The most output allowed between two requests. Verbose engines print a few thousand characters. */
const MAX_OUTPUT_CHARACTERS = 4_000_000;
/** How long an idle engine gets to exit after `END`. */
const EXIT_GRACE_MS = 1000;

/** One process of an external engine. Its first failure ends it, and is the answer to every later request. */
export class EngineProcess {
  readonly name: string;
  private tree: ProcessTree | undefined;
  private failure: Problem | null = null;
  private waiting: { wanted: (line: string) => boolean; settle: (reply: Result<string>) => void } | null = null;
  private characters = 0;

  constructor(path: string) {
    const file = resolve(unquoted(path));
    this.name = plain(basename(file));
    try {
      this.tree = new ProcessTree(file);
      this.watch(this.tree.root);
    } catch (error) {
      this.failToStart(error as NodeJS.ErrnoException);
    }
  }

  get alive(): boolean {
    return this.failure === null;
  }

  /** Sends the lines, and waits for one that is wanted or an `ERROR`. Whatever else the engine says is skipped. */
  ask(lines: string[], wanted: (line: string) => boolean, ms: number): Promise<Result<string>> {
    if (this.failure) return Promise.resolve(fail(this.failure));
    return new Promise((answer) => {
      const timer = setTimeout(() => this.failWithTimeout(ms), ms);
      const settle = (reply: Result<string>) => {
        clearTimeout(timer);
        this.waiting = null;
        answer(reply);
      };
      this.waiting = { wanted, settle };
      this.characters = 0;
      this.tree?.root.stdin.write(lines.map((line) => `${line}\r\n`).join(''));
    });
  }

  close(): void {
    const reason = problem('engine-closed', `${this.name} was stopped.`, `${this.name} 已停止。`);
    if (this.waiting || this.failure) return void this.kill(reason);
    this.failure = reason;
    this.tree?.root.stdin.end('END\r\n');
    setTimeout(() => this.kill(reason), EXIT_GRACE_MS).unref();
  }

  private watch(child: ProcessTree['root']): void {
    const split = lineSplitter();
    child.on('error', (error) => this.failToStart(error));
    child.on('close', (code, signal) => {
      const how = signal ?? code;
      this.kill(
        problem('engine-died', `${this.name} quit unexpectedly (${how}).`, `${this.name} 意外退出（${how}）。`),
      );
    });
    // A write fails only when the engine has gone or stopped reading, which the exit or the timer reports.
    child.stdin.on('error', () => {});
    child.stdout.setEncoding('utf8').on('data', (piece: string) => {
      this.characters += piece.length;
      if (this.characters > MAX_OUTPUT_CHARACTERS) this.failWithTooMuchOutput();
      else for (const line of split(piece)) this.handleLine(line);
    });
  }

  private handleLine(line: string): void {
    if (this.waiting?.wanted(line)) this.waiting.settle(ok(line));
    else if (this.waiting && /^ERROR\b/i.test(line)) {
      const why = clip(plain(line), 200);
      this.kill(
        problem('engine-refused', `${this.name} refused this game: ${why}`, `${this.name} 拒绝了这盘棋：${why}`),
      );
    }
  }

  private failToStart({ code }: NodeJS.ErrnoException): void {
    this.kill(
      problem(
        'engine-start',
        `${this.name} could not be started (${code}). Check that the file is there and is a program for this computer.`,
        `无法启动 ${this.name}（${code}）。请确认文件存在，且是这台电脑能运行的程序。`,
      ),
    );
  }

  private failWithTimeout(ms: number): void {
    const seconds = Math.ceil(ms / 1000);
    this.kill(
      problem(
        'engine-hung',
        `${this.name} gave no answer in ${seconds} s and was stopped.`,
        `${this.name} 在 ${seconds} 秒内没有回应，已被停止。`,
      ),
    );
  }

  private failWithTooMuchOutput(): void {
    this.kill(
      problem(
        'engine-flood',
        `${this.name} printed without end and was stopped.`,
        `${this.name} 不停地输出内容，已被停止。`,
      ),
    );
  }

  private kill(reason: Problem): void {
    this.failure ??= reason;
    this.tree?.kill();
    this.waiting?.settle(fail(this.failure));
  }
}
