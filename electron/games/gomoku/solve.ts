import type { Language } from '../../../shared/base/text';
import { solve } from '../../../shared/games/gomoku/engine/solver/solver';
import { type Line, positionOf } from '../../../shared/games/gomoku/position';
import { recordOfTree } from '../../../shared/games/gomoku/records/projection';
import { treesOf } from '../../../shared/games/gomoku/tree/collection';
import { readInput } from '../../io/input';
import { giveUp, languageFor } from '../../io/output';
import { readRecord } from './read-record';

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
  const reading = bytes.ok ? await readRecord(bytes.value, {}) : bytes;
  if (!reading.ok) return giveUp(reading.problem, languageFor(flags));
  process.stdout.on('error', () => {});
  for (const tree of treesOf(reading.value.collection)) {
    const game = recordOfTree(tree);
    const readerHasLeft = await new Promise((done) => process.stdout.write(`${answer(game, flags)}\n`, done));
    if (readerHasLeft) return;
  }
}
