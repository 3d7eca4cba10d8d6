import type { Position } from '../../position';
import type { Assessment } from '../assessment';
import { Budget, type SearchLimits } from '../budget';
import { type Cell, nameOf } from '../grid';
import { movesByPolicy } from '../policy';
import { SearchBoard } from '../search-board';
import { Threat } from '../shapes';
import { FoursSearch, MAX_MOVES } from './fours';

const NODES = 100_000;

/** The assessment of a position that the side to move wins by continuous fours, or null if no such win is found. */
export function assessByFours(position: Position, time?: SearchLimits['time']): Assessment | null {
  const board = new SearchBoard(position);
  const win = new FoursSearch(board, new Budget({ nodes: NODES, time })).findShortest(MAX_MOVES);
  if (!win) return null;
  return {
    chance: Number(position.toMove === 'black'),
    forced: { winner: position.toMove, plies: 2 * win.moves - 1 },
    best: (win.moves === 1 ? win.line : toFive(board, win.line)).map((cell) => nameOf(board.size, cell)),
  };
}

/** Plays a line that ends in a four with no answer, and adds the defender's last move and the five. */
function toFive(board: SearchBoard, line: Cell[]): Cell[] {
  const attacker = board.side;
  for (const cell of line) board.play(cell);
  const [last] = movesByPolicy(board);
  if (last === undefined) return line;
  board.play(last);
  return [...line, last, board.find(attacker, Threat.Five)];
}
