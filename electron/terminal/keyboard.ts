import fs from 'node:fs';
import readline from 'node:readline';
import { print } from '../io/output';

/** At exit Node restores the terminal's mode, and aborts if the terminal has gone. It skips closed descriptors. */
function closeStandardStreams(): void {
  for (const descriptor of [0, 1, 2]) fs.closeSync(descriptor);
}

/** The lines that are typed. For a person at a terminal they can be edited, and output is printed above the line being typed. */
export class Keyboard {
  private readonly reader: readline.Interface;
  /** Made at once, so that it buffers the lines typed before `lines` is called. */
  private readonly typed: AsyncIterable<string>;
  private prompting: boolean;

  constructor(interactive: boolean) {
    const { stdin, stdout } = process;
    this.prompting = interactive && stdin.isTTY && stdout.isTTY && process.env.TERM !== 'dumb';
    if (stdin.isTTY) process.once('SIGHUP', () => process.once('exit', closeStandardStreams));
    // In raw mode Ctrl+D does not end the input, so an end means that the terminal has closed. SIGHUP may come later.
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
    // Readline moves up by the rows that the typed line wraps over, so move down by as many first.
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
