import { type Color, RULES, type Rule } from '../board';
import type { Zone } from './zone';

export const OPENINGS = ['free', 'swap2', 'taraguchi10', 'soosyrv8', 'yamaguchi', 'rif', 'pro'] as const;
export type Opening = (typeof OPENINGS)[number];

/** What the game waits for. These names are a public interface. `three`, `add` and `settle` are Swap2's own. */
export type Stage = 'place' | 'choose' | 'count' | 'offer' | 'keep' | 'three' | 'add' | 'settle' | 'play';

/**
 * One thing to do, `by` whoever holds that colour at the time. Stones alternate black and white, whoever places them.
 * A player who does not swap may begin the steps in `or`, which then replace all that was to follow.
 */
export type OpeningStep = { by: Color; stage: Stage } & (
  | { kind: 'stone'; zone?: Zone }
  | { kind: 'swap'; or?: OpeningStep[] }
  | { kind: 'count'; most: number }
  /** Without a `count` of its own, as many as were named. */
  | { kind: 'offer'; count?: number }
  | { kind: 'keep' }
);

/** Yamaguchi states no limit. This many fit in one move's text, and any four stones leave more shapes than this. */
const MAX_OFFERS = 40;

const inside = (width: number): Zone => ({ width, inside: true });
const outside = (width: number): Zone => ({ width, inside: false });

const stone = (by: Color, zone?: Zone): OpeningStep => ({ kind: 'stone', stage: 'place', by, zone });
const swap = (by: Color, or?: OpeningStep[]): OpeningStep => ({ kind: 'swap', stage: 'choose', by, or });
const count = (by: Color, most: number): OpeningStep => ({ kind: 'count', stage: 'count', by, most });
const offers = (number?: number): OpeningStep[] => [
  { kind: 'offer', stage: 'offer', by: 'black', count: number },
  { kind: 'keep', stage: 'keep', by: 'white' },
];
const named = (stage: Stage, ...steps: OpeningStep[]): OpeningStep[] => steps.map((step) => ({ ...step, stage }));

/** One of Renju's 26 patterns, all placed by the opener. */
const PATTERN = [stone('black', inside(1)), stone('black', inside(3)), stone('black', inside(5))];

export const OPENING_RULES: Record<Opening, { rules: readonly Rule[]; steps: OpeningStep[] }> = {
  free: { rules: RULES, steps: [] },
  swap2: {
    rules: RULES,
    steps: [
      ...named('three', stone('black'), stone('black'), stone('black')),
      swap('white', [...named('add', stone('white'), stone('white')), ...named('settle', swap('black'))]),
    ],
  },
  taraguchi10: {
    rules: ['renju'],
    steps: [
      ...[stone('black', inside(1)), swap('white')],
      ...[stone('white', inside(3)), swap('black')],
      ...[stone('black', inside(5)), swap('white')],
      ...[stone('white', inside(7)), swap('black', offers(10))],
      ...[stone('black', inside(9)), swap('white')],
    ],
  },
  soosyrv8: {
    rules: ['renju'],
    steps: [...PATTERN, swap('white'), stone('white'), count('white', 8), swap('black'), ...offers()],
  },
  yamaguchi: {
    rules: ['renju'],
    steps: [...PATTERN, count('black', MAX_OFFERS), swap('white'), stone('white'), ...offers()],
  },
  rif: { rules: ['renju'], steps: [...PATTERN, swap('white'), stone('white'), ...offers(2)] },
  pro: {
    rules: ['freestyle', 'standard'],
    steps: [stone('black', inside(1)), stone('white'), stone('black', outside(5))],
  },
};

export const suitsRule = (opening: Opening, rule: Rule): boolean => OPENING_RULES[opening].rules.includes(rule);

const includesOffer = (steps: OpeningStep[]): boolean =>
  steps.some((step) => step.kind === 'offer' || (step.kind === 'swap' && includesOffer(step.or ?? [])));

export const hasOffers = (opening: Opening): boolean => includesOffer(OPENING_RULES[opening].steps);

/** Offers are for the move after this many. */
export const MOVES_BEFORE_OFFERS = 4;
