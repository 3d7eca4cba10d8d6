import * as v from 'valibot';
import { upTo, whole, words } from '../../base';
import { MAX_INSTRUCTIONS, MAX_SET_TITLE } from '../../games/gomoku/puzzles/puzzle';

export const SetId = upTo(40);

export const PuzzlePlace = v.object({ set: SetId, index: whole(0) });
export type PuzzlePlace = v.InferOutput<typeof PuzzlePlace>;

/** A change to one of the player's own sets. */
export const SetEdit = v.variant('kind', [
  v.object({ kind: v.literal('rename'), title: words(MAX_SET_TITLE) }),
  v.object({ kind: v.literal('move'), index: whole(0), to: whole(0) }),
  v.object({ kind: v.literal('task'), index: whole(0), instructions: upTo(MAX_INSTRUCTIONS) }),
  v.object({ kind: v.literal('remove'), index: whole(0) }),
]);
export type SetEdit = v.InferOutput<typeof SetEdit>;
