import { candidates, legalMoves } from './moves';
import { FREE_THREATS, KINDS, Pattern, THREATS, Threat } from './patterns';
import fitted from './policy-weights.json';
import { CELLS, type Cell, columnOf, rowOf, type SearchBoard } from './search-board';

// A linear policy, which reads only a point's own shapes. The novice uses it because it can be given shapes with some
// lines hidden, and the solver because keeping the network up to date would slow it.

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
const THREAT_PAIR = Int16Array.from(fitted.threatPair);
export const NEARNESS = Int16Array.from(fitted.nearness);

const FAR = 5;
export const OFFSETS = (FAR + 1) ** 2;

/** Classifies the difference of two cells by its longer and its shorter side. */
const OFFSET_OF = Uint8Array.from({ length: 2 * CELLS }, (_, index) => {
  const across = Math.min(FAR, Math.abs(columnOf(index + 16) - 16));
  const down = Math.min(FAR, Math.abs(rowOf(index + 16) - 32));
  return Math.max(across, down) * (FAR + 1) + Math.min(across, down);
});

/** The strongest threat that the opponent could make next, ranked from 0 to 3. */
export function pressureOn(board: SearchBoard): number {
  const other = board.side ^ 1;
  if (board.facesOpenThree) return 3;
  if (board.count(other, Threat.FourThree)) return 2;
  return board.count(other, Threat.TwoThrees) ? 1 : 0;
}

export const threatPairTerm = (board: SearchBoard, cell: Cell, pressure: number): number =>
  (pressure * THREATS + board.threat(board.side, cell)) * THREATS + board.threat(board.side ^ 1, cell);

export const nearnessTerm = (board: SearchBoard, cell: Cell, ago: number): number =>
  (ago - 1) * OFFSETS + OFFSET_OF[CELLS + cell - board.recent(ago)];

/** How good a move looks before any search. */
const policyScore = (board: SearchBoard, cell: Cell, pressure: number): number =>
  ATTACK[board.kind(board.side, cell)] +
  DEFENCE[board.kind(board.side ^ 1, cell)] +
  THREAT_PAIR[threatPairTerm(board, cell, pressure)] +
  NEARNESS[nearnessTerm(board, cell, 1)] +
  NEARNESS[nearnessTerm(board, cell, 2)];

/** Sorts moves in place, most promising first. */
export function byPolicy(board: SearchBoard, cells: Cell[]): Cell[] {
  const pressure = pressureOn(board);
  return cells.sort((a, b) => policyScore(board, b, pressure) - policyScore(board, a, pressure));
}

/** The candidates, most promising first; or, where there are none, whatever is legal. */
export function movesByPolicy(board: SearchBoard): Cell[] {
  const near = candidates(board);
  return byPolicy(board, near.length > 0 ? near : legalMoves(board));
}
