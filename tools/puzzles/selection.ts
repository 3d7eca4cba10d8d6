import { evaluate } from '../../shared/games/gomoku/engine/network/network';
import { Threat } from '../../shared/games/gomoku/engine/patterns';
import { isWin, WIN } from '../../shared/games/gomoku/engine/score';
import { findBestMove, type SearchResult } from '../../shared/games/gomoku/engine/search';
import { NOWHERE, SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { TranspositionTable } from '../../shared/games/gomoku/engine/transposition-table';
import type { Position } from '../../shared/games/gomoku/position';
import { facesFour, REFUTING_MOVES, replies, solverFor, withAnswer } from '../../shared/games/gomoku/puzzles/judge';
import type { Goal, Puzzle } from '../../shared/games/gomoku/puzzles/puzzle';

/** For the first look at every position of a game. */
const GLANCE_NODES = 1500;
/** Below this evaluation a win by threats is too rare to look for. */
const PROMISING_SCORE = 150;
/** A puzzle that takes more than this to prove is left out, which keeps clicks and the test quick. */
export const PROOF_NODES = 20_000;

const search = (board: SearchBoard, nodes: number): SearchResult =>
  findBestMove(board, new TranspositionTable(2 ** 19), { nodes });

/** A win that is proved to be the shortest by threats, or an open three to stop. */
export function goalOf(position: Position): Goal | null {
  const board = new SearchBoard(position);
  if (facesFour(board) && !board.count(board.side, Threat.Five)) return null;
  const win = solverFor(board, GLANCE_NODES).find(evaluate(board) >= PROMISING_SCORE ? 'threats' : 'fours');
  if (!win) return board.count(board.side ^ 1, Threat.OpenFour) ? { kind: 'defend' } : null;

  const solver = solverFor(board, PROOF_NODES);
  const { moves } = solver.shorten('threats', win);
  const by = solver.find('fours', moves) ? 'fours' : 'threats';
  return solver.budget.spent ? null : { kind: 'win', by, moves };
}

/** The puzzle, unless something would spoil it. */
export function pleasantPuzzle(position: Position, goal: Goal): Puzzle | null {
  const board = new SearchBoard(position);
  const isClear = goal.kind === 'win' ? isUrgent(board) && !hasQuickerWin(board, goal.moves) : isClearDefence(board);
  const puzzle = isClear ? withAnswer(position, goal) : null;
  const isAsStated = JSON.stringify(puzzle?.goal) === JSON.stringify(goal);
  return isAsStated ? puzzle : null;
}

/** The win is gone if the player wastes a move. Otherwise almost any move would be accepted. */
function isUrgent(board: SearchBoard): boolean {
  board.pass();
  const { move } = search(board, GLANCE_NODES);
  const solver = solverFor(board, PROOF_NODES);
  const losesAtOnce = board.count(board.side, Threat.Five) > 0;
  const isGone =
    losesAtOnce || (move !== NOWHERE && board.after(move, () => !solver.find('threats') && !solver.budget.spent));
  board.pass();
  return isGone;
}

/** The engine's main search tries quiet moves too, which the solver does not. */
function hasQuickerWin(board: SearchBoard, moves: number): boolean {
  const { score } = search(board, PROOF_NODES);
  return isWin(score) && WIN - score < 2 * moves - 1;
}

/** The player has no win, and every defence is settled: it loses quickly, or leaves no win by threats. */
function isClearDefence(board: SearchBoard): boolean {
  const solver = solverFor(board, PROOF_NODES);
  if (solver.find('threats')) return false;
  const isSettled = (reply: number) =>
    board.after(
      reply,
      () => facesFour(board) || solver.find('threats', REFUTING_MOVES) !== null || solver.find('threats') === null,
    );
  return replies(solver).every(isSettled) && !solver.budget.spent;
}
