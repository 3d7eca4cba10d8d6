import type { Language } from '../../../shared/base';
import { solve } from '../../../shared/games/gomoku/engine/solver/solver';
import { findWin } from '../../../shared/games/gomoku/engine/win-search';
import { type Line, positionOf } from '../../../shared/games/gomoku/position';
import { recordOfTree } from '../../../shared/games/gomoku/records/projection';
import { treesOf } from '../../../shared/games/gomoku/tree/collection';
import { giveUp, languageFor } from '../../io/output';
import { readRecordFile } from './read-record';

interface SolveFlags {
  lang?: Language;
  fours?: boolean;
  /** For each position. */
  ms: number;
}

const now = (): number => performance.now();

/** Leaves out the five, and the move that failed to stop it. */
const upToLastFour = (line: string[]): string[] => (line.length > 2 ? line.slice(0, -2) : line);

function answer(game: Line, { fours, ms }: SolveFlags): string {
  const position = positionOf(game);
  const limits = { nodes: Infinity, time: { until: now() + ms, now } };
  const { win, noWinByFours } = fours ? solve(position, { by: 'fours', ...limits }) : findWin(game, limits);
  if (win) return JSON.stringify({ line: fours ? win.line : upToLastFour(win.line), moves: win.moves });
  // The main search skips the attacker's unlikely moves, so only a search of fours can prove that there is no win.
  const complete = position.five !== null || (fours === true && noWinByFours);
  return JSON.stringify({ line: null, complete, noWinByFours });
}

/** Prints a line of JSON for each game of the file, as soon as it is solved. `file` is `-` for standard input. */
export async function solveFile(file: string, flags: SolveFlags): Promise<void> {
  const reading = await readRecordFile(file);
  if (!reading.ok) return giveUp(reading.problem, languageFor(flags));
  process.stdout.on('error', () => {});
  for (const tree of treesOf(reading.value.collection)) {
    const game = recordOfTree(tree);
    const readerHasLeft = await new Promise((done) => process.stdout.write(`${answer(game, flags)}\n`, done));
    if (readerHasLeft) return;
  }
}
