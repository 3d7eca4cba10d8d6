import type { Rule } from '../../shared/games/gomoku/board';
import { solve } from '../../shared/games/gomoku/engine/solver/solver';
import type { Position } from '../../shared/games/gomoku/position';
import type { Goal, Puzzle } from '../../shared/games/gomoku/puzzles/puzzle';

/** `foul` is White's win by a four that Black is forbidden to block. */
type Theme = 'fours' | 'threats' | 'foul' | 'defend';

/** Puzzles of one grade and theme. */
export interface Series {
  grade: number;
  theme: Theme;
  /** The most that are wanted. */
  count: number;
  maxStones: number;
  puzzles: Puzzle[];
}

const PLAN: [grade: number, theme: Theme, maxStones: number, counts: { freestyle: number; renju: number }][] = [
  [1, 'fours', 16, { freestyle: 12, renju: 12 }],
  [2, 'fours', 14, { freestyle: 20, renju: 20 }],
  [2, 'foul', 23, { freestyle: 0, renju: 4 }],
  [3, 'defend', 16, { freestyle: 28, renju: 28 }],
  [4, 'fours', 22, { freestyle: 18, renju: 20 }],
  [4, 'threats', 20, { freestyle: 12, renju: 6 }],
  [4, 'foul', 27, { freestyle: 0, renju: 4 }],
  [5, 'fours', 28, { freestyle: 16, renju: 16 }],
  [5, 'threats', 24, { freestyle: 18, renju: 18 }],
  [5, 'foul', 35, { freestyle: 0, renju: 4 }],
  [6, 'fours', 36, { freestyle: 14, renju: 14 }],
  [6, 'threats', 28, { freestyle: 30, renju: 30 }],
  [7, 'fours', 44, { freestyle: 4, renju: 4 }],
  [7, 'threats', 40, { freestyle: 16, renju: 16 }],
];

export const seriesFor = (rule: Rule): Series[] =>
  PLAN.map(([grade, theme, maxStones, counts]) => {
    return { grade, theme, maxStones, count: rule === 'renju' ? counts.renju : counts.freestyle, puzzles: [] };
  }).filter(({ count }) => count > 0);

export function themeOf(position: Position, goal: Goal): Theme {
  if (goal.kind === 'defend') return 'defend';
  if (goal.by === 'threats' || position.rule !== 'renju' || position.toMove === 'black') return goal.by;
  const withoutFouls = solve({ ...position, rule: 'freestyle' }, { by: 'fours', nodes: 2000 }).win;
  return withoutFouls && withoutFouls.moves <= goal.moves ? 'fours' : 'foul';
}

/** A puzzle as `collection.json` holds it. */
export function makePuzzle({ position, goal, answer }: Puzzle): string {
  const aim = goal.kind === 'win' ? `${goal.by}:${goal.moves}` : goal.kind;
  return [position.rule, aim, position.moves.join(''), answer.join('')].join(' ');
}
