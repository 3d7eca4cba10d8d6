import type { Language } from '../../../shared/base/text';
import { solve } from '../../../shared/games/gomoku/engine/solver/solver';
import { type Line, positionOf } from '../../../shared/games/gomoku/position';
import { readRecords } from '../../../shared/games/gomoku/records/read';
import { decode } from '../../io/decode';
import { readInput } from '../../io/input';
import { giveUp, languageFor } from '../../io/output';

export interface SolveFlags {
  lang?: Language;
  fours?: boolean;
  /** For each position. */
  ms: number;
}

const now = (): number => performance.now();

function answer(game: Line, { fours, ms }: SolveFlags): string {
  const position = positionOf(game);
  const { win, noWinByFours } = solve(position, { by: fours ? 'fours' : 'threats', time: { until: now() + ms, now } });
  if (win) return JSON.stringify(win);
  // Where threats give no win, quieter moves still may. So only a search of fours can be complete.
  const complete = position.five !== null || (fours === true && noWinByFours);
  return JSON.stringify({ line: null, complete, noWinByFours });
}

/** Prints a line of JSON for each game of the file, as soon as it is solved. `file` is `-` for standard input. */
export async function solveFile(file: string, flags: SolveFlags): Promise<void> {
  const bytes = await readInput(file);
  const records = bytes.ok ? readRecords(bytes.value, decode) : bytes;
  if (!records.ok) return giveUp(records.problem, languageFor(flags));
  process.stdout.on('error', () => {});
  for (const game of records.value) {
    const readerHasLeft = await new Promise((done) => process.stdout.write(`${answer(game, flags)}\n`, done));
    if (readerHasLeft) return;
  }
}
