import fs from 'node:fs';
import readline from 'node:readline';
import { print } from '../io/output';

/** Node aborts at exit if it cannot restore a terminal that has gone, and leaves a closed descriptor alone. */
function closeStandardStreams(): void {
  for (const descriptor of [0, 1, 2]) fs.closeSync(descriptor);
}

/** The lines that are typed. For a person at a terminal they can be edited, and output is printed above the line being typed. */
export class Keyboard {
  private readonly reader: readline.Interface;
  /** Holds what is typed until it is asked for. */
  private readonly typed: AsyncIterable<string>;
  private prompting: boolean;

  constructor(interactive: boolean) {
    const { stdin, stdout } = process;
    this.prompting = interactive && stdin.isTTY && stdout.isTTY && process.env.TERM !== 'dumb';
    if (stdin.isTTY) process.once('SIGHUP', () => process.once('exit', closeStandardStreams));
    // At a prompt Ctrl+D is only a key, so input that ends means a closed terminal, whose signal may come later.
    if (this.prompting) for (const event of ['end', 'error']) stdin.once(event, () => process.emit('SIGHUP'));
    stdin.on('error', () => {});
    this.reader = readline.createInterface({
      input: stdin,
      output: this.prompting ? stdout : undefined,
      crlfDelay: Infinity,
    });
    this.typed = this.reader[Symbol.asyncIterator]();
    this.reader
      .on('error', () => {})
      .on('SIGINT', () => process.emit('SIGINT'))
      .on('line', () => this.prompt())
      .on('close', () => {
        this.clearPrompt();
        this.prompting = false;
      });
  }

  async *lines(): AsyncIterable<string> {
    try {
      yield* this.typed;
    } catch {
      // Input that cannot be read, as under nohup, has simply ended.
    }
  }

  readonly print = (line: string): void => {
    this.clearPrompt();
    print(line);
    this.prompt();
  };

  close(): void {
    this.reader.close();
    process.stdin.destroy();
  }

  private prompt(): void {
    if (!this.prompting) return;
    // Readline redraws from as many rows up as the typed line had wrapped.
    process.stdout.write('\n'.repeat(this.reader.getCursorPos().rows));
    this.reader.prompt(true);
  }

  private clearPrompt(): void {
    if (!this.prompting) return;
    process.stdout.moveCursor(0, -this.reader.getCursorPos().rows);
    process.stdout.cursorTo(0);
    process.stdout.clearScreenDown();
  }
}
