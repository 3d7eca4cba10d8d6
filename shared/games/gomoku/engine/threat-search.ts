import type { Budget } from './budget';
import { isLegal } from './moves';
import { Threat } from './patterns';
import { type Score, WIN } from './score';
import type { Cell, ColorIndex, SearchBoard } from './search-board';
import { cellAt, columnOf, lowestBit, MARGIN, NOWHERE, rowOf } from './search-board';

/** Neither a win nor a loss was found. */
export const UNDECIDED = 0;

const MAX_FOURS = 12;

const canMakeFour = (board: SearchBoard, side: ColorIndex): boolean =>
  board.count(side, Threat.Four) +
    board.count(side, Threat.FourWithLead) +
    board.count(side, Threat.FourThree) +
    board.count(side, Threat.OpenFour) +
    board.count(side, Threat.PossibleFoul) >
  0;

/** A win or a loss that can be read from the counts of threats, without trying a move. */
export function staticResult(board: SearchBoard, ply: number): Score {
  const { side } = board;
  if (board.count(side, Threat.Five)) return WIN - ply - 1;
  const fives = board.count(side ^ 1, Threat.Five);
  if (fives) {
    const stoppable = fives === 1 && (!board.restricts(side) || isLegal(board, board.find(side ^ 1, Threat.Five)));
    return stoppable ? UNDECIDED : ply + 2 - WIN;
  }
  if (board.count(side, Threat.OpenFour)) return WIN - ply - 3;
  // A fork wins unless a four interrupts it, or the open four that should follow is a foul.
  const forks = board.count(side, Threat.FourThree) + board.count(side, Threat.TwoThrees);
  return forks && !board.restricts(side) && !canMakeFour(board, side ^ 1) ? WIN - ply - 5 : UNDECIDED;
}

function inLine(a: Cell, b: Cell): boolean {
  const across = Math.abs(columnOf(a) - columnOf(b));
  const down = Math.abs(rowOf(a) - rowOf(b));
  return across <= 4 && down <= 4 && (across === 0 || down === 0 || across === down);
}

/**
 * Looks for a win by continuous fours, in a position with no static result and no four to answer. To stay small it tries
 * only fours that build something else as well, and each in line with the one before.
 */
export function winByFours(board: SearchBoard, budget: Budget, ply: number, previous = NOWHERE, made = 0): Score {
  const { side } = board;
  // Any four may win against a Black who is barred from the point that stops it.
  const bareFours = board.restricts(side ^ 1) && board.count(side ^ 1, Threat.PossibleFoul) > 0;
  const building = board.count(side, Threat.FourWithLead) + board.count(side, Threat.FourThree);
  if ((!building && !bareFours) || made >= MAX_FOURS) return UNDECIDED;

  for (let row = MARGIN; row < MARGIN + board.size; row++) {
    for (let bits = board.foursIn(side, row); bits && !budget.spent; bits &= bits - 1) {
      const cell = cellAt(lowestBit(bits), row);
      const threat = board.threat(side, cell);
      if (threat === Threat.Four && !bareFours) continue;
      if (previous !== NOWHERE && threat !== Threat.FourThree && !inLine(cell, previous)) continue;
      const score = tryFour(board, budget, ply, cell, made);
      if (score > 0) return score;
    }
  }
  return UNDECIDED;
}

/** Plays a four and its only answer, and goes on from there. Anything but a win is `UNDECIDED` or less. */
function tryFour(board: SearchBoard, budget: Budget, ply: number, four: Cell, made: number): Score {
  const { side } = board;
  budget.visit();
  board.play(four);
  let score = 0 - staticResult(board, ply + 1);
  if (score === UNDECIDED) {
    budget.visit();
    board.play(board.find(side, Threat.Five));
    score = staticResult(board, ply + 2);
    if (score === UNDECIDED && board.facesFour) {
      // The answer is a four too: the attack goes on only if stopping it makes yet another.
      const block = board.find(side ^ 1, Threat.Five);
      if (board.threat(side, block) >= Threat.Four) score = tryFour(board, budget, ply + 2, block, made + 1);
    } else if (score === UNDECIDED) {
      score = winByFours(board, budget, ply + 2, four, made + 1);
    }
    board.undo();
  }
  board.undo();
  return score;
}
