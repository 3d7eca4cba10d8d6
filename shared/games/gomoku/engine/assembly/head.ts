import {
  CONTEXT_WEIGHTS,
  HIDDEN,
  HIDDEN_BIASES,
  HIDDEN_WEIGHTS,
  INPUTS,
  MOVE,
  VALUE_WEIGHTS,
  WEIGHTS,
} from '../network/layout';

// The layers from the sums over the board to its value, in 32-bit floats. The kernel and the trainer share them.
// A vector is given by its address, and its length is a multiple of 4, as four floats are processed at a time.

/** The address of an element. */
export function at(vector: usize, index: i32): usize {
  return vector + 4 * index;
}

export function fill(target: usize, value: f32, length: i32): void {
  for (let index = 0; index < length; index += 4) v128.store(at(target, index), f32x4.splat(value));
}

export function addScaled(target: usize, source: usize, factor: f32, length: i32): void {
  for (let index = 0; index < length; index += 4) {
    const term = f32x4.mul(v128.load(at(source, index)), f32x4.splat(factor));
    v128.store(at(target, index), f32x4.add(v128.load(at(target, index)), term));
  }
}

export function dot(a: usize, b: usize, length: i32): f32 {
  let sums = f32x4.splat(0);
  for (let index = 0; index < length; index += 4) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(at(a, index)), v128.load(at(b, index))));
  }
  const half = f32x4.extract_lane(sums, 0) + f32x4.extract_lane(sums, 1);
  return half + f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3);
}

export function relu(vector: usize, length: i32): void {
  for (let index = 0; index < length; index += 4) {
    v128.store(at(vector, index), f32x4.pmax(v128.load(at(vector, index)), f32x4.splat(0)));
  }
}

/** Multiplies `input` by a matrix with a row for each of its elements. `width` is a multiple of 16. */
export function multiply(target: usize, input: usize, length: i32, matrix: usize, width: i32): void {
  for (let column = 0; column < width; column += 16) {
    // Four sums in registers, which do not wait for each other.
    let a = f32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let index = 0; index < length; index++) {
      const factor = v128.load32_splat(at(input, index));
      const row = at(matrix, index * width + column);
      a = f32x4.add(a, f32x4.mul(factor, v128.load(row)));
      b = f32x4.add(b, f32x4.mul(factor, v128.load(row, 16)));
      c = f32x4.add(c, f32x4.mul(factor, v128.load(row, 32)));
      d = f32x4.add(d, f32x4.mul(factor, v128.load(row, 48)));
    }
    v128.store(at(target, column), a);
    v128.store(at(target, column), b, 16);
    v128.store(at(target, column), c, 32);
    v128.store(at(target, column), d, 48);
  }
}

export const weights = memory.data(4 * WEIGHTS, 16);
export const inputs = memory.data(4 * INPUTS, 16);
export const hidden = memory.data(4 * HIDDEN, 16);
/** What the whole board adds to the layer that scores a move. */
export const context = memory.data(4 * MOVE, 16);

/** Added to a sum under its square root, so that the slope at 0 is finite. It is 1/2 squared. */
export const ROOT_OFFSET: f32 = 0.25;

/** The kernel's sums stop just above this. */
export const MAX_SUM: f32 = 511;

/** Takes the sums in `inputs`, and gives the log odds of the side to move. */
export function value(role: i32): f32 {
  // The first point with some feature matters more than the tenth.
  for (let index = 0; index < INPUTS; index += 4) {
    const sum = f32x4.pmin(v128.load(at(inputs, index)), f32x4.splat(MAX_SUM));
    const root = f32x4.sqrt(f32x4.add(sum, f32x4.splat(ROOT_OFFSET)));
    v128.store(at(inputs, index), f32x4.sub(root, f32x4.splat(0.5)));
  }
  multiply(hidden, inputs, INPUTS, at(weights, role + HIDDEN_WEIGHTS), HIDDEN);
  addScaled(hidden, at(weights, role + HIDDEN_BIASES), 1, HIDDEN);
  relu(hidden, HIDDEN);
  return dot(hidden, at(weights, role + VALUE_WEIGHTS), HIDDEN);
}

/** Computes `context` from `hidden`, so it must be called after `value`. */
export function findContext(role: i32): void {
  multiply(context, hidden, HIDDEN, at(weights, role + CONTEXT_WEIGHTS), MOVE);
}
