import * as v from 'valibot';
import { whole, words } from '../../../base/schema';
import { MAX_SIZE, MIN_SIZE, RULES } from '../../../games/gomoku/board';
import type { GameRecord } from '../../../games/gomoku/records/record';
import { type HandlersFor, Nothing, Typed } from '../../call-schemas';
import { Edit } from './edit';
import type { GamesFound, StudySummary } from './view';

export const MAX_TITLE = 80;

export const Turn = v.picklist([0, 1, 2, 3, 4, 5, 6, 7]);

/** Study's calls on the bridge, each with the schema of its argument. What they change is published as a `StudyState`. */
export const STUDY_CALLS = {
  /** Answers once it is open. A refusal leaves the study that was open as it is. */
  openStudy: v.union([
    v.object({ size: whole(MIN_SIZE, MAX_SIZE), rule: v.picklist(RULES) }),
    v.object({ game: Typed }),
    v.object({ saved: Typed }),
    v.object({ text: v.string() }),
    /** With `keep`, it is stored at once, and not only when it is changed. */
    v.object({ name: words(MAX_TITLE), base64: v.string(), keep: v.optional(v.boolean()) }),
  ]),
  cancelOpening: Nothing,
  /** Whether the screen is on show. An empty study is opened for it if none is open. */
  showStudy: v.boolean(),
  stepStudy: v.union([
    v.picklist(['start', 'back', 'forward', 'end', 'above', 'below']),
    /** Another game of the collection, as a search gave it. */
    v.object({ game: whole(0), node: whole(1), orientation: Turn }),
    v.object({ node: whole(1) }),
  ]),
  /** With `at`, the edit is about that node of that view, and the board stays where it is. */
  editStudy: v.object({ edit: Edit, at: v.optional(v.object({ key: Typed, node: whole(1) })) }),
  turnStudy: Turn,
  renameStudy: words(MAX_TITLE),
  /** Reads the file again in this encoding. */
  decodeStudy: v.pipe(v.string(), v.regex(/^[\w-]{1,40}$/)),
  searchStudy: v.object({ player: Typed, event: Typed, byPosition: v.boolean(), offset: whole(0) }),
  shareStudy: Nothing,
  /** The game with all its variations as SGF, a piece for each call from 0 on, and then null. */
  exportStudy: whole(0),
  studies: Nothing,
  deleteStudy: Typed,
};

export type StudyCall = keyof typeof STUDY_CALLS;
export type StudyArgument<Name extends StudyCall> = v.InferOutput<(typeof STUDY_CALLS)[Name]>;

export type StudyHandlers = HandlersFor<typeof STUDY_CALLS, StudyAnswers>;

export interface StudyAnswers {
  /** False if it was cancelled. */
  openStudy: boolean;
  searchStudy: GamesFound;
  /** The line up to the move on show. */
  shareStudy: { record: GameRecord; sgf: string };
  exportStudy: string | null;
  studies: StudySummary[];
}
