// Which rows of weights a point uses. The kernel and the trainer share this.
import {
  FAR,
  MOVE,
  NEARNESS_TABLE,
  OFFSETS,
  PATTERN_CODES,
  PATTERN_ROW,
  PATTERN_TABLE,
  ROLE_WEIGHTS,
  THREAT_CODES,
  THREAT_ROW,
  THREAT_TABLE,
} from '../network/layout';

export const MAX_SIZE = 20;
export const MAX_LINES = 6 * MAX_SIZE;

/** Whether some pattern is more than a lone stone. Other points add nothing, so the board's size does not matter. */
export function isActive(own: i32, theirs: i32): bool {
  return (((own + 0x1111) | (theirs + 0x1111)) & 0xcccc) !== 0;
}

export function patternRow(own: i32, theirs: i32, direction: i32): i32 {
  const pair = ((own >> (4 * direction)) & 15) * PATTERN_CODES + ((theirs >> (4 * direction)) & 15);
  return PATTERN_TABLE + pair * PATTERN_ROW;
}

/** Where the weights of a side's role begin. Every row is counted from there. */
export function roleOf(side: i32, isRenju: bool): i32 {
  return isRenju ? (1 + side) * ROLE_WEIGHTS : 0;
}

export function threatRow(own: i32, theirs: i32): i32 {
  return THREAT_TABLE + ((own >> 16) * THREAT_CODES + (theirs >> 16)) * THREAT_ROW;
}

export function nearnessRow(cell: i32, recent: i32, ago: i32): i32 {
  const across = min(FAR, abs((cell & 31) - (recent & 31)));
  const down = min(FAR, abs((cell >> 5) - (recent >> 5)));
  return NEARNESS_TABLE + ((ago - 1) * OFFSETS + max(across, down) * (FAR + 1) + min(across, down)) * MOVE;
}

/** As in `search-board.ts`. */
export const MARGIN = 5;

/** Numbers the lines of a board, from 0 to less than six times its size. */
export function lineOf(cell: i32, direction: i32, size: i32): i32 {
  const x = (cell & 31) - MARGIN;
  const y = (cell >> 5) - MARGIN;
  if (direction === 0) return y;
  if (direction === 1) return size + x;
  return direction === 2 ? 3 * size + x - y : 4 * size + x + y;
}
