import * as v from 'valibot';
import { whole, words } from '../base';
import { colorAt, makePoint, ORIENTATIONS, parsePoint } from '../games/gomoku/board';
import { positionOf } from '../games/gomoku/position';
import { GomokuLine } from '../games/gomoku/settings';
import { MARK_SHAPES } from '../games/gomoku/tree/details';

/* A board on show: a lesson in a hall, or a game that its two players go over. */

export const MAX_SHOWN_COMMENT = 2000;
/** Of labels, and of marks. */
export const MAX_SHOWN_MARKS = 200;
export const MAX_QUESTION = 160;

/** One position on show. It holds nothing of the moves that follow. */
const BoardFrame = v.object({
  line: GomokuLine,
  orientation: v.picklist(ORIENTATIONS),
  labels: v.record(v.string(), words(8)),
  marks: v.record(v.string(), v.picklist(MARK_SHAPES)),
  comment: v.string(),
  /** Of two players who go over a game, one has closed the board. */
  isAlone: v.optional(v.boolean()),
  /** Set if the viewers may move and step too: how many of the line's moves are the game's own, and how many it has. */
  shared: v.optional(v.object({ ofGame: whole(0), length: whole(0) })),
});
export type BoardFrame = v.InferOutput<typeof BoardFrame>;

/** How many chose each point, the most first. */
const Counts = v.array(v.tuple([v.string(), whole(1)]));
export type Counts = v.InferOutput<typeof Counts>;

const Question = v.object({
  text: words(MAX_QUESTION),
  answered: whole(0),
  asked: whole(0),
  /** null until the answers are shown. */
  counts: v.nullable(Counts),
  /** The viewer's own answer. */
  mine: v.nullable(v.string()),
});
export type Question = v.InferOutput<typeof Question>;

/** `Show`. */
export const Shown = v.object({
  /** It changes whenever the viewers are called to the board, so that one who has closed it is shown it again. */
  call: v.string(),
  /** It changes with the frame and the question. A viewer's point names the one that it was meant for. */
  revision: whole(0),
  frame: BoardFrame,
  question: v.nullable(Question),
});
export type Shown = v.InferOutput<typeof Shown>;

/** What a player may send in place of a point. `open` calls both to the board, and `game` leaves a line that was tried. */
export const SHARED_STEPS = ['open', 'start', 'back', 'forward', 'end', 'game'] as const;
export type SharedStep = (typeof SHARED_STEPS)[number];

/** What a player's page sends in place of a point as it shows that board, and as it closes it. */
export const PRESENCES = ['here', 'away'] as const;

export const isFree = (line: BoardFrame['line'], point: string): boolean => {
  const at = parsePoint(line.size, point);
  return at !== null && makePoint(line.size, at) === point && colorAt(positionOf(line), at) === null;
};
