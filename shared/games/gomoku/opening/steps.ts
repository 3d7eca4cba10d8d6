import { type Text, text } from '../../../base';
import { COLORS, type Color, coordinates, makePoint, type Point, RULES, type Rule } from '../board';

/** What the text of a move asks for. A `stone` may be a pass, and no point has been checked. */
export type Move =
  | { kind: 'stone' | 'keep'; point: string }
  | { kind: 'swap'; color: Color }
  | { kind: 'count'; count: number }
  | { kind: 'offer'; points: string[] };

export const choiceOf = (color: Color): string => `color ${color}`;
export const countOf = (count: number): string => `count ${count}`;
export const offerOf = (points: string[]): string => `offer ${points.join(' ')}`;
export const keepOf = (point: string): string => `keep ${point}`;

export function parseMove(text: string): Move {
  const [verb, ...words] = text.split(' ');
  const color = COLORS.find((each) => text === choiceOf(each));
  if (color) return { kind: 'swap', color };
  if (/^count \d+$/.test(text)) return { kind: 'count', count: Number(words[0]) };
  if (verb === 'offer') return { kind: 'offer', points: words };
  if (verb === 'keep' && words.length === 1) return { kind: 'keep', point: words[0] };
  return { kind: 'stone', point: text };
}

/** The points that a move names. */
export function pointsIn(move: Move): string[] {
  if (move.kind === 'offer') return move.points;
  return 'point' in move ? [move.point] : [];
}

/** The points inside, or else outside, a square of `width` lines around the centre. */
export interface Zone {
  width: number;
  inside: boolean;
}

/** The square's first and last line, from 0. On an even board the centre is right of and below the middle. */
export function linesOf(size: number, { width }: Zone): [first: number, last: number] {
  const [middle, reach] = [Math.floor(size / 2), Math.floor(width / 2)];
  return [middle - reach, middle + reach];
}

export function isInZone(size: number, zone: Zone | undefined, point: Point): boolean {
  if (!zone) return true;
  const [first, last] = linesOf(size, zone);
  return coordinates(size, point).every((line) => line >= first && line <= last) === zone.inside;
}

/** "inside the central 3×3 (g7–i9)" */
export function zoneWords(size: number, zone: Zone | undefined): Text {
  if (!zone) return text('anywhere', '任意位置');
  const [first, last] = linesOf(size, zone);
  const [from, to] = [makePoint(size, last * size + first), makePoint(size, first * size + last)];
  if (zone.width === 1) return text(`on the centre (${from})`, `天元（${from}）`);
  const square = `${zone.width}×${zone.width}`;
  return zone.inside
    ? text(`inside the central ${square} (${from}–${to})`, `中央 ${square} 之内（${from}–${to}）`)
    : text(`outside the central ${square} (${from}–${to})`, `中央 ${square} 之外（${from}–${to}）`);
}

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
  /** Without `count`, Black offers as many moves as were named in the `count` step. */
  | { kind: 'offer'; count?: number }
  | { kind: 'keep' }
);

/** Yamaguchi states no limit. This many fit in one move's text, and can always be given distinct shapes. */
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

/** Offers are always for the fifth move. */
export const MOVES_BEFORE_OFFERS = 4;

const mostStonesIn = (steps: OpeningStep[]): number =>
  steps.reduceRight((later, step) => {
    if (step.kind === 'swap') return Math.max(later, mostStonesIn(step.or ?? []));
    return later + Number(step.kind === 'stone' || step.kind === 'keep');
  }, 0);

/** How many of a game's moves the opening can govern. */
export const lengthOf = (opening: Opening): number => mostStonesIn(OPENING_RULES[opening].steps);
