import type { Readable, Writable } from 'node:stream';
import type { HelperThreads } from '../helper-threads';
import { GomocupCommandHandler } from './command-handler';
import { lineSplitter } from './protocol';

/** Plays as a Gomocup engine until `END`, the end of the input, or the manager stops listening. */
export async function serveGomocup(input: Readable, output: Writable, helpers?: HelperThreads): Promise<void> {
  const handler = new GomocupCommandHandler(
    (line) => output.write(`${line}\r\n`),
    () => performance.now(),
    Math.random,
    helpers,
  );
  const split = lineSplitter();
  // A broken pipe shows below, as an output that is no longer writable.
  output.on('error', () => {});
  for await (const piece of input.setEncoding('utf8')) {
    for (const line of split(piece)) {
      if (line.toUpperCase() === 'END' || !output.writable) return;
      handler.handleLine(line);
    }
  }
}
