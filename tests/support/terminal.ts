import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomBytes, randomInt } from 'node:crypto';
import dgram from 'node:dgram';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { fileURLToPath } from 'node:url';

/* Drives the built `wuzi` command as a user's script would. It needs no test runner, so benchmarks use it too. */

const WUZI = fileURLToPath(new URL('../../dist/wuzi.cjs', import.meta.url));
const TIMEOUT_MS = 20_000;

/** A line of `wuzi play --json`. */
export interface PlayReport {
  link: string;
  me: string | null;
  turn: string | null;
  moves: string[];
  result: { winner: string | null; reason: string } | null;
  chat: { from: string; text: string }[];
  [key: string]: unknown;
}

interface TerminalOptions {
  env?: Record<string, string | undefined>;
  /** A command that runs Node in its turn, such as `ip netns exec NAME`. */
  through?: string[];
  nodeFlags?: string[];
}

export const uniqueName = (stem: string): string => `${stem}-${randomBytes(3).toString('hex')}`;

/*
 * A test that restarts a program leaves its port unbound for a moment, when another test could find it free. So each
 * worker has a block of ports to itself, and goes through it in order. All are below those that the system hands out.
 */
const BLOCKS = 8;
const BLOCK_SIZE = 2750;
const firstPort = 10_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % BLOCKS) * BLOCK_SIZE;
let portsTried = randomInt(BLOCK_SIZE);

/** A port that is free now, and that no other test of this run has. */
export async function freePort(): Promise<number> {
  const port = firstPort + (portsTried++ % BLOCK_SIZE);
  const socket = dgram.createSocket('udp4');
  const free = await new Promise((resolve) => {
    socket.once('error', () => resolve(false)).bind(port, '127.0.0.1', () => resolve(true));
  });
  await new Promise<void>((resolve) => socket.close(resolve));
  return free ? port : freePort();
}

/** One run of `wuzi`. */
export class Terminal {
  readonly child: ChildProcessWithoutNullStreams;
  readonly lines: string[] = [];
  stderr = '';
  /** The exit code, or null after a signal. */
  readonly exited: Promise<number | null>;
  private ended = false;
  private readonly watchers = new Set<() => void>();

  constructor(
    readonly args: string[],
    readonly launch: TerminalOptions = {},
  ) {
    const { env, through = [], nodeFlags = [] } = launch;
    const [command, ...rest] = [...through, process.execPath, ...nodeFlags, WUZI, ...args];
    this.child = spawn(command, rest, { env: { ...process.env, LC_ALL: 'C', WUZI_BIND: '127.0.0.1', ...env } });
    this.child.stdin.on('error', () => {});
    this.child.stderr.setEncoding('utf8').on('data', (chunk) => {
      this.stderr += chunk;
    });
    const notifyWatchers = (): void => {
      for (const watcher of this.watchers) watcher();
    };
    readline.createInterface({ input: this.child.stdout }).on('line', (line) => {
      this.lines.push(line);
      notifyWatchers();
    });
    this.exited = new Promise((resolve) =>
      this.child.on('close', (code) => {
        this.ended = true;
        notifyWatchers();
        resolve(code);
      }),
    );
  }

  get output(): string {
    return this.lines.join('\n');
  }

  get lastWords(): string {
    return [...this.lines.slice(-6), this.stderr].join('\n');
  }

  get state(): PlayReport | undefined {
    const line = this.lines.findLast((each) => each.startsWith('{"link"'));
    return line === undefined ? undefined : JSON.parse(line);
  }

  get errors(): string[] {
    return this.lines.filter((line) => line.startsWith('{"error"')).map((line) => JSON.parse(line).error);
  }

  type(...lines: string[]): void {
    for (const line of lines) this.child.stdin.write(`${line}\n`);
  }

  /** Waits for the latest state to have these values, or to pass this test. */
  reaches(wanted: Partial<PlayReport> | ((state: PlayReport) => unknown), ms?: number): Promise<PlayReport> {
    const has = (state: PlayReport): boolean =>
      Object.entries(wanted).every(([key, value]) => JSON.stringify(state[key]) === JSON.stringify(value));
    const [test, label] = typeof wanted === 'function' ? [wanted, String(wanted)] : [has, JSON.stringify(wanted)];
    return this.until(() => (this.state && test(this.state) ? this.state : undefined), label, ms);
  }

