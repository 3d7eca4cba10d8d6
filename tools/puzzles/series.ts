import type { Means } from '../../shared/games/gomoku/engine/solver/solver';
import { gradeOf, type Puzzle, type PuzzleGoal } from '../../shared/games/gomoku/puzzles/puzzle';

interface SeriesPlan {
  grade: number;
  /** Only the wins by these means. */
  by?: Means;
  maxStones: number;
  /** How many are wanted. */
  count: number;
}

/** Puzzles of one grade. */
export interface Series extends SeriesPlan {
  puzzles: Puzzle[];
}

const PLANS: SeriesPlan[] = [
  { grade: 1, maxStones: 16, count: 12 },
  { grade: 2, maxStones: 18, count: 40 },
  { grade: 3, maxStones: 20, count: 40 },
  { grade: 4, by: 'fours', maxStones: 24, count: 28 },
  { grade: 4, by: 'threats', maxStones: 32, count: 12 },
  { grade: 5, by: 'fours', maxStones: 28, count: 20 },
  { grade: 5, by: 'threats', maxStones: 28, count: 20 },
  { grade: 6, by: 'fours', maxStones: 36, count: 14 },
  { grade: 6, by: 'threats', maxStones: 28, count: 30 },
  { grade: 7, maxStones: 60, count: 40 },
  { grade: 8, maxStones: 50, count: 40 },
];

export const suits = ({ grade, by }: SeriesPlan, goal: PuzzleGoal): boolean =>
  grade === gradeOf(goal) && (!by || (goal.kind === 'win' && goal.by === by));

/** Each series, with those of the `kept` puzzles that suit it. */
export const seriesOf = (kept: Puzzle[]): Series[] =>
  PLANS.map((plan) => ({ ...plan, puzzles: kept.filter(({ goal }) => suits(plan, goal)) }));

/** A puzzle as `collection.json` holds it. */
export function makePuzzle({ position, goal, answer }: Puzzle): string {
  const aim = goal.kind === 'win' ? `${goal.by}:${goal.moves}` : `defend:${goal.isHard ? 'hard' : 'plain'}`;
  return [position.rule, aim, position.moves.join(''), answer.join('')].join(' ');
}
