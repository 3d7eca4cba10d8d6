import { type Line, positionOf } from '../position';
import { type WinSearch, winsIn } from './assessment';
import { assess } from './review';
import { TranspositionTable } from './transposition-table';

export function findWin(line: Line): WinSearch {
  const { forced, best } = assess(line, { table: new TranspositionTable(2 ** 24), nodes: 2_000_000 });
  const wins = forced?.winner === positionOf(line).toMove && best.length > 0;
  return { win: wins ? { line: best, moves: winsIn(forced), by: 'threats' } : null, noWinByFours: false };
}
