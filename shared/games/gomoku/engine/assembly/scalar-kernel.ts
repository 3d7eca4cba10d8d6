import {
  ALONG_TERMS,
  CONTEXT_WEIGHTS,
  HIDDEN,
  HIDDEN_BIASES,
  HIDDEN_WEIGHTS,
  INPUTS,
  LINE_WEIGHTS,
  LINK,
  LINK_TERMS,
  MOVE,
  MOVE_TERMS,
  ONE,
  POINT,
  POLICY_WEIGHTS,
  VALUE_WEIGHTS,
} from '../network/layout';
import { outlooks } from './board';
import { isActive, lineOf, MARGIN, nearnessRow, patternRow, roleOf, threatRow } from './features';
import { at, hidden, inputs, MAX_SUM, ROOT_OFFSET, weights } from './head';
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

// The same kernel for a browser without SIMD, which iOS has only from 16.4. It gives exactly the same numbers.

export { clear, counts, findNeighbours, fours, lines, neighbours, outlooks, put, takeBack, threats } from './board';
export { weights } from './head';
export { integers, logits, moves, reset } from './memory';

function weight(side: i32, index: i32): i32 {
  return load<i16>(rowAt(roleOf(side, isRenju) + index));
}

function clamp(value: i32, least: i32, most: i32): i32 {
  return max(least, min(most, value));
}

/** One term, summed over a point's four patterns and its threats. */
function sumOfRows(own: i32, theirs: i32, side: i32, term: i32): i32 {
  let sum = weight(side, threatRow(own, theirs) + term);
  for (let direction = 0; direction < 4; direction++) sum += weight(side, patternRow(own, theirs, direction) + term);
  return i16(sum);
}

function lineSum(line: i32, side: i32, index: i32): usize {
  return lineSums + 2 * ((2 * line + side) * LINK + index);
}

function lineFeature(line: i32, side: i32, index: i32): i32 {
  return max(0, i32(load<u16>(lineSum(line, side, index))) - ONE);
}

/** Puts a feature in place of the old one, and corrects the sum that held that. */
function replace(old: usize, sum: usize, fresh: i32): void {
  store<u16>(sum, i32(load<u16>(sum)) + fresh - i32(load<u16>(old)));
  store<u16>(old, fresh);
}

function updateSide(cell: i32, side: i32): void {
  const own = outlook(cell, side);
  const theirs = outlook(cell, side ^ 1);
  const ceiling = isActive(own, theirs) ? ONE : 0;
  const old = features + 2 * FEATURES * (2 * cell + side);
  for (let index = 0; index < POINT; index++) {
    const fresh = clamp(sumOfRows(own, theirs, side, index), 0, ceiling);
    replace(old + 2 * index, boardSums + 2 * (POINT * side + index), fresh);
  }
  for (let index = 0; index < LINK; index++) {
    const shared = sumOfRows(own, theirs, side, LINK_TERMS + index);
    for (let direction = 0; direction < 4; direction++) {
      const fresh = clamp(shared + weight(side, patternRow(own, theirs, direction) + ALONG_TERMS + index), 0, ceiling);
      replace(old + 2 * (POINT + direction * LINK + index), lineSum(lineOf(cell, direction, size), side, index), fresh);
    }
  }
}

function updateChangedPoints(): void {
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) {
      const cell = 32 * (MARGIN + y) + MARGIN + x;
      const both = load<i64>(8 * cell, outlooks);
      if (both === load<i64>(8 * cell, seen)) continue;
      store<i64>(8 * cell, both, seen);
      for (let side = 0; side < 2; side++) updateSide(cell, side);
    }
  }
}

function setInput(index: i32, sum: i32): void {
  store<f32>(at(inputs, index), sqrt<f32>(min<f32>(f32(sum) / f32(ONE), MAX_SUM) + ROOT_OFFSET) - 0.5);
}

function setInputs(first: i32, side: i32): void {
  for (let index = 0; index < POINT; index++)
    setInput(first + index, load<u16>(boardSums + 2 * (side * POINT + index)));
  for (let index = 0; index < LINK; index++) {
    let sum = 0;
    for (let line = 0; line < 6 * size; line++) sum += lineFeature(line, side, index);
    setInput(first + POINT + index, sum);
  }
}

/** The sum of products of every `step`th element of a vector with every `stride`th weight from `first`. */
function dot(vector: usize, step: i32, first: i32, stride: i32, count: i32): f32 {
  let sum: f32 = 0;
  for (let index = 0; index < count; index++) {
    sum += load<f32>(at(vector, index * step)) * load<f32>(at(weights, first + index * stride));
  }
  return sum;
}

export function evaluate(mover: i32, logit: i32): i32 {
  const role = roleOf(mover, isRenju);
  updateChangedPoints();
  for (let half = 0; half < 2; half++) setInputs(half * (POINT + LINK), mover ^ half);
  for (let unit = 0; unit < HIDDEN; unit++) {
    const sum =
      dot(inputs, 1, role + HIDDEN_WEIGHTS + unit, HIDDEN, INPUTS) +
      load<f32>(at(weights, role + HIDDEN_BIASES + unit));
    store<f32>(at(hidden, unit), max<f32>(0, sum));
  }
  // Summed in four lanes, as the SIMD kernel does, so that the rounding is the same.
  let value: f32 = 0;
  for (let lane = 0; lane < 4; lane++) value += dot(at(hidden, lane), 4, role + VALUE_WEIGHTS + lane, 4, HIDDEN / 4);
  return i32(value * f32(logit));
}

/** The log odds of a move, times `ONE` squared. */
function scoreMove(cell: i32, mover: i32, last: i32, before: i32): i32 {
  const own = outlook(cell, mover);
  const theirs = outlook(cell, mover ^ 1);
  let sum = 0;
  for (let direction = 0; direction < 4; direction++) {
    const line = lineOf(cell, direction, size);
    const row = patternRow(own, theirs, direction) + LINE_WEIGHTS;
    for (let index = 0; index < LINK; index++) {
      sum += lineFeature(line, mover, index) * weight(mover, row + index);
      sum += lineFeature(line, mover ^ 1, index) * weight(mover, row + LINK + index);
    }
  }
  const nearLast = nearnessRow(cell, last, 1);
  const nearBefore = nearnessRow(cell, before, 2);
  for (let unit = 0; unit < MOVE; unit++) {
    const local =
      sumOfRows(own, theirs, mover, MOVE_TERMS + unit) +
      weight(mover, nearLast + unit) +
      weight(mover, nearBefore + unit);
    const layer = clamp(local + load<i16>(integerContext + 2 * unit), 0, i16.MAX_VALUE);
    sum += layer * weight(mover, POLICY_WEIGHTS + unit);
  }
  return sum;
}

export function scoreMoves(count: i32, mover: i32, last: i32, before: i32, logit: i32): void {
  for (let unit = 0; unit < MOVE; unit++) {
    const term = nearest<f32>(dot(hidden, 1, roleOf(mover, isRenju) + CONTEXT_WEIGHTS + unit, MOVE, HIDDEN) * f32(ONE));
    store<i16>(integerContext + 2 * unit, clamp(i32(term), i16.MIN_VALUE, i16.MAX_VALUE));
  }
  for (let index = 0; index < count; index++) {
    const score = scoreMove(load<i32>(moves + 4 * index), mover, last, before);
    store<i32>(logits + 4 * index, ((score / ONE) * logit) / ONE);
  }
}
