import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Random } from '../../shared/base';
import { type Brain, parseBrain, type StoredBrain, WEIGHT_STEPS } from '../../shared/games/junqi/engine/brain';
import { type Network, NOTHING, WIDTH } from '../../shared/games/junqi/engine/network';
import { BOMB, WORTH } from '../../shared/games/junqi/engine/ranks';

/* What the two trainers share. */

const MOMENTUM = 0.9;
const SCALE_MEMORY = 0.995;

/** Gathers the gradient of a network's output over many examples, and climbs it by Adam. */
export class Learner {
  private readonly gradient: Float32Array;
  private readonly mean: Float32Array;
  private readonly square: Float32Array;
  private readonly sum = new Float32Array(WIDTH);
  private readonly slopes = new Float32Array(WIDTH);
  private steps = 0;

  constructor(private readonly network: Network) {
    const { length } = network.weights;
    [this.gradient, this.mean, this.square] = [0, 1, 2].map(() => new Float32Array(length));
  }

  /** Asks for a higher output, by `amount`, for the inputs within each pair of `bounds`. */
  push(inputs: Uint16Array, bounds: number[], amount: number): void {
    const { network, gradient, sum, slopes } = this;
    const { weights, outputAt } = network;
    for (let pair = 0; pair < bounds.length; pair += 2)
      network.add(sum, pair === 0 ? NOTHING : sum, inputs, bounds[pair], bounds[pair + 1]);
    slopes[0] = amount;
    for (let unit = 1; unit < WIDTH; unit++) {
      slopes[unit] = sum[unit] > 0 ? amount * weights[outputAt + unit] : 0;
      gradient[outputAt + unit] += amount * Math.max(0, sum[unit]);
    }
    for (let pair = 0; pair < bounds.length; pair += 2) {
      for (let index = bounds[pair]; index < bounds[pair + 1]; index++) {
        const row = inputs[index] * WIDTH;
        for (let unit = 0; unit < WIDTH; unit++) gradient[row + unit] += slopes[unit];
      }
    }
  }

  step(rate: number): void {
    const { gradient, mean, square } = this;
    const { weights } = this.network;
    this.steps++;
    const correction = Math.sqrt(1 - SCALE_MEMORY ** this.steps) / (1 - MOMENTUM ** this.steps);
    for (let at = 0; at < weights.length; at++) {
      mean[at] += (1 - MOMENTUM) * (gradient[at] - mean[at]);
      square[at] += (1 - SCALE_MEMORY) * (gradient[at] ** 2 - square[at]);
      weights[at] += (rate * correction * mean[at]) / (Math.sqrt(square[at]) + 1e-3);
    }
    gradient.fill(0);
  }
}

const storedIn = (file: string): StoredBrain => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});

export const loadBrain = (file: string): Brain => parseBrain(storedIn(file));

/** Replaces these networks in the file, and keeps its others. */
export function saveBrain(file: string, networks: Partial<Brain>): void {
  const stored = Object.entries(networks).map(([name, { weights }]) => [
    name,
    Array.from(weights, (weight) => Math.round(weight / WEIGHT_STEPS[name as keyof Brain])).join(' '),
  ]);
  writeFileSync(file, `${JSON.stringify({ ...storedIn(file), ...Object.fromEntries(stored) }, null, 2)}\n`);
}

/** Gives the rectified units small weights at random. */
export function startNetwork({ weights, outputAt }: Network, spread: number, random: Random): void {
  for (let at = 0; at < weights.length; at++)
    weights[at] = at % WIDTH === 0 ? 0 : (random() - 0.5) * (at < outputAt ? spread : 0.6);
}

/** A value that begins by counting material. `pieces` is its block with an input for each kind and team. */
export function startValue(network: Network, pieces: number, random: Random): void {
  startNetwork(network, 0.04, random);
  for (let kind = 0; kind <= BOMB; kind++)
    for (const theirs of [0, 1])
      network.weights[(pieces + 2 * kind + theirs) * WIDTH] = ((1 - 2 * theirs) * WORTH[kind]) / 300;
}

/** Takes steps, each with its share of the first rate, and reports twice a minute. */
export function trainFor(minutes: number, { step, report }: { step(share: number): void; report(): void }): void {
  const began = performance.now();
  for (let elapsed = 0, reported = 0; elapsed < minutes; ) {
    step(1 - (0.9 * elapsed) / minutes);
    elapsed = (performance.now() - began) / 60_000;
    if (elapsed < Math.min(minutes, reported + 0.5)) continue;
    reported += 0.5;
    report();
  }
}
