import { SearchBoard } from '../engine/search-board';
import { threatAgainst } from '../engine/solver/defences';
import { MAX_MOVES } from '../engine/solver/fours';
import { type Line, positionOf } from '../position';
import { quickestWin, solverFor } from './analysis';
import { hint, judge } from './judge';
import { type Goal, gradeOf, type Puzzle } from './puzzle';

/** Less than `judge` is allowed, so that it can prove again what was proved here. */
const COMPOSING_NODES = 50_000;

/**
 * Makes a puzzle of any position, such as a missed win or a teacher's problem: a win if the side to move has one, or
 * else a defence if it is threatened and can hold. `key` is the author's first move. It is tried if the solver finds no
 * win by itself, as when the win starts with a quiet move. Null if there is nothing that the solver can judge.
 */
export function puzzleOf({ size, rule, setup, first, moves }: Line, key?: string): Puzzle | null {
  const position = { size, rule, setup, first, moves };
  const start = positionOf(position);
  if (start.five) return null;
  const board = new SearchBoard(start);
  const solver = solverFor(board, COMPOSING_NODES);

  const win = quickestWin(board, MAX_MOVES, COMPOSING_NODES);
  if (win)
    return withAnswer(position, {
      kind: 'win',
      by: solver.find('fours', win.moves) ? 'fours' : 'threats',
      moves: win.moves,
    });
  const byKey =
    key === undefined ? null : withAnswer(position, { kind: 'win', by: 'threats', moves: MAX_MOVES }, [key]);
  if (byKey) return byKey;
  return threatAgainst(board, solver.fours, MAX_MOVES) ? withAnswer(position, { kind: 'defend' }) : null;
}

/** Finds the answer by playing hints against the judge, after the moves of `start`. A win's length is the answer's. */
export function withAnswer(position: Line, expected: Goal, start: string[] = []): Puzzle | null {
  const draft = { position, goal: expected, grade: gradeOf(expected), answer: start };
  const played: string[] = [];
  for (let move = hint(draft, played); move !== null; move = hint(draft, played)) {
    const verdict = judge(draft, played, move);
    played.push(move);
    if (verdict.kind === 'right') {
      played.push(verdict.reply);
    } else if (verdict.kind === 'solved') {
      const moves = (played.length + 1) / 2 + (verdict.forbiddenBlock ? 1 : 0);
      const goal = expected.kind === 'win' ? { ...expected, moves } : expected;
      return { position, goal, grade: gradeOf(goal), answer: played };
    } else {
      break;
    }
  }
  return null;
}
