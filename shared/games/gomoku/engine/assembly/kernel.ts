import {
  ALONG_TERMS,
  LINE_WEIGHTS,
  LINK,
  LINK_TERMS,
  MOVE,
  MOVE_TERMS,
  ONE,
  POINT,
  POLICY_WEIGHTS,
} from '../network/layout';
import { outlooks } from './board';
import { isActive, lineOf, MARGIN, nearnessRow, patternRow, roleOf, threatRow } from './features';
import { at, context, findContext, inputs, value } from './head';
import {
  boardSums,
  FEATURES,
  features,
  integerContext,
  isRenju,
  lineSums,
  logits,
  moves,
  outlook,
  rowAt,
  seen,
  size,
} from './memory';

// The network as the engine runs it, in AssemblyScript, eight sums to a vector. `kernel.d.ts` describes what it exports.

export { clear, counts, findNeighbours, fours, lines, neighbours, outlooks, put, takeBack, threats } from './board';
export { weights } from './head';
export { integers, logits, moves, reset } from './memory';

/** Eight weights of a row. */
function terms(row: usize, index: i32): v128 {
  return v128.load(row + 2 * index);
}

/** A line counts for what it has beyond one point's worth, so it shows where points could work together. */
function lineFeatures(line: i32, side: i32, index: i32): v128 {
  return i16x8.sub_sat_u(v128.load(2 * (LINK * (2 * line + side) + index), lineSums), i16x8.splat(i16(ONE)));
}

function sumOfRows(a: usize, b: usize, c: usize, d: usize, e: usize, index: i32): v128 {
  const straight = i16x8.add(terms(a, index), terms(b, index));
  return i16x8.add(i16x8.add(straight, i16x8.add(terms(c, index), terms(d, index))), terms(e, index));
}

/** Clamps eight features, puts them in place of the old ones, and corrects the sum that held those. */
function replace(old: usize, sum: usize, raw: v128, ceiling: v128): void {
  const fresh = i16x8.min_s(i16x8.max_s(raw, i16x8.splat(0)), ceiling);
  v128.store(sum, i16x8.add(v128.load(sum), i16x8.sub(fresh, v128.load(old))));
  v128.store(old, fresh);
}

function updateLink(old: usize, cell: i32, side: i32, direction: i32, index: i32, raw: v128, ceiling: v128): void {
  const sums = lineSums + 2 * LINK * (2 * lineOf(cell, direction, size) + side);
  replace(old + 2 * (POINT + direction * LINK + index), sums + 2 * index, raw, ceiling);
}

function updateSide(old: usize, cell: i32, side: i32, own: i32, theirs: i32, ceiling: v128): void {
  const role = roleOf(side, isRenju);
  const across = rowAt(role + patternRow(own, theirs, 0));
  const down = rowAt(role + patternRow(own, theirs, 1));
  const falling = rowAt(role + patternRow(own, theirs, 2));
  const rising = rowAt(role + patternRow(own, theirs, 3));
  const threats = rowAt(role + threatRow(own, theirs));
  const sums = boardSums + 2 * POINT * side;
  for (let index = 0; index < POINT; index += 8) {
    replace(old + 2 * index, sums + 2 * index, sumOfRows(across, down, falling, rising, threats, index), ceiling);
  }
  for (let index = 0; index < LINK; index += 8) {
    const shared = sumOfRows(across, down, falling, rising, threats, LINK_TERMS + index);
    updateLink(old, cell, side, 0, index, i16x8.add(shared, terms(across, ALONG_TERMS + index)), ceiling);
    updateLink(old, cell, side, 1, index, i16x8.add(shared, terms(down, ALONG_TERMS + index)), ceiling);
    updateLink(old, cell, side, 2, index, i16x8.add(shared, terms(falling, ALONG_TERMS + index)), ceiling);
    updateLink(old, cell, side, 3, index, i16x8.add(shared, terms(rising, ALONG_TERMS + index)), ceiling);
  }
}

function updatePoint(cell: i32): void {
  const black = outlook(cell, 0);
  const white = outlook(cell, 1);
  store<i64>(8 * cell, load<i64>(8 * cell, outlooks), seen);
  const ceiling = i16x8.splat(i16(i32(isActive(black, white)) * ONE));
  const old = features + 2 * 2 * FEATURES * cell;
  updateSide(old, cell, 0, black, white, ceiling);
  updateSide(old + 2 * FEATURES, cell, 1, white, black, ceiling);
}

/** Compares four cells with what was seen, and gives each two lanes of 16 bits. */
function sameFour(offset: usize): v128 {
  const first = i64x2.eq(v128.load(offset, outlooks), v128.load(offset, seen));
  return i16x8.narrow_i32x4_s(first, i64x2.eq(v128.load(offset, outlooks + 16), v128.load(offset, seen + 16)));
}

