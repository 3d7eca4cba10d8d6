import { Pattern } from './patterns';
import fitted from './policy-weights.json';
import { FREE_THREATS, KINDS, THREATS } from './shapes';

const PATTERNS = Pattern.Five + 1;

/** Numbers each pair, and each triple, of patterns that are given strongest first. */
const pair = (a: number, b: number): number => (a * (a + 1)) / 2 + b;
const triple = (a: number, b: number, c: number): number => (a * (a + 1) * (a + 2)) / 6 + pair(b, c);

const FIRST_PAIR = PATTERNS;
const FIRST_THREAT = FIRST_PAIR + pair(PATTERNS, 0);
const FIRST_TRIPLE = FIRST_THREAT + THREATS;

/** A kind of shape is weighed as a sum of terms: its patterns, their pairs, its threat, and their triples. */
export const TERMS: number[][] = KINDS.map(([a, b, c, d], kind) => {
  if (a === Pattern.Dead || a === Pattern.Foul) return [];
  const pairs = [pair(a, b), pair(a, c), pair(a, d), pair(b, c), pair(b, d), pair(c, d)];
  const triples = [triple(a, b, c), triple(a, b, d), triple(a, c, d), triple(b, c, d)];
  return [a, b, c, d].concat(
    pairs.map((term) => FIRST_PAIR + term),
    FIRST_THREAT + FREE_THREATS[kind],
    triples.map((term) => FIRST_TRIPLE + term),
  );
});

const byKind = (weights: number[]): Int16Array =>
  Int16Array.from(TERMS, (terms) => Math.round(terms.reduce((sum, term) => sum + weights[term], 0)));

/** How likely a move is to be best, by what it makes and what it takes from the opponent. */
export const ATTACK = byKind(fitted.attack);
export const DEFENCE = byKind(fitted.defence);
export const THREAT_PAIR = Int16Array.from(fitted.threatPair);
export const NEARNESS = Int16Array.from(fitted.nearness);
