import type { Text } from '../../../base/text';
import type { Color } from '../board';

export interface Assessment {
  /** Black's chance of winning, from 0 to 1. A draw counts as half. */
  chance: number;
  /** `plies` counts both sides' moves up to and including the five. A quicker win may exist. */
  forced: { winner: Color; plies: number } | null;
  /** The principal variation, as point names. */
  best: string[];
}

export interface Remark {
  /** The move remarked on, from 1. */
  ply: number;
  kind: 'missed-win' | 'turning-point';
  words: Text;
  /** A better line, from the position before that move. */
  better: string[];
}
