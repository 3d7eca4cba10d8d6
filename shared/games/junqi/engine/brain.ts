import { FLIP_INPUTS } from './flip-value';
import { Network } from './network';
import { POLICY_INPUTS } from './policy';
import { VALUE_INPUTS } from './value';

/** The networks that self-play has trained: two for the games with armies, and the flip game's evaluation. */
export type Brain = Record<'policy' | 'value' | 'flip', Network>;

/** Each network's weights, as whole numbers of its step with spaces between. */
export type StoredBrain = Partial<Record<keyof Brain, string>>;

export const WEIGHT_STEPS: Record<keyof Brain, number> = { policy: 1 / 128, value: 1 / 2048, flip: 1 / 2048 };

export function parseBrain(stored: StoredBrain): Brain {
  const network = (name: keyof Brain, inputs: number): Network =>
    new Network(
      inputs,
      stored[name]?.split(' ').map((steps) => Number(steps) * WEIGHT_STEPS[name]),
    );
  return {
    policy: network('policy', POLICY_INPUTS),
    value: network('value', VALUE_INPUTS),
    flip: network('flip', FLIP_INPUTS),
  };
}
