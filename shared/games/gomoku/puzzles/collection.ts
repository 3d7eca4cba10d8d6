import { type Rule, USUAL_SIZE } from '../board';
import type { Means } from '../engine/solver/solver';
import { emptyLine } from '../position';
import { puzzles } from './collection.json';
import type { Puzzle, PuzzleGoal } from './puzzle';

/* A shipped puzzle is one string: its rule, its goal, the game so far and the answer. `renju fours:3 h8i9… j7k6…` */

const points = (joined: string): string[] => joined.split(/(?=[a-z])/);

/** It validates nothing, so it must be given only what the puzzles' generator wrote. */
function parsePuzzle(written: string): Puzzle {
  const [rule, aim, moves, answer] = written.split(' ');
  const [means, measure] = aim.split(':');
  const goal: PuzzleGoal =
    means === 'defend'
      ? { kind: means, isHard: measure === 'hard' }
      : { kind: 'win', by: means as Means, moves: Number(measure) };
  const position = { ...emptyLine(USUAL_SIZE, rule as Rule), moves: points(moves) };
  return { position, goal, answer: points(answer) };
}

/** The shipped puzzles: by rule, then from easy to hard. Load this file with `import()`, to keep it out of start-up. */
export const COLLECTION: Puzzle[] = puzzles.map(parsePuzzle);
