import { type Rule, USUAL_SIZE } from '../board';
import type { Means } from '../engine/solver/solver';
import { emptyLine } from '../position';
import { puzzles } from './collection.json';
import { type Goal, gradeOf, type Puzzle } from './puzzle';

/* A shipped puzzle is one string: its rule, its goal, the game so far and the answer. `renju fours:3 h8i9… j7k6…` */

const points = (joined: string): string[] => joined.split(/(?=[a-z])/);

/** It validates nothing, so it must be given only what the puzzles' generator wrote. */
function parsePuzzle(written: string): Puzzle {
  const [rule, aim, moves, answer] = written.split(' ');
  const [by, length] = aim.split(':');
  const goal: Goal = aim === 'defend' ? { kind: aim } : { kind: 'win', by: by as Means, moves: Number(length) };
  const position = { ...emptyLine(USUAL_SIZE, rule as Rule), moves: points(moves) };
  return { position, goal, grade: gradeOf(goal), answer: points(answer) };
}

/** The shipped puzzles: by rule, then from easy to hard. Load this file with `import()`, to keep it out of start-up. */
export const COLLECTION: Puzzle[] = puzzles.map(parsePuzzle);
