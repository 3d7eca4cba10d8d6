import * as v from 'valibot';
import { whole, words } from '../../../base/schema';
import { GomokuLine } from '../../../games/gomoku/settings';
import { type HandlersFor, Nothing } from '../../call-schemas';
import { MAX_TITLE } from '../study/calls';
import type { AttemptView, PuzzlePlace, PuzzleSetView, Worksheet } from './view';

const Short = v.pipe(v.string(), v.maxLength(40));
const Place = v.object({ set: Short, index: whole(0) });

/** The puzzles' calls on the bridge, each with the schema of its argument. */
export const PUZZLE_CALLS = {
  /** Also cancels whatever the solver is doing for a puzzle or a sheet. */
  puzzleSets: Nothing,
  openPuzzle: Place,
  playPuzzle: Short,
  hintPuzzle: Nothing,
  /** `retry` goes back to the last position in which the player was still right. */
  stepPuzzle: v.union([v.picklist(['start', 'back', 'forward', 'end', 'retry']), whole(1)]),
  /** Keeps a missed win as a puzzle of one's own. `key` is the winning move that the review found. */
  keepPuzzle: v.object({ title: words(MAX_TITLE), position: GomokuLine, key: v.optional(Short) }),
  /** Adds a file's problems as a set. */
  importPuzzles: v.object({ name: words(MAX_TITLE), base64: v.string() }),
  /** The same, of the file that is open in Study. */
  puzzlesOfStudy: Nothing,
  deletePuzzles: Short,
  worksheet: Short,
};

export type PuzzleCall = keyof typeof PUZZLE_CALLS;
export type PuzzleArgument<Name extends PuzzleCall> = v.InferOutput<(typeof PUZZLE_CALLS)[Name]>;

export type PuzzleHandlers = HandlersFor<typeof PUZZLE_CALLS, PuzzleAnswers>;

export interface PuzzleAnswers {
  puzzleSets: PuzzleSetView[];
  openPuzzle: AttemptView;
  playPuzzle: AttemptView;
  hintPuzzle: AttemptView;
  stepPuzzle: AttemptView;
  keepPuzzle: PuzzlePlace;
  /** The set's first puzzle. */
  importPuzzles: PuzzlePlace;
  puzzlesOfStudy: PuzzlePlace;
  worksheet: Worksheet;
}
