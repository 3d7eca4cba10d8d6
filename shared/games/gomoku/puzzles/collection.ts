import { puzzles } from './collection.json';
import { parsePuzzle } from './notation';
import type { Puzzle } from './puzzle';

/** The shipped puzzles: by rule, then from easy to hard. Load this file with `import()`, to keep it out of start-up. */
export const COLLECTION: Puzzle[] = puzzles.map(parsePuzzle);
