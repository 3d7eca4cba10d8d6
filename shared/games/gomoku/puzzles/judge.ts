import { EMPTY, parsePoint } from '../board';
import { isLegal } from '../engine/fouls';
import { type Cell, cellOf, NOWHERE, nameOf } from '../engine/grid';
import { SearchBoard } from '../engine/search-board';
import { Threat } from '../engine/shapes';
import { blockOf, fivePoints, MAX_MOVES } from '../engine/solver/fours';
import type { Means } from '../engine/solver/solver';
import { type Position, positionOf } from '../position';
import { facesFour, holdingMove, quickestWin, solverFor, stubbornestDefence, winAgainstDefence } from './analysis';
import type { Goal, Puzzle, Reason, Verdict } from './puzzle';

/* In this file `played` is what has been played of the puzzle: the player's right moves, each with its reply. */

/** For a win by fours. */
const FOURS_NODES = 20_000;

const reached = ({ position }: Puzzle, played: string[]): Position =>
  positionOf({ ...position, moves: [...position.moves, ...played] });

/** How many more moves the shortest win takes, if the player has kept to it. */
const movesLeft = (goal: Goal, played: string[]): number =>
  goal.kind === 'win' ? goal.moves - played.length / 2 : MAX_MOVES;

const right = (board: SearchBoard, reply: Cell): Verdict => ({ kind: 'right', reply: nameOf(board.size, reply) });

const wrong = (board: SearchBoard, reason: Reason, line: Cell[]): Verdict => ({
  kind: 'wrong',
  reason,
  refutation: line.map((cell) => nameOf(board.size, cell)),
});

/** Judges the player's next move by the solver, whatever the puzzle's own answer is. */
export function judge(puzzle: Puzzle, played: string[], move: string): Verdict {
  const position = reached(puzzle, played);
  const point = parsePoint(position.size, move);
  if (point === null || position.cells[point] !== EMPTY || position.five) return { kind: 'illegal' };
  const board = new SearchBoard(position);
  const cell = cellOf(position.size, point);
  if (!isLegal(board, cell)) return { kind: 'illegal' };
  if (board.threat(board.side, cell) === Threat.Five) return { kind: 'solved' };

  board.play(cell);
  const counterattack = solverFor(board, FOURS_NODES).fours.findShortest(MAX_MOVES);
  if (counterattack) return wrong(board, 'loses', counterattack.line);
  if (facesFour(board) && blockOf(board) === NOWHERE) return judgeUnanswerableFour(board);
  return puzzle.goal.kind === 'win' ? judgeAttack(board, movesLeft(puzzle.goal, played) - 1) : judgeDefence(board);
}

/** Black has no sensible move if the only block is a foul. Otherwise the player is left to make the five. */
function judgeUnanswerableFour(board: SearchBoard): Verdict {
  const fives = fivePoints(board, board.side ^ 1);
  const block = fives.find((cell) => isLegal(board, cell));
  return block ? right(board, block) : { kind: 'solved', forbiddenBlock: nameOf(board.size, fives[0]) };
}

function judgeAttack(board: SearchBoard, expectedMoves: number): Verdict {
  const defence = stubbornestDefence(board, expectedMoves);
  if (!defence) return wrong(board, 'unproved', []);
  return defence.outcome === 'fails' ? right(board, defence.reply) : wrong(board, defence.outcome, [defence.reply]);
}

function judgeDefence(board: SearchBoard): Verdict {
  if (!facesFour(board)) {
    const win = winAgainstDefence(board);
    return win ? wrong(board, 'loses', win.line) : { kind: 'solved' };
  }
  // A four is blocked, and then the threat must still be met.
  const block = blockOf(board);
  board.play(block);
  return defendingMove(board) === null ? wrong(board, 'loses', [block]) : right(board, block);
}

const defendingMove = (board: SearchBoard): Cell | null =>
  solverFor(board, FOURS_NODES).find('fours')?.line[0] ?? holdingMove(board);

/** A move for the player that `judge` accepts, or null if none is found. */
export function hint(puzzle: Puzzle, played: string[]): string | null {
  const { goal, answer } = puzzle;
  const followsAnswer = played.length < answer.length && played.every((move, index) => move === answer[index]);
  if (followsAnswer) return answer[played.length];

  const board = new SearchBoard(reached(puzzle, played));
  const cell = goal.kind === 'win' ? attackingMove(board, goal.by, movesLeft(goal, played)) : defendingMove(board);
  return cell === null ? null : nameOf(board.size, cell);
}

/** Where the goal is a win by fours, the hint keeps to fours if it can. */
function attackingMove(board: SearchBoard, by: Means, expectedMoves: number): Cell | null {
  const byFours = by === 'fours' ? solverFor(board, FOURS_NODES).fours.findShortest(MAX_MOVES) : null;
  return (byFours ?? quickestWin(board, expectedMoves))?.line[0] ?? null;
}
