import { candidates, isLegal } from '../../shared/games/gomoku/engine/moves';
import { evaluate } from '../../shared/games/gomoku/engine/network/network';
import { Threat } from '../../shared/games/gomoku/engine/patterns';
import { isWin, WIN } from '../../shared/games/gomoku/engine/score';
import { type Cell, NOWHERE, nameOf, SearchBoard } from '../../shared/games/gomoku/engine/search-board';
import { fourPoints } from '../../shared/games/gomoku/engine/solver/fours';
import { threatAgainst } from '../../shared/games/gomoku/engine/solver/solver';
import { type Position, place } from '../../shared/games/gomoku/position';
import { withAnswer } from '../../shared/games/gomoku/puzzles/compose';
import { REFUTING_MOVES, replies, searchFor, solverFor } from '../../shared/games/gomoku/puzzles/judge';
import type { Puzzle, PuzzleGoal } from '../../shared/games/gomoku/puzzles/puzzle';

/** For the first look at every position of a game. */
const GLANCE_NODES = 1500;
/** Below this evaluation a win by threats is too rare to look for. */
const PROMISING_SCORE = 150;
/** A puzzle that takes more than this to prove is left out, which keeps clicks and the test quick. */
export const PROOF_NODES = 20_000;

/** The moves that a beginner would try: the blocks of an open three, or the point where a win by fours begins. */
export function plainBlocks(board: SearchBoard): Cell[] {
  const start = threatAgainst(board, solverFor(board, GLANCE_NODES).fours, REFUTING_MOVES)?.line.slice(0, 1) ?? [];
  const blocks = board.facesOpenThree ? candidates(board) : start.filter((cell) => isLegal(board, cell));
  return blocks.filter((cell) => !board.after(cell, () => board.facesFour));
}

function defenceOf(board: SearchBoard): PuzzleGoal | null {
  const blocks = plainBlocks(board);
  if (blocks.length === 0) return null;
  const solver = solverFor(board, PROOF_NODES);
  const isHard = blocks.every((block) => board.after(block, () => solver.find('threats', REFUTING_MOVES)));
  return isHard || board.facesOpenThree ? { kind: 'defend', isHard } : null;
}

/** A win that is proved to be the shortest by threats, or a threat to stop. */
export function goalOf(position: Position): PuzzleGoal | null {
  const board = new SearchBoard(position);
  if (board.facesFour && !board.count(board.side, Threat.Five)) return null;
  const win = solverFor(board, GLANCE_NODES).find(evaluate(board) >= PROMISING_SCORE ? 'threats' : 'fours');
  if (!win) return defenceOf(board);

  const solver = solverFor(board, PROOF_NODES);
  const { moves } = solver.shorten('threats', win);
  const by = solver.find('fours', moves) ? 'fours' : 'threats';
  return solver.budget.spent ? null : { kind: 'win', by, moves };
}

/** The puzzle, unless something would spoil it. */
export function clearPuzzle(position: Position, goal: PuzzleGoal): Puzzle | null {
  const board = new SearchBoard(position);
  const isClear = goal.kind === 'win' ? isUrgent(board) && !hasQuickerWin(board, goal.moves) : isClearDefence(board);
  if (!isClear) return null;
  const puzzle = goal.kind === 'win' ? withAnswer(position, goal) : withDefence(position, goal);
  const isAsStated = JSON.stringify(puzzle?.goal) === JSON.stringify(goal);
  return isAsStated ? puzzle : null;
}

/** The judge never begins a defence with a four by itself, so each is tried. The answer must be proved to hold. */
function withDefence(position: Position, goal: PuzzleGoal): Puzzle | null {
  const board = new SearchBoard(position);
  const fours = fourPoints(board, board.side).map((cell) => [nameOf(board.size, cell)]);
  for (const start of [[], ...fours]) {
    const puzzle = withAnswer(position, goal, start);
    if (puzzle && leavesNoWin(puzzle.answer.reduce(place, position))) return puzzle;
  }
  return null;
}

export function leavesNoWin(position: Position): boolean {
  const solver = solverFor(new SearchBoard(position), PROOF_NODES);
  return !position.five && solver.find('threats') === null && !solver.budget.spent;
}

/** The win is gone if the player wastes a move. Otherwise almost any move would be accepted. */
function isUrgent(board: SearchBoard): boolean {
  board.pass();
  const { move } = searchFor(board, GLANCE_NODES);
  const solver = solverFor(board, PROOF_NODES);
  const losesAtOnce = board.count(board.side, Threat.Five) > 0;
  const isGone =
    losesAtOnce || (move !== NOWHERE && board.after(move, () => !solver.find('threats') && !solver.budget.spent));
  board.pass();
  return isGone;
}

/** The engine's main search tries quiet moves too, which the solver does not. */
function hasQuickerWin(board: SearchBoard, moves: number): boolean {
  const { score } = searchFor(board, PROOF_NODES);
  return isWin(score) && WIN - score < 2 * moves - 1;
}

/** The player has no win, and every defence is settled: it loses, or is proved to leave no win by threats. */
function isClearDefence(board: SearchBoard): boolean {
  if (solverFor(board, PROOF_NODES).find('threats')) return false;
  function isSettled(): boolean {
    const solver = solverFor(board, PROOF_NODES);
    return Boolean(solver.find('threats', REFUTING_MOVES) ?? solver.find('threats')) || !solver.budget.spent;
  }
  return replies(solverFor(board, PROOF_NODES)).every((reply) =>
    board.after(reply, () => board.facesFour || isSettled()),
  );
}
