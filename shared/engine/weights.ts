import { Pattern } from './patterns';
import { FREE_THREATS, KINDS, type Kind, THREATS } from './shapes';
import fitted from './weights.json';

const PATTERNS = Pattern.Five + 1;
const PAIRS = (PATTERNS * (PATTERNS + 1)) / 2;

export const SHAPE_TERMS = PATTERNS + PAIRS + THREATS;

/** A kind of shape is weighed as a sum of terms: each of its patterns, each pair of them, and its threat. */
export function termsOf(kind: Kind): number[] {
  const patterns = KINDS[kind];
  if (patterns[0] === Pattern.Dead || patterns[0] > Pattern.Five) return [];
  const terms = [...patterns, PATTERNS + PAIRS + FREE_THREATS[kind]];
  for (let first = 0; first < 3; first++) {
    const row = PATTERNS + (patterns[first] * (patterns[first] + 1)) / 2;
    for (let second = first + 1; second < 4; second++) terms.push(row + patterns[second]);
  }
  return terms;
}

/** Points with no stone in sight gain nothing from the move; if they did, the size of the board would count. */
export const tempoTermsOf = (kind: Kind): number[] => (KINDS[kind][0] > Pattern.OpenOne ? termsOf(kind) : []);

const byKind = (weights: number[], terms: typeof termsOf): Int16Array =>
  Int16Array.from(KINDS, (_, kind) => Math.round(terms(kind).reduce((sum, term) => sum + weights[term], 0)));

/** The sums of `WORTH` and `TEMPO` are this many times finer than a score. */
export const GRAIN = 4;

/** What an empty point is worth to the side that has this shape there. */
export const WORTH = byKind(fitted.worth, termsOf);
/** What it is worth to the side to move, whoever has the shape: the mover may use it or spoil it. */
export const TEMPO = byKind(fitted.tempo, tempoTermsOf);
export const STOCK = Int16Array.from(fitted.stock);

/** How likely a move is to be best, by what it makes and what it takes from the opponent. */
export const ATTACK = byKind(fitted.attack, termsOf);
export const DEFENCE = byKind(fitted.defence, termsOf);
export const CLASH = Int16Array.from(fitted.clash);
export const NEARNESS = Int16Array.from(fitted.nearness);
