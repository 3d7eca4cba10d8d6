import type { Language } from '../../../shared/base';
import { searchedWin } from '../../../shared/games/gomoku/engine/analysis';
import { finalAssessment, winsIn } from '../../../shared/games/gomoku/engine/assessment';
import { type SolveOptions, solve } from '../../../shared/games/gomoku/engine/solver/solver';
import { persistentTable } from '../../../shared/games/gomoku/engine/transposition-table';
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

/** The shares of a position's time by which the solver and then the main search stop. The rest is for finding a win's moves. */
const SOLVER_SHARE = 0.5;
const SEARCH_SHARE = 0.9;

const now = (): number => performance.now();

function answer(game: Line, { fours, ms }: SolveFlags): string {
  const position = positionOf(game);
  const began = now();
  const upTo = (share: number) => ({ until: began + share * ms, now });
  const options: SolveOptions = fours ? { by: 'fours', time: upTo(1) } : { by: 'threats', time: upTo(SOLVER_SHARE) };
  const { win, noWinByFours } = solve(position, options);
  if (win) return JSON.stringify(win);
  if (!fours && !finalAssessment(position)) {
    const found = searchedWin(position, { time: upTo(SEARCH_SHARE) }, { table: persistentTable(), time: upTo(1) });
    if (found?.forced) return JSON.stringify({ line: found.best, moves: winsIn(found.forced) });
  }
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
