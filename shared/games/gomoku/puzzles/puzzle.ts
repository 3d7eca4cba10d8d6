import * as v from 'valibot';
import { type Text, text, whole } from '../../../base';
import { type Line, stonesOnly } from '../position';
import { GomokuLine } from '../settings';
import { SHAPES } from '../tree/details';

const Goal = v.variant('kind', [
  // `moves` and `by` describe the shortest win known, the five included. Any other win is accepted too.
  v.object({ kind: v.literal('win'), by: v.picklist(['fours', 'threats']), moves: whole(1) }),
  // The other side threatens to win, and must be left with no forced win.
  v.object({ kind: v.literal('defend') }),
]);
export type Goal = v.InferOutput<typeof Goal>;

export interface Puzzle {
  /** The player takes the side to move at its end. */
  position: Line;
  goal: Goal;
  /** The puzzle's place in `GRADES`, counted from 1. */
  grade: number;
  /** One solution, against the stubbornest defence. The player's moves are the first, the third and so on. */
  answer: string[];
}

export type PuzzleVerdict =
  /** The point is taken or off the board, or is a foul. */
  | { kind: 'illegal' }
  /** `forbiddenBlock` is the point that Black would have to take and may not, if that is how the game is won. */
  | { kind: 'solved'; forbiddenBlock?: string }
  /** The puzzle goes on after `reply`. */
  | { kind: 'right'; reply: string }
  /** `refutation` starts with the other side's reply. */
  | { kind: 'wrong'; reason: Reason; refutation: string[] };

export type Reason =
  /** The other side now wins by force. */
  | 'loses'
  /** After the reply there is no win by threats. */
  | 'escapes'
  /** The work allowed ran out before a win was found after the reply. */
  | 'unproved';

export const GRADES: Text[] = [
  text('Make five', '连成五子'),
  text('Win in two', '两步胜'),
  text('Stop the three', '防守活三'),
  text('Win in three', '三步胜'),
  text('Win in four', '四步胜'),
  text('Win in five or six', '五至六步胜'),
  text('Long wins', '长手数取胜'),
];

export function gradeOf(goal: Goal): number {
  if (goal.kind === 'defend') return 3;
  if (goal.moves <= 2) return goal.moves;
  if (goal.moves <= 4) return goal.moves + 1;
  return goal.moves <= 6 ? 6 : 7;
}

/** The most exercises in one set. */
export const MAX_EXERCISES = 1000;

/** A puzzle as it is set to the player, whether shipped, missed in a game, or written by a teacher. */
export const Exercise = v.object({
  title: v.string(),
  instructions: v.string(),
  /** Stones only, so that the player's moves are numbered from 1. */
  position: GomokuLine,
  labels: v.record(v.string(), v.string()),
  marks: v.record(v.string(), v.picklist(SHAPES)),
  /** null unless the solver made the exercise. */
  goal: v.nullable(Goal),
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

/** The solver's jobs, which run on another thread. `PUZZLE_TASKS` implements them. */
export interface PuzzleTasks {
  puzzleOf: { input: { position: Line; key?: string }; output: Puzzle | null };
  judge: { input: { puzzle: Puzzle; played: string[]; move: string }; output: PuzzleVerdict };
  hint: { input: { puzzle: Puzzle; played: string[] }; output: string | null };
}
