import type { Rule } from '../board';

/**
 * What a stone would make of one line through an empty point. Each pattern is defined by what one more stone can turn
 * it into; the wide ones have more ways to get there.
 */
export enum Pattern {
  Dead,
  One,
  OpenOne,
  Two,
  OpenTwo,
  WideOpenTwo,
  WidestOpenTwo,
  Three,
  WideThree,
  OpenThree,
  WideOpenThree,
  Four,
  OpenFour,
  Five,
  /** Black's overline, or two fours in one line, under Renju. */
  Foul,
}

type Overline = 'wins' | 'fails' | 'fouls';

const OVERLINES: Record<Rule, [black: Overline, white: Overline]> = {
  freestyle: ['wins', 'wins'],
  standard: ['fails', 'fails'],
  renju: ['fouls', 'wins'],
};

/** Gives the pattern at the centre of a window, from bit sets of own stones and of all that blocks them. */
function classifier(reach: number, overline: Overline): (own: number, blocked: number) => Pattern {
  const known = new Map<number, Pattern>();

  function classifyCached(own: number, blocked: number): Pattern {
    const key = (own << 11) | blocked;
    const pattern = known.get(key) ?? classify(own, blocked);
    known.set(key, pattern);
    return pattern;
  }

  function classify(own: number, blocked: number): Pattern {
    let run = 1;
    for (let place = reach + 1; (own >> place) & 1; place++) run++;
    for (let place = reach - 1; place >= 0 && (own >> place) & 1; place--) run++;
    if (run === 5 || (run > 5 && overline === 'wins')) return Pattern.Five;
    if (run > 5) return overline === 'fouls' ? Pattern.Foul : Pattern.Dead;

    const next: Pattern[] = [];
    for (let place = reach - 4; place <= reach + 4; place++) {
      if (place !== reach && !(((own | blocked) >> place) & 1)) next.push(classifyCached(own | (1 << place), blocked));
    }
    const ways = (least: Pattern) => next.filter((pattern) => pattern >= least && pattern !== Pattern.Foul).length;

    if (ways(Pattern.Five) > 1) return overline === 'fouls' && run !== 4 ? Pattern.Foul : Pattern.OpenFour;
    if (ways(Pattern.Five)) return Pattern.Four;
    if (ways(Pattern.OpenFour)) return ways(Pattern.OpenFour) > 1 ? Pattern.WideOpenThree : Pattern.OpenThree;
    if (ways(Pattern.Four)) return ways(Pattern.Four) > 2 ? Pattern.WideThree : Pattern.Three;
    if (ways(Pattern.OpenThree) > 3) return Pattern.WidestOpenTwo;
    if (ways(Pattern.OpenThree)) return ways(Pattern.OpenThree) > 2 ? Pattern.WideOpenTwo : Pattern.OpenTwo;
    if (ways(Pattern.Three)) return Pattern.Two;
    if (ways(Pattern.OpenTwo)) return Pattern.OpenOne;
    return ways(Pattern.Two) ? Pattern.One : Pattern.Dead;
  }

  return classifyCached;
}

/** How far a window looks to each side. Telling five from six takes one more point. */
export const reachOf = (rule: Rule): number => (rule === 'freestyle' ? 4 : 5);

const classifiers: Partial<Record<Rule, ReturnType<typeof classifier>[]>> = {};

/**
 * Black's pattern in the low four bits and White's in the next four, at the empty centre of a window. The window is a
 * bit set of each side's stones; a place off the board is in both.
 */
export function patternsIn(rule: Rule, black: number, white: number): number {
  classifiers[rule] ??= OVERLINES[rule].map((overline) => classifier(reachOf(rule), overline));
  const [forBlack, forWhite] = classifiers[rule];
  return forBlack(black & ~white, white) | (forWhite(white & ~black, black) << 4);
}

/** The patterns that one side would make at a point: four bits for each direction. An occupied point has 0. */
export type PointShape = number;

export const SHAPES = 1 << 16;

export const patternOf = (shape: PointShape, direction: number): Pattern => (shape >> (4 * direction)) & 15;

export const withPattern = (shape: PointShape, direction: number, pattern: Pattern): PointShape =>
  (shape & ~(15 << (4 * direction))) | (pattern << (4 * direction));

/** Strongest first. */
export const patternsOf = (shape: PointShape): Pattern[] =>
  [0, 1, 2, 3].map((direction) => patternOf(shape, direction)).sort((a, b) => b - a);

/** What a shape amounts to. A *lead* is an open two or a closed three: one stone short of forcing a reply. */
export enum Threat {
  None,
  /** Barred to Black under Renju, unless one of two threes proves false. */
  PossibleFoul,
  Lead,
  TwoLeads,
  Three,
  ThreeWithLead,
  TwoThrees,
  Four,
  FourWithLead,
  FourThree,
  /** An open four or two fours: there will be two ways to make five. */
  OpenFour,
  Five,
}

export const THREATS = Threat.Five + 1;

function threatOf(patterns: Pattern[], restricted: boolean): Threat {
  const count = (least: Pattern, most: Pattern) => patterns.filter((each) => each >= least && each <= most).length;
  const fours = count(Pattern.Four, Pattern.OpenFour);
  const threes = count(Pattern.OpenThree, Pattern.WideOpenThree);
  const leads = count(Pattern.OpenTwo, Pattern.WideThree);
  if (patterns.includes(Pattern.Five)) return Threat.Five;
  if (restricted && (patterns.includes(Pattern.Foul) || fours > 1 || threes > 1)) return Threat.PossibleFoul;
  if (fours > 1 || patterns.includes(Pattern.OpenFour)) return Threat.OpenFour;
  if (fours && threes) return Threat.FourThree;
  if (fours) return leads ? Threat.FourWithLead : Threat.Four;
  if (threes > 1) return Threat.TwoThrees;
  if (threes) return leads ? Threat.ThreeWithLead : Threat.Three;
  if (leads > 1) return Threat.TwoLeads;
  return leads ? Threat.Lead : Threat.None;
}

/** Shapes that differ only in the order of their directions are of one kind. */
export type ShapeKind = number;

export const KIND_OF = new Uint16Array(SHAPES);
/** The patterns of each kind, strongest first. */
export const KINDS: Pattern[][] = [];

for (let shape = 0; shape < SHAPES; shape++) {
  let direction = 0;
  while (direction < 3 && patternOf(shape, direction) >= patternOf(shape, direction + 1)) direction++;
  if (direction === 3) {
    KIND_OF[shape] = KINDS.push(patternsOf(shape)) - 1;
  } else {
    // Swapping the two that are out of order gives a smaller number, whose kind is known.
    const moved = withPattern(shape, direction, patternOf(shape, direction + 1));
    KIND_OF[shape] = KIND_OF[withPattern(moved, direction + 1, patternOf(shape, direction))];
  }
}

/** The threat of each kind, for a free player and for Black under Renju. */
export const FREE_THREATS = Uint8Array.from(KINDS, (patterns) => threatOf(patterns, false));
const RESTRICTED_THREATS = Uint8Array.from(KINDS, (patterns) => threatOf(patterns, true));

/** The threat of each shape for a free player, and then for Black under Renju. */
export const THREAT_OF = new Uint8Array(2 * SHAPES);

for (let shape = 0; shape < SHAPES; shape++) {
  THREAT_OF[shape] = FREE_THREATS[KIND_OF[shape]];
  THREAT_OF[SHAPES + shape] = RESTRICTED_THREATS[KIND_OF[shape]];
}
