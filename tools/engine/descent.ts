import { seeded } from '../../shared/base/random';

const BATCH = 512;
/** Weight decay, which pulls rarely sampled weights towards 0. */
const DECAY = 1e-5;
const HELD_OUT = 0.05;

/** Weights to be fitted. A model reads `values`, each the sum of some weights, and adds its gradient to `slopes`. */
export class WeightSet {
  readonly values: Float64Array;
  readonly slopes: Float64Array;
  private readonly weights: Float64Array;
  private readonly momentum: Float64Array;
  private readonly variance: Float64Array;

  constructor(
    count: number,
    private readonly terms = Array.from({ length: count }, (_, index) => [index]),
  ) {
    this.values = new Float64Array(terms.length);
    this.slopes = new Float64Array(terms.length);
    this.weights = new Float64Array(count);
    this.momentum = new Float64Array(count);
    this.variance = new Float64Array(count);
  }

  /** One step of Adam, the `count`th. */
  step(rate: number, count: number): void {
    const { weights, momentum, variance, terms, slopes, values } = this;
    const gradient = weights.map((weight) => DECAY * weight);
    for (let value = 0; value < terms.length; value++) {
      if (slopes[value] !== 0) for (const term of terms[value]) gradient[term] += slopes[value] / BATCH;
    }
    slopes.fill(0);
    const stride = (rate * Math.sqrt(1 - 0.999 ** count)) / (1 - 0.9 ** count);
    for (let term = 0; term < weights.length; term++) {
      momentum[term] += 0.1 * (gradient[term] - momentum[term]);
      variance[term] += 0.001 * (gradient[term] ** 2 - variance[term]);
      weights[term] -= (stride * momentum[term]) / (Math.sqrt(variance[term]) + 1e-8);
    }
    for (let value = 0; value < terms.length; value++) {
      values[value] = 0;
      for (const term of terms[value]) values[value] += weights[term];
    }
  }

  scaled(factor: number): number[] {
    return Array.from(this.weights, (weight) => Math.round(10 * factor * weight) / 10);
  }
}

/** Fits the parameters to all but the last samples, and reports the mean loss on both parts. */
export function descend<Sample>(
  samples: Sample[],
  loss: (sample: Sample) => number,
  parameters: WeightSet[],
  { epochs, rate }: { epochs: number; rate: number },
): string {
  const random = seeded(1);
  const fitted = samples.slice(0, Math.floor(samples.length * (1 - HELD_OUT)));
  const steps = Math.ceil((epochs * fitted.length) / BATCH);
  for (let step = 1; step <= steps; step++) {
    for (let count = 0; count < BATCH; count++) loss(fitted[Math.floor(random() * fitted.length)]);
    for (const each of parameters) each.step(rate * (1 - step / steps), step);
  }
  const mean = (part: Sample[]) => (part.reduce((sum, sample) => sum + loss(sample), 0) / part.length).toFixed(4);
  return `${samples.length} samples, loss ${mean(fitted)}, held out ${mean(samples.slice(fitted.length))}`;
}
