import { type Board, colorAt, EMPTY, type Point, type Rule, winningRow } from '../board';
import { foulAt } from '../renju';
import type { GameInfo } from '../tree/collection';

type Winner = GameInfo['winner'];

/** Five in a row overrules the result that a file states. A result that depends on the rule counts only if none is stated. */
export function winnerOnBoard(board: Board, rule: Rule, last: Point, stated: Winner): Winner {
  const color = last < board.cells.length ? colorAt(board, last) : null;
  if (color === null) return stated;
  if (winningRow(board, 'standard', last, color)) return color;
  if (stated) return stated;
  if (winningRow(board, rule, last, color)) return color;
  if (rule === 'renju' && color === 'black' && foulAt(board, last)) return 'white';
  return board.cells.includes(EMPTY) ? null : 'draw';
}
