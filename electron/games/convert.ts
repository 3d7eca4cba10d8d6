import { pipeline } from 'node:stream/promises';
import { causeOf, type Language, type Result } from '../../shared/base';
import { isJgs } from '../../shared/games/junqi/jgs';
import { readInput } from '../io/input';
import { giveUp, languageFor, warn } from '../io/output';
import { convertRecord, type TargetFormat } from './gomoku/convert';
import { convertReplay } from './junqi/convert';
import type { Conversion } from './support';

/** `file` is `-` for standard input. */
export async function convert(file: string, to: TargetFormat, encoding?: string): Promise<Result<Conversion>> {
  const bytes = await readInput(file);
  if (!bytes.ok) return bytes;
  return isJgs(file, bytes.value) ? convertReplay(bytes.value, to) : convertRecord(bytes.value, to, encoding);
}

export async function convertFile(
  file: string,
  flags: { to: TargetFormat; encoding?: string; lang?: Language },
): Promise<void> {
  const converted = await convert(file, flags.to, flags.encoding);
  if (!converted.ok) return giveUp(converted.problem, languageFor(flags));
  for (const note of converted.value.notes) warn(note[languageFor(flags)]);
  await pipeline(converted.value.output, process.stdout, { end: false }).catch((error) => {
    // A reader such as `head` may stop early.
    if (causeOf(error) !== 'EPIPE') throw error;
  });
}
