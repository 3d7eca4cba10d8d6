import { compile } from '../../build/assembly.mjs';
import { WEIGHTS } from '../../shared/games/gomoku/engine/network/layout';

type Exports = Record<'weights' | 'slopes' | 'sample' | 'valueLoss' | 'policyLoss', { value: number }> & {
  memory: WebAssembly.Memory;
  learn(chance: number): number;
};

export interface Learner {
  weights: Float32Array;
  /** The derivatives of the loss by the weights, to which each sample adds. */
  slopes: Float32Array;
  /** Takes a packed lesson. */
  learn(sample: Int32Array, chance: number): { logit: number; value: number; policy: number };
}

/** The network in floats, with its gradient. */
export async function compileLearner(): Promise<Learner> {
  const module = new WebAssembly.Module(await compile('tools/engine/assembly/gradient.ts'));
  const { memory, weights, slopes, sample, valueLoss, policyLoss, learn } = new WebAssembly.Instance(module)
    .exports as Exports;
  const words = new Int32Array(memory.buffer, sample.value);
  return {
    weights: new Float32Array(memory.buffer, weights.value, WEIGHTS),
    slopes: new Float32Array(memory.buffer, slopes.value, WEIGHTS),
    learn(packed, chance) {
      words.set(packed);
      return { logit: learn(chance), value: valueLoss.value, policy: policyLoss.value };
    },
  };
}
