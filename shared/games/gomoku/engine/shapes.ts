import { Pattern } from './patterns';

/** The patterns that one side would make at a point: four bits for each direction. An occupied point has 0. */
export type Shape = number;

export const SHAPES = 1 << 16;

export const patternOf = (shape: Shape, direction: number): Pattern => (shape >> (4 * direction)) & 15;

export const withPattern = (shape: Shape, direction: number, pattern: Pattern): Shape =>
  (shape & ~(15 << (4 * direction))) | (pattern << (4 * direction));

/** Strongest first. */
export const patternsOf = (shape: Shape): Pattern[] =>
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
