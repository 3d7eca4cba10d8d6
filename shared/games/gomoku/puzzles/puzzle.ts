import * as v from 'valibot';
import { type Text, text, whole } from '../../../base';
import { COLORS } from '../board';
import { type Line, stonesOnly } from '../position';
import { GomokuLine } from '../settings';
import { MARK_SHAPES } from '../tree/details';

const PuzzleGoal = v.variant('kind', [
  // `moves` and `by` describe the shortest win known, the five included. Any other win is accepted too.
  v.object({ kind: v.literal('win'), by: v.picklist(['fours', 'threats']), moves: whole(1) }),
  // The other side threatens to win, and must be left with no forced win. If it `isHard`, no plain block does that.
  // With `leastChance`, the player must also keep that chance of winning, by the engine's search.
  v.object({ kind: v.literal('defend'), isHard: v.optional(v.boolean()), leastChance: v.optional(v.number()) }),
]);
export type PuzzleGoal = v.InferOutput<typeof PuzzleGoal>;

export const Puzzle = v.object({
  /** The player takes the side to move at its end. */
  position: GomokuLine,
  goal: PuzzleGoal,
  /** One solution, against the stubbornest defence. The player's moves are the first, the third and so on. */
  answer: v.array(v.string()),
});
export type Puzzle = v.InferOutput<typeof Puzzle>;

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
  /** After the reply the player has less than the goal's `leastChance`. */
  | 'worse'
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
  text('More than a block', '巧妙防守'),
];

/** A puzzle's place in `GRADES`, counted from 1. */
export function gradeOf(goal: PuzzleGoal): number {
  if (goal.kind === 'defend') return goal.isHard ? 8 : 3;
  if (goal.moves <= 2) return goal.moves;
  if (goal.moves <= 4) return goal.moves + 1;
  return goal.moves <= 6 ? 6 : 7;
}

/** The id of the set of moments from the player's own games. */
export const FROM_GAMES = 'missed';

export const MAX_INSTRUCTIONS = 2000;
export const MAX_SET_TITLE = 80;
/** The most exercises in one set. */
export const MAX_EXERCISES = 1000;

/** A puzzle as it is set to the player, whether shipped, missed in a game, or written by a teacher. */
export const Exercise = v.object({
  title: v.string(),
  instructions: v.string(),
  /** Stones only, so that the player's moves are numbered from 1. */
  position: GomokuLine,
  labels: v.record(v.string(), v.string()),
  marks: v.record(v.string(), v.picklist(MARK_SHAPES)),
  /** null unless the solver made the exercise. */
  goal: v.nullable(PuzzleGoal),
  /** It ends with a move of the player's, and is empty if the author gave none. */
  answer: v.array(v.string()),
  /** For a moment from one of the player's own games. */
  origin: v.optional(v.object({ game: v.string(), opponent: v.string(), ply: whole(1) })),
});
export type Exercise = v.InferOutput<typeof Exercise>;

/** The moves of a line that make up an answer, which ends with one of the player's. */
export const answerIn = (moves: string[]): string[] => (moves.length % 2 === 0 ? moves.slice(0, -1) : moves);

export const exerciseOf = ({ position, goal, answer }: Puzzle, title = ''): Exercise => ({
  title,
  instructions: '',
  position: stonesOnly(position),
  labels: {},
  marks: {},
  goal,
  answer,
});

/** A finished game, and whose moves in it to look at. */
export const PlayedGame = v.object({
  line: GomokuLine,
  color: v.picklist(COLORS),
  /** How many moves came before the players' own: those of an opening rule, or of a position to play on from. */
  given: whole(0),
  isLost: v.boolean(),
});
export type PlayedGame = v.InferOutput<typeof PlayedGame>;

/** A move that let a win go, or allowed a loss that could have been avoided. */
export interface Moment {
  /** The move's number, from 1. */
  ply: number;
  /** The position before it. */
  puzzle: Puzzle;
}

/** The move that lost a game. */
export interface TurningPoint extends Moment {
  /** Some moves that would have avoided the loss, the puzzle's own first. */
  answers: string[];
  /** The other side's best reply to the move. */
  reply: string;
  /** That reply is proved to win. Otherwise it only takes most of the player's chance. */
  isProved: boolean;
}

export interface Moments {
  /** null if the game was not lost, or no single move lost it. */
  turningPoint: TurningPoint | null;
  missedWins: Moment[];
}

/** What the solver makes of an author's answer. */
export type AnswerCheck =
  /** `others` are more first moves that do as well. An answer that is not `isComplete` stops before the five. */
  | { kind: 'sound'; goal: PuzzleGoal['kind']; others: string[]; isComplete: boolean }
  /** `move` is the first of the player's moves that fails. */
  | { kind: 'unsound'; move: string; reason: Reason | 'illegal'; refutation: string[] };

/** The solver's jobs, which run on another thread. `PUZZLE_TASKS` implements them. */
export interface PuzzleTasks {
  puzzleForAnswer: { input: { position: Line; answer: string[] }; output: Puzzle | null };
  judge: { input: { puzzle: Puzzle; played: string[]; move: string }; output: PuzzleVerdict };
  hint: { input: { puzzle: Puzzle; played: string[] }; output: string | null };
  followUp: { input: { puzzle: Puzzle; move: string }; output: string[] };
  momentsOf: { input: PlayedGame; output: Moments };
  checkAnswer: { input: { position: Line; answer: string[] }; output: AnswerCheck };
}