/** A bit for each of sixteen cells that is not as it was last seen. */
function changesFrom(cell: i32): i32 {
  const offset = 8 * cell;
  const left = i8x16.narrow_i16x8_s(sameFour(offset), sameFour(offset + 32));
  const right = i8x16.narrow_i16x8_s(sameFour(offset + 64), sameFour(offset + 96));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(left, right)) ^ 0xffff;
}

/** Eight sums, which have no sign, become inputs of the head. */
function setInputs(index: i32, sums: v128): void {
  const unit = f32x4.splat(1 / f32(ONE));
  v128.store(at(inputs, index), f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(sums)), unit));
  v128.store(at(inputs, index + 4), f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(sums)), unit));
}

/** Brings the sums up to date with `outlooks`, and gives them to the head. */
function update(mover: i32): void {
  for (let y = 0; y < size; y++) {
    const first = 32 * (MARGIN + y) + MARGIN;
    let changes = changesFrom(first);
    if (size > 16) changes |= changesFrom(first + 16) << 16;
    for (; changes !== 0; changes &= changes - 1) updatePoint(first + ctz(changes));
  }
  for (let index = 0; index < LINK; index += 8) {
    let own = i16x8.splat(0);
    let theirs = own;
    for (let line = 0; line < 6 * size; line++) {
      own = i16x8.add_sat_u(own, lineFeatures(line, mover, index));
      theirs = i16x8.add_sat_u(theirs, lineFeatures(line, mover ^ 1, index));
    }
    setInputs(POINT + index, own);
    setInputs(2 * POINT + LINK + index, theirs);
  }
  for (let index = 0; index < POINT; index += 8) {
    setInputs(index, v128.load(boardSums + 2 * (mover * POINT + index)));
    setInputs(POINT + LINK + index, v128.load(boardSums + 2 * ((mover ^ 1) * POINT + index)));
  }
}

export function evaluate(mover: i32, logit: i32): i32 {
  update(mover);
  return i32(value(roleOf(mover, isRenju)) * f32(logit));
}

function toIntegers(floats: usize): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(v128.load(floats), f32x4.splat(f32(ONE)))));
}

/** What a line adds to a move's score, by the patterns that the move makes and spoils on it. */
function lineTerm(cell: i32, mover: i32, direction: i32, row: usize): v128 {
  const line = lineOf(cell, direction, size);
  let sums = i32x4.splat(0);
  for (let index = 0; index < LINK; index += 8) {
    const own = i32x4.dot_i16x8_s(lineFeatures(line, mover, index), terms(row, LINE_WEIGHTS + index));
    const theirs = i32x4.dot_i16x8_s(lineFeatures(line, mover ^ 1, index), terms(row, LINE_WEIGHTS + LINK + index));
    sums = i32x4.add(sums, i32x4.add(own, theirs));
  }
  return sums;
}

/** What eight units of the move's own layer add to its score. */
function layerTerm(local: v128, nearLast: usize, nearBefore: usize, role: i32, index: i32): v128 {
  const near = i16x8.add(terms(nearLast, index), terms(nearBefore, index));
  const layer = i16x8.add_sat_s(i16x8.add(local, near), v128.load(integerContext + 2 * index));
  return i32x4.dot_i16x8_s(i16x8.max_s(layer, i16x8.splat(0)), terms(rowAt(role + POLICY_WEIGHTS), index));
}

/** The log odds of a move, times `ONE` squared. */
function scoreMove(cell: i32, mover: i32, last: i32, before: i32): i32 {
  const role = roleOf(mover, isRenju);
  const own = outlook(cell, mover);
  const theirs = outlook(cell, mover ^ 1);
  const across = rowAt(role + patternRow(own, theirs, 0));
  const down = rowAt(role + patternRow(own, theirs, 1));
  const falling = rowAt(role + patternRow(own, theirs, 2));
  const rising = rowAt(role + patternRow(own, theirs, 3));
  const threats = rowAt(role + threatRow(own, theirs));
  const nearLast = rowAt(role + nearnessRow(cell, last, 1));
  const nearBefore = rowAt(role + nearnessRow(cell, before, 2));
  let sums = i32x4.add(
    i32x4.add(lineTerm(cell, mover, 0, across), lineTerm(cell, mover, 1, down)),
    i32x4.add(lineTerm(cell, mover, 2, falling), lineTerm(cell, mover, 3, rising)),
  );
  for (let index = 0; index < MOVE; index += 8) {
    const local = sumOfRows(across, down, falling, rising, threats, MOVE_TERMS + index);
    sums = i32x4.add(sums, layerTerm(local, nearLast, nearBefore, role, index));
  }
  const half = i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
  return half + i32x4.extract_lane(sums, 2) + i32x4.extract_lane(sums, 3);
}

export function scoreMoves(count: i32, mover: i32, last: i32, before: i32, logit: i32): void {
  findContext(roleOf(mover, isRenju));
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
