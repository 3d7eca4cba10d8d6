import { SearchBoard } from '../engine/search-board';
import { MAX_WIN_MOVES } from '../engine/solver/fours';
import { threatAgainst } from '../engine/solver/solver';
import { type Line, lineAfter, positionOf } from '../position';
import { hint, judge, quickestWin, reached, solverFor } from './judge';
import type { Puzzle, PuzzleGoal } from './puzzle';

/* Makes puzzles of positions, by playing the judge's hints against it. */

/** Below `PROVING_NODES`, so that `judge` can prove again any win that `puzzleOf` has found. */
const COMPOSING_NODES = 50_000;

/**
 * Makes a puzzle of any position, such as a missed win or a teacher's problem: a win if the side to move has one, or
 * else a defence if it is threatened and can hold. `key` is the author's first move. It is tried if the solver finds no
 * win by itself, as when the win starts with a quiet move. Null if there is nothing that the solver can judge.
 */
export function puzzleOf(line: Line, key?: string): Puzzle | null {
  const position = lineAfter(line);
  const start = positionOf(position);
  if (start.five) return null;
  const board = new SearchBoard(start);
  const solver = solverFor(board, COMPOSING_NODES);

  const win = quickestWin(board, MAX_WIN_MOVES, COMPOSING_NODES);
  if (win) {
    const by = solver.find('fours', win.moves) ? 'fours' : 'threats';
    return withAnswer(position, { kind: 'win', by, moves: win.moves });
  }
  const byKey =
    key === undefined ? null : withAnswer(position, { kind: 'win', by: 'threats', moves: MAX_WIN_MOVES }, [key]);
  if (byKey) return byKey;
  return threatAgainst(board, solver.fours, MAX_WIN_MOVES) ? withAnswer(position, { kind: 'defend' }) : null;
}

/**
 * The puzzle by which other moves than an author's answer are judged. If the solver sees only a defence, and an answer
 * of several moves is not one, that answer is an attack which the solver has missed, and so it must judge nothing.
 */
export function puzzleForAnswer(line: Line, answer: string[]): Puzzle | null {
  const puzzle = puzzleOf(line, answer.at(0));
  if (puzzle?.goal.kind !== 'defend' || answer.length <= 1) return puzzle;
  const endsInFive = reached(puzzle, answer).five !== null;
  const defends = !endsInFive && judge(puzzle, answer.slice(0, -1), answer[answer.length - 1]).kind === 'solved';
  return defends ? puzzle : null;
}

/** Finds the answer by playing hints against the judge, after the moves of `start`. A win's length is the answer's. */
export function withAnswer(position: Line, expected: PuzzleGoal, start: string[] = []): Puzzle | null {
  const draft = { position, goal: expected, answer: start };
  const played: string[] = [];
  for (let move = hint(draft, played); move !== null; move = hint(draft, played)) {
    const verdict = judge(draft, played, move);
    played.push(move);
    if (verdict.kind === 'solved') {
      const moves = (played.length + 1) / 2 + (verdict.forbiddenBlock ? 1 : 0);
      const goal = expected.kind === 'win' ? { ...expected, moves } : expected;
      return { position, goal, answer: played };
    }
    if (verdict.kind !== 'right') break;
    played.push(verdict.reply);
  }
  return null;
}

/** What would follow a first move: the win that it begins or allows, or the reply that stops it. */
export function followUp(puzzle: Puzzle, move: string): string[] {
  const verdict = judge(puzzle, [], move);
  if (verdict.kind === 'wrong') return verdict.refutation;
  if (verdict.kind !== 'right') return [];
  return withAnswer(puzzle.position, puzzle.goal, [move])?.answer.slice(1) ?? [verdict.reply];
}
