// From the sums over the board to its value, in floats. The kernel and the trainer share this.
import {
  CONTEXT_WEIGHTS,
  HIDDEN,
  HIDDEN_BIASES,
  HIDDEN_WEIGHTS,
  INPUTS,
  MOVE,
  VALUE_WEIGHTS,
  WEIGHTS,
} from '../layout';
import { addScaled, at, dot, multiply, relu } from './floats';

export const weights = memory.data(4 * WEIGHTS, 16);
export const inputs = memory.data(4 * INPUTS, 16);
export const hidden = memory.data(4 * HIDDEN, 16);
/** What the whole board adds to the layer that scores a move. */
export const context = memory.data(4 * MOVE, 16);

/** Added to a sum under its square root, so that the slope at 0 is finite. It is 1/2 squared. */
const ROOT_OFFSET: f32 = 0.25;

/** The kernel's sums stop just above this. */
const MAX_SUM: f32 = 511;

/** Takes the sums in `inputs`, and gives the log odds of the side to move. */
export function value(): f32 {
  // The first point with some feature matters more than the tenth.
  for (let index = 0; index < INPUTS; index += 4) {
    const sum = f32x4.pmin(v128.load(at(inputs, index)), f32x4.splat(MAX_SUM));
    const root = f32x4.sqrt(f32x4.add(sum, f32x4.splat(ROOT_OFFSET)));
    v128.store(at(inputs, index), f32x4.sub(root, f32x4.splat(0.5)));
  }
  multiply(hidden, inputs, INPUTS, at(weights, HIDDEN_WEIGHTS), HIDDEN);
  addScaled(hidden, at(weights, HIDDEN_BIASES), 1, HIDDEN);
  relu(hidden, HIDDEN);
  return dot(hidden, at(weights, VALUE_WEIGHTS), HIDDEN);
}

/** Follows `value`. */
export function findContext(): void {
  multiply(context, hidden, HIDDEN, at(weights, CONTEXT_WEIGHTS), MOVE);
}
