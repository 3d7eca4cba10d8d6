import { BLACK, type Cell, STEPS } from './grid';
import { Pattern } from './patterns';
import type { SearchBoard } from './search-board';
import { patternOf, patternsOf, Threat } from './shapes';

/** Whether the side to move may play this empty point. */
export const isLegal = (board: SearchBoard, cell: Cell): boolean => board.side !== BLACK || !isFoul(board, cell);

function isFoul(board: SearchBoard, cell: Cell): boolean {
  if (board.threat(BLACK, cell) !== Threat.PossibleFoul) return false;
  const shape = board.shape(BLACK, cell);
  const [strongest, second] = patternsOf(shape);
  if (strongest === Pattern.Foul || second >= Pattern.Four) return true;

  let threes = 0;
  board.put(BLACK, cell);
  for (let direction = 0; direction < 4; direction++) {
    const pattern = patternOf(shape, direction);
    if (pattern !== Pattern.OpenThree && pattern !== Pattern.WideOpenThree) continue;
    if (growsStraight(board, cell, direction, 1) || growsStraight(board, cell, direction, -1)) threes++;
  }
  board.takeBack(BLACK);
  return threes > 1;
}

/** A three counts only if Black may make a straight four of it, at one end of the row through `cell`. */
function growsStraight(board: SearchBoard, cell: Cell, direction: number, sign: number): boolean {
  let end = cell;
  while (board.holds(BLACK, end)) end += sign * STEPS[direction];
  return (
    patternOf(board.shape(BLACK, end), direction) === Pattern.OpenFour &&
    board.threat(BLACK, end) !== Threat.Five &&
    !isFoul(board, end)
  );
}