  /** Waits for a line that matches, from the line numbered `from` on. */
  prints(pattern: RegExp, from = 0): Promise<string> {
    return this.until(() => this.lines.slice(from).find((line) => pattern.test(line)), String(pattern));
  }

  /** Types a line, and gives the error that answers it. */
  refusal(line: string): Promise<string> {
    const count = this.errors.length;
    this.type(line);
    return this.until(() => this.errors.at(count), `a refusal of ${line}`);
  }

  /** Ends it as a crash would. */
  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }

  private failureMessage(label: string): string {
    return `wuzi ${this.args.join(' ')}\nnever showed ${label}. It last said:\n${this.lastWords}`;
  }

  private until<T>(find: () => T | undefined, label: string, ms = TIMEOUT_MS): Promise<T> {
    // Made here, so that its stack names the caller.
    const failure = new Error();
    return new Promise<T>((resolve, reject) => {
      const look = (late = false): void => {
        const found = find();
        if (found === undefined && !late && !this.ended) return;
        clearTimeout(timer);
        this.watchers.delete(look);
        if (found === undefined) reject(Object.assign(failure, { message: this.failureMessage(label) }));
        else resolve(found);
      };
      const timer = setTimeout(look, ms, true);
      this.watchers.add(look);
      look();
    });
  }
}

/** The processes and folders of one test, which go when it ends. */
export class Sandbox {
  private readonly root = fs.mkdtempSync(path.join(os.tmpdir(), 'wuzi-'));
  private readonly terminals: Terminal[] = [];

  folder(): string {
    return fs.mkdtempSync(path.join(this.root, 'data-'));
  }

  start(args: string[], launch?: TerminalOptions): Terminal {
    const terminal = new Terminal(args, launch);
    this.terminals.push(terminal);
    return terminal;
  }

  /** Runs a command to its end. */
  async run(
    args: string[],
    input: string | Uint8Array = '',
  ): Promise<{ code: number | null; stdout: string; stderr: string }> {
    const terminal = this.start(args);
    terminal.child.stdin.end(input);
    return { code: await terminal.exited, stdout: terminal.output, stderr: terminal.stderr };
  }

  /** Runs `play` or `hall` on a free port and in a new folder, unless `flags` name others, until it has printed a line. */
  async open(command: string, flags: string[] = [], launch?: TerminalOptions): Promise<Terminal & { address: string }> {
    const port = String(await freePort());
    const terminal = this.start([command, '--port', port, '--data-dir', this.folder(), ...flags], launch);
    await terminal.prints(/./);
    return Object.assign(terminal, { address: `127.0.0.1:${port}` });
  }

  play(flags: string[] = [], launch?: TerminalOptions): Promise<Terminal & { address: string }> {
    return this.open('play', ['--json', ...flags], launch);
  }

  /** Ann waits, and Bo dials her and plays first. */
  async pair(settings: string[] = []) {
    const ann = await this.play(['--name', 'Ann']);
    const bo = await this.play(['--name', 'Bo', '--peer', ann.address, '--color', 'black', ...settings]);
    await Promise.all([ann, bo].map((each) => each.reaches({ link: 'connected' })));
    return { ann, bo };
  }

  again({ args, launch }: Terminal): Terminal {
    return this.start(args, launch);
  }

  /** What each run said last, as the cause of a failure is often in another than the one that was awaited. */
  lastWords(): string {
    return this.terminals.map((terminal) => `wuzi ${terminal.args.join(' ')}\n${terminal.lastWords}`).join('\n');
  }

  async clear(): Promise<void> {
    await Promise.all(this.terminals.map((terminal) => terminal.kill()));
    await fs.promises.rm(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Gives a profile that is not running another key, and leaves it its id and its games. */
export function changeKey(dataDir: string): void {
  const file = path.join(dataDir, 'settings.json');
  fs.writeFileSync(
    file,
    JSON.stringify({ ...JSON.parse(fs.readFileSync(file, 'utf8')), secret: randomBytes(16).toString('hex') }),
  );
}

/** Has whoever is to move type each move, and waits until all have it. */
export async function playMoves(terminals: Terminal[], moves: string): Promise<void> {
  for (const move of moves.split(' ')) {
    const mover = terminals.find(({ state }) => state?.turn && state.turn === state.me);
    if (!mover?.state) throw new Error(`Nobody may play ${move}.`);
    const after = [...mover.state.moves, move];
    mover.type(move);
    await Promise.all(terminals.map((terminal) => terminal.reaches({ moves: after })));
  }
}
