import { LINK, MOVE, POINT, WEIGHTS } from '../network/layout';
import { outlooks } from './board';
import { MARGIN, MAX_LINES, MAX_SIZE } from './features';

// What the network keeps between calls. The sums over points and lines are 16-bit integers. They are kept for the last
// position, so that only changed points need be updated.

/** The weights again, times `ONE`. */
export const integers = memory.data(2 * WEIGHTS, 16);

const CELLS = 32 * (MARGIN + MAX_SIZE + 1);
const GRID_BYTES = 8 * CELLS;
/** The board's `outlooks`, as they were at the last evaluation. */
export const seen = memory.data(GRID_BYTES, 16);

/** What each point adds for each side: to the board, and then to each line. */
export const FEATURES = POINT + 4 * LINK;
const FEATURE_BYTES = 2 * 2 * FEATURES * CELLS;
export const features = memory.data(FEATURE_BYTES, 16);
export const boardSums = memory.data(2 * 2 * POINT, 16);
export const lineSums = memory.data(2 * 2 * LINK * MAX_LINES, 16);

export let size = 0;
export let isRenju = false;

/** Starts from a board with no active point. */
export function reset(boardSize: i32, renju: bool): void {
  size = boardSize;
  isRenju = renju;
  memory.fill(seen, 0, GRID_BYTES);
  memory.fill(features, 0, FEATURE_BYTES);
  memory.fill(boardSums, 0, 2 * 2 * POINT);
  memory.fill(lineSums, 0, 2 * 2 * LINK * MAX_LINES);
}

/** The address of a row of weights. */
export function rowAt(index: i32): usize {
  return integers + 2 * index;
}

export function outlook(cell: i32, side: i32): i32 {
  return load<i32>(8 * cell + 4 * side, outlooks);
}

export const moves = memory.data(4 * MAX_SIZE * MAX_SIZE, 16);
export const logits = memory.data(4 * MAX_SIZE * MAX_SIZE, 16);
export const integerContext = memory.data(2 * MOVE, 16);
