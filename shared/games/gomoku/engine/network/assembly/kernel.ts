// The network as the engine runs it, in AssemblyScript. `kernel.d.ts` describes what it exports.
import { LINE_WEIGHTS, LINK, MOVE, MOVE_TERMS, ONE, POLICY_WEIGHTS } from '../layout';
import { lineOf, MAX_SIZE, nearnessRow, patternRow, roleOf, threatRow } from './features';
import { at } from './floats';
import { context, findContext, value, weights } from './head';
import {
  integers,
  isRenju,
  lineFeatures,
  outlook,
  outlooks,
  reset,
  rowAt,
  size,
  sumOfRows,
  terms,
  update,
} from './sums';

export { integers, outlooks, reset, weights };

export const moves = memory.data(4 * MAX_SIZE * MAX_SIZE, 16);
export const logits = memory.data(4 * MAX_SIZE * MAX_SIZE, 16);
const integerContext = memory.data(2 * MOVE, 16);

export function evaluate(mover: i32, logit: i32): i32 {
  update(mover);
  return i32(value() * f32(logit));
}

function toIntegers(floats: usize): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(floats), f32x4.splat(f32(ONE)))));
}

/** What a line adds to a move's score, by the patterns that the move makes and spoils on it. */
function lineTerm(cell: i32, mover: i32, direction: i32, row: usize): v128 {
  const line = lineOf(cell, direction, size);
  const own = i32x4.dot_i16x8_s(lineFeatures(line, mover), terms(row, LINE_WEIGHTS));
  return i32x4.add(own, i32x4.dot_i16x8_s(lineFeatures(line, mover ^ 1), terms(row, LINE_WEIGHTS + LINK)));
}

/** What eight units of the move's own layer add to its score. */
function layerTerm(local: v128, nearLast: usize, nearBefore: usize, index: i32): v128 {
  const near = i16x8.add(terms(nearLast, index), terms(nearBefore, index));
  const layer = i16x8.add_sat_s(i16x8.add(local, near), v128.load(integerContext + 2 * index));
  return i32x4.dot_i16x8_s(i16x8.max_s(layer, i16x8.splat(0)), terms(rowAt(POLICY_WEIGHTS), index));
}

/** The log odds of a move, times `ONE` squared. */
function scoreMove(cell: i32, mover: i32, last: i32, before: i32): i32 {
  const own = outlook(cell, mover);
  const theirs = outlook(cell, mover ^ 1);
  const across = rowAt(patternRow(own, theirs, 0));
  const down = rowAt(patternRow(own, theirs, 1));
  const falling = rowAt(patternRow(own, theirs, 2));
  const rising = rowAt(patternRow(own, theirs, 3));
  const threats = rowAt(threatRow(own, theirs, roleOf(mover, isRenju)));
  const nearLast = rowAt(nearnessRow(cell, last, 1));
  const nearBefore = rowAt(nearnessRow(cell, before, 2));
  let sums = i32x4.add(
    i32x4.add(lineTerm(cell, mover, 0, across), lineTerm(cell, mover, 1, down)),
    i32x4.add(lineTerm(cell, mover, 2, falling), lineTerm(cell, mover, 3, rising)),
  );
  // `MOVE` is two vectors.
  const low = sumOfRows(across, down, falling, rising, threats, MOVE_TERMS);
  const high = sumOfRows(across, down, falling, rising, threats, MOVE_TERMS + 8);
  sums = i32x4.add(sums, i32x4.add(layerTerm(low, nearLast, nearBefore, 0), layerTerm(high, nearLast, nearBefore, 8)));
  const half = i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
  return half + i32x4.extract_lane(sums, 2) + i32x4.extract_lane(sums, 3);
}

export function scoreMoves(count: i32, mover: i32, last: i32, before: i32, logit: i32): void {
  findContext();
  for (let index = 0; index < MOVE; index += 8) {
    const eight = i16x8.narrow_i32x4_s(toIntegers(at(context, index)), toIntegers(at(context, index + 4)));
    v128.store(integerContext + 2 * index, eight);
  }
  for (let index = 0; index < count; index++) {
    store<i32>(
      logits + 4 * index,
      ((scoreMove(load<i32>(moves + 4 * index), mover, last, before) / ONE) * logit) / ONE,
    );
  }
}
