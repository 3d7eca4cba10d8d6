import { legalMoves } from '../engine/moves';
import { Threat } from '../engine/patterns';
import { byPolicy } from '../engine/policy';
import { type Cell, nameOf, SearchBoard } from '../engine/search-board';
import { MAX_WIN_MOVES } from '../engine/solver/fours';
import { threatAgainst } from '../engine/solver/solver';
import { type Line, positionOf } from '../position';
import { puzzleForAnswer } from './compose';
import { judge, replies, solverFor } from './judge';
import type { AnswerCheck, Puzzle } from './puzzle';

/** The search for other answers stops once it has found this many, or judged this many. */
const MAX_OTHERS = 4;
const MAX_JUDGED = 30;
const LISTING_NODES = 20_000;

/** The first moves worth judging, the strongest first: those that might stop the threat, or that leave one of their own. */
function firstMoves({ position, goal }: Puzzle): string[] {
  const board = new SearchBoard(positionOf(position));
  const solver = solverFor(board, LISTING_NODES);
  const threatens = (cell: Cell): boolean =>
    board.threat(board.side, cell) === Threat.Five ||
    board.after(cell, () => threatAgainst(board, solver.fours, MAX_WIN_MOVES) !== null);
  const cells = goal.kind === 'defend' ? replies(solver) : byPolicy(board, legalMoves(board)).filter(threatens);
  const strength = (cell: Cell): number => board.threat(board.side, cell);
  return cells.sort((a, b) => strength(b) - strength(a)).map((cell) => nameOf(board.size, cell));
}

function otherAnswers(puzzle: Puzzle, key: string): string[] {
  const others: string[] = [];
  for (const move of firstMoves(puzzle).slice(0, MAX_JUDGED)) {
    if (others.length === MAX_OTHERS) break;
    if (move !== key && ['right', 'solved'].includes(judge(puzzle, [], move).kind)) others.push(move);
  }
  return others;
}

/**
 * Judges each of the player's moves in an author's answer, and looks for other first moves that would do. Where the
 * solver finds nothing to win or to stop, the answer is judged as an attack.
 */
export function checkAnswer(position: Line, answer: string[]): AnswerCheck {
  const attack = { kind: 'win', by: 'threats', moves: MAX_WIN_MOVES } as const;
  const puzzle = puzzleForAnswer(position, answer) ?? { position, goal: attack, answer: [] };
  let isComplete = false;
  for (let index = 0; index < answer.length; index += 2) {
    const move = answer[index];
    const verdict = judge(puzzle, answer.slice(0, index), move);
    if (verdict.kind === 'wrong') return { ...verdict, kind: 'unsound', move };
    if (verdict.kind === 'illegal') return { kind: 'unsound', move, reason: 'illegal', refutation: [] };
    isComplete = verdict.kind === 'solved';
  }
  return { kind: 'sound', goal: puzzle.goal.kind, others: otherAnswers(puzzle, answer[0]), isComplete };
}
