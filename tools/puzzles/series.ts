import { solve } from '../../shared/games/gomoku/engine/solver/solver';
import { type Line, type Position, positionOf } from '../../shared/games/gomoku/position';
import { type Goal, gradeOf, type Puzzle } from '../../shared/games/gomoku/puzzles/puzzle';

/** `foul` is White's win by a four that Black is forbidden to block. */
type Theme = 'fours' | 'threats' | 'foul' | 'defend';

/** Puzzles of one grade, in any of some themes. */
export interface Series {
  grade: number;
  themes: Theme[];
  /** How many are wanted. */
  count: number;
  maxStones: number;
  puzzles: Puzzle[];
}

const PLAN: [grade: number, themes: Theme[], maxStones: number, count: number][] = [
  [1, ['fours'], 16, 12],
  [2, ['fours', 'foul'], 18, 40],
  [3, ['defend'], 20, 40],
  [4, ['fours', 'foul'], 24, 28],
  [4, ['threats'], 32, 12],
  [5, ['fours', 'foul'], 28, 20],
  [5, ['threats'], 28, 20],
  [6, ['fours', 'foul'], 36, 14],
  [6, ['threats'], 28, 30],
  [7, ['fours', 'foul', 'threats'], 60, 40],
  [8, ['defend'], 50, 40],
];

export const suits = ({ grade, themes }: Series, position: Line, goal: Goal): boolean =>
  grade === gradeOf(goal) && themes.includes(themeOf(positionOf(position), goal));

/** Each series, with those of the `kept` puzzles that suit it. */
export const seriesOf = (kept: Puzzle[]): Series[] =>
  PLAN.map(([grade, themes, maxStones, count]) => {
    const series: Series = { grade, themes, maxStones, count, puzzles: [] };
    return { ...series, puzzles: kept.filter(({ position, goal }) => suits(series, position, goal)) };
  });

function themeOf(position: Position, goal: Goal): Theme {
  if (goal.kind === 'defend') return 'defend';
  if (goal.by === 'threats' || position.rule !== 'renju' || position.toMove === 'black') return goal.by;
  const withoutFouls = solve({ ...position, rule: 'freestyle' }, { by: 'fours', nodes: 2000 }).win;
  return withoutFouls && withoutFouls.moves <= goal.moves ? 'fours' : 'foul';
}

/** A puzzle as `collection.json` holds it. */
export function makePuzzle({ position, goal, answer }: Puzzle): string {
  const aim = goal.kind === 'win' ? `${goal.by}:${goal.moves}` : `defend:${goal.isHard ? 'hard' : 'plain'}`;
  return [position.rule, aim, position.moves.join(''), answer.join('')].join(' ');
}
