import { seeded, shuffled } from '../../shared/base/random';

const BATCH = 1024;
const HELD_OUT = 0.03;
/** The share of the steps over which the rate rises from 0. It then falls back to 0. */
const WARM_UP = 0.02;
/** Adam's epsilon. It is large, so that a weight which few samples touch does not chase their noise. */
const STEADYING = 1e-4;

/** What a model reads, and where it adds its gradient. */
interface Model {
  values: Float32Array;
  slopes: Float32Array;
}

interface Fitting {
  /** For each value, the weights that it is the sum of. Values that share weights learn from each other's samples. */
  terms: number[][];
  /** Weight decay, which pulls rarely sampled weights towards 0. */
  decay: number;
  /** Values are rounded to multiples of 1 / `scale`, so that the model is fitted as it will be stored. */
  scale: number;
}

/** Weights to be fitted. They start from the model's values, each of which is put in the last of its terms. */
export class WeightSet {
  readonly weights: Float64Array;
  private readonly gradient: Float64Array;
  private readonly momentum: Float64Array;
  private readonly variance: Float64Array;
  /** `terms` in one array, and where each value's end. */
  private readonly terms: Int32Array;
  private readonly ends: Int32Array;

  constructor(
    readonly model: Model,
    private readonly fitting: Fitting,
  ) {
    let end = 0;
    this.terms = Int32Array.from(fitting.terms.flat());
    this.ends = Int32Array.from(fitting.terms, ({ length }) => (end += length));
    const length = 1 + this.terms.reduce((most, term) => Math.max(most, term));
    this.weights = new Float64Array(length);
    for (const [index, value] of model.values.entries())
      if (value !== 0) this.weights[this.terms[this.ends[index] - 1]] = value;
    this.gradient = new Float64Array(length);
    this.momentum = new Float64Array(length);
    this.variance = new Float64Array(length);
    this.sumValues();
  }

  /** One step of Adam, the `count`th. */
  step(rate: number, count: number): void {
    const { weights, gradient, momentum, variance, terms, ends } = this;
    const { slopes } = this.model;
    for (let value = 0, at = 0; value < ends.length; value++) {
      for (; at < ends[value]; at++) gradient[terms[at]] += slopes[value];
    }
    const stride = (rate * Math.sqrt(1 - 0.999 ** count)) / (1 - 0.9 ** count);
    const { decay } = this.fitting;
    for (let term = 0; term < weights.length; term++) {
      const slope = gradient[term] / BATCH;
      momentum[term] += 0.1 * (slope - momentum[term]);
      variance[term] += 0.001 * (slope * slope - variance[term]);
      weights[term] -=
        (stride * momentum[term]) / (Math.sqrt(variance[term]) + STEADYING) + rate * decay * weights[term];
    }
    slopes.fill(0);
    gradient.fill(0);
    this.sumValues();
  }

  private sumValues(): void {
    const { weights, terms, ends } = this;
    const { values } = this.model;
    const { scale } = this.fitting;
    for (let value = 0, at = 0; value < ends.length; value++) {
      let sum = 0;
      for (; at < ends[value]; at++) sum += weights[terms[at]];
      values[value] = Math.floor(sum * scale + 0.5) / scale;
    }
  }
}

/** Fits the weights to all but the last samples, and reports the mean losses on those and on as many of the rest. */
export function descend<Sample>(
  samples: Sample[],
  losses: (sample: Sample) => Record<string, number>,
  sets: WeightSet[],
  { epochs, rate }: { epochs: number; rate: number },
): string {
  const random = seeded(1);
  const heldOut = samples.slice(-Math.ceil(samples.length * HELD_OUT));
  const fitted = samples.slice(0, -heldOut.length);
  const steps = (epochs * fitted.length) / BATCH;
  let seen = 0;
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const sample of shuffled(random, fitted)) {
      losses(sample);
      if (++seen % BATCH !== 0) continue;
      const step = seen / BATCH;
      for (const set of sets) set.step(rate * Math.min(step / steps / WARM_UP, 1 - step / steps), step);
    }
  }
  function means(part: Sample[]): string {
    const all = part.map(losses);
    const mean = (name: string) => all.reduce((sum, each) => sum + each[name], 0) / all.length;
    return Object.keys(all[0])
      .map((name) => `${name} ${mean(name).toFixed(4)}`)
      .join(', ');
  }
  return `${samples.length} samples. Fitted: ${means(fitted.slice(-heldOut.length))}. Held out: ${means(heldOut)}`;
}
