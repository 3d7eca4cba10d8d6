import * as v from 'valibot';
import { whole } from '../../base/schema';
import type { Text } from '../../base/text';
import type { Rule } from '../../games/gomoku/board';
import type { Line } from '../../games/gomoku/position';
import type { Exercise } from '../../games/gomoku/puzzles/exercise';
import type { Reason } from '../../games/gomoku/puzzles/puzzle';
import type { NodeId } from '../../games/gomoku/tree/nodes';
import type { MoveRow } from '../../games/gomoku/tree/rows';

/* All that the page is sent of the puzzles. Only a worksheet holds answers. */

/** `helped` is solved after a hint or a wrong move. */
export const OUTCOMES = ['solved', 'helped'] as const;
export type PuzzleOutcome = (typeof OUTCOMES)[number];

export const MAX_PUZZLE_FILE_MB = 5;

export interface PuzzlePlace {
  set: string;
  index: number;
}

export interface PuzzleSetView {
  id: string;
  title: Text;
  /** Of a shipped set. null for one of the player's. */
  rule: Rule | null;
  /** The parts of the set's file that gave no problem. */
  leftOut: Text[];
  /** For each puzzle. */
  outcomes: (PuzzleOutcome | null)[];
}

/** How the player stands in a line of the attempt. */
export type AttemptStanding =
  | { kind: 'asking' }
  | { kind: 'solved'; forbiddenBlock?: string }
  /** `unlisted`: it is not the author's answer, and the solver cannot judge this problem. */
  | { kind: 'wrong'; move: string; reason: Reason | 'unlisted'; refutation: string[] };

export interface AttemptView extends Omit<Exercise, 'answer'> {
  node: NodeId;
  root: NodeId;
  line: Line;
  rows: MoveRow[];
  standing: AttemptStanding;
  /** It is the player's turn in the position on show. */
  canPlay: boolean;
  hint: string | null;
}

export type Worksheet = Exercise[];

/** `retry` goes back to the last position in which the player was still right. */
export const AttemptStep = v.union([v.picklist(['start', 'back', 'forward', 'end', 'retry']), whole(1)]);
export type AttemptStep = v.InferOutput<typeof AttemptStep>;
