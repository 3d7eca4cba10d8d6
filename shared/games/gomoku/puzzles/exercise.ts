import * as v from 'valibot';
import { whole } from '../../../base/schema';
import { stonesOnly } from '../position';
import { GomokuLine } from '../settings';
import { SHAPES } from '../tree/details';
import type { Puzzle } from './puzzle';

/** The most exercises in one set. */
export const MAX_EXERCISES = 1000;

const StoredGoal = v.variant('kind', [
  v.object({ kind: v.literal('win'), by: v.picklist(['fours', 'threats']), moves: whole(1) }),
  v.object({ kind: v.literal('defend') }),
]);

/** A puzzle as it is set to the player, whether shipped, missed in a game, or written by a teacher. */
export const Exercise = v.object({
  title: v.string(),
  instructions: v.string(),
  /** Stones only, so that the player's moves are numbered from 1. */
  position: GomokuLine,
  labels: v.record(v.string(), v.string()),
  marks: v.record(v.string(), v.picklist(SHAPES)),
  /** null unless the solver made the exercise. */
  goal: v.nullable(StoredGoal),
  /** It ends with a move of the player's, and is empty if the author gave none. */
  answer: v.array(v.string()),
});
export type Exercise = v.InferOutput<typeof Exercise>;

export const exerciseOf = ({ position, goal, answer }: Puzzle, title = ''): Exercise => ({
  title,
  instructions: '',
  position: stonesOnly(position),
  labels: {},
  marks: {},
  goal,
  answer,
});
