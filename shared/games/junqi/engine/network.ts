/** The width of a network's one hidden layer. Its first unit is linear, and the others are rectified. */
export const WIDTH = 16;

/** Hands out the rows of a network's inputs, a block for each feature. */
export class Inputs {
  count = 0;

  block(size: number): number {
    this.count += size;
    return this.count - size;
  }
}

/** A network whose inputs are on or off. Each input that is on adds its row of weights to the hidden layer. */
export class Network {
  /** A row for each input, and then the output's. */
  readonly weights: Float32Array;
  readonly outputAt: number;

  constructor(inputs: number, weights: ArrayLike<number> = []) {
    this.outputAt = inputs * WIDTH;
    this.weights = new Float32Array(this.outputAt + WIDTH);
    this.weights.set(weights);
  }

  /** Sets `sum` to `base` plus the rows of `inputs` from `start` up to `end`. */
  add(sum: Float32Array, base: Float32Array, inputs: Uint16Array, start: number, end: number): void {
    const { weights } = this;
    // Four units at a time stay in registers.
    for (let unit = 0; unit < WIDTH; unit += 4) {
      let first = base[unit];
      let second = base[unit + 1];
      let third = base[unit + 2];
      let fourth = base[unit + 3];
      for (let index = start; index < end; index++) {
        const at = inputs[index] * WIDTH + unit;
        first += weights[at];
        second += weights[at + 1];
        third += weights[at + 2];
        fourth += weights[at + 3];
      }
      sum[unit] = first;
      sum[unit + 1] = second;
      sum[unit + 2] = third;
      sum[unit + 3] = fourth;
    }
  }

  output(sum: Float32Array): number {
    const { weights, outputAt } = this;
    let total = sum[0];
    for (let unit = 1; unit < WIDTH; unit++)
      total += 0.5 * (sum[unit] + Math.abs(sum[unit])) * weights[outputAt + unit];
    return total;
  }
}

export const NOTHING = new Float32Array(WIDTH);

/** The number of `limits` that the value reaches. */
export function bucket(value: number, limits: readonly number[]): number {
  let index = 0;
  while (index < limits.length && value >= limits[index]) index++;
  return index;
}
