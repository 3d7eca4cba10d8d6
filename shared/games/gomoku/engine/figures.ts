import { otherColor } from '../board';
import { distinctMoves } from '../opening/machine';
import type { Position } from '../position';
import { type Assessment, type Figures, type Question, seeksEven, winsFor } from './assessment';

/** What is known of a position apart from the search that is under way. Each candidate's move is `best[0]`. */
export interface StoredFindings {
  /** The candidates that are proved to win or to lose. */
  proved: Assessment[];
  /** Set if every move is proved to lose. */
  loss: Assessment | null;
  /** Other candidates, best first, as an earlier search of this `depth` left them. */
  estimates: Assessment[];
  depth: number;
}

export const NO_FINDINGS: StoredFindings = { proved: [], loss: null, estimates: [], depth: 0 };

export const NO_FIGURES: Figures = { chance: 0.5, forced: null, best: [], candidates: [], depth: 0, done: false };

const pliesOf = ({ forced }: Assessment): number => forced?.plies ?? 0;

/** Pairs that begin alike are told apart by their second stone. */
const moveOf = ({ best }: Assessment, { goal }: Question): string => best.slice(0, goal === 'even-pair' ? 2 : 1).join();

/** The first candidate of each move, or for fifth moves of each shape. */
function distinct(position: Position, candidates: Assessment[], question: Question): Assessment[] {
  const moves = candidates.map((candidate) => moveOf(candidate, question));
  const kept = question.goal === 'fifths' ? distinctMoves(position, moves) : [...new Set(moves)];
  return kept.map((move) => candidates[moves.indexOf(move)]);
}

/**
 * Adds what is known to a search's figures. A proof counts for more than an estimate, and a deep one than a shallow.
 */
export function withFindings(position: Position, question: Question, fresh: Figures, known: StoredFindings): Figures {
  const { goal, lines, barred } = question;
  const isAllowed = ({ best }: Assessment): boolean => !barred.includes(best[0]);
  const freshProofs = fresh.candidates.filter(({ forced }) => forced);
  const quickestFirst = [...freshProofs, ...known.proved.filter(isAllowed)].sort((a, b) => pliesOf(a) - pliesOf(b));
  const proofs = distinct(position, quickestFirst, question);
  const wins = proofs.filter((proof) => winsFor(position.toMove, proof));
  const losses = proofs.filter((proof) => !wins.includes(proof)).reverse();

  const provedMoves = new Set(quickestFirst.map((proof) => moveOf(proof, question)));
  const isUnproved = (candidate: Assessment): boolean => !provedMoves.has(moveOf(candidate, question));
  // A search for the best move ranks a loss first only if it has found nothing else.
  const findsOnlyLosses = ['best', 'every'].includes(goal) && winsFor(otherColor(position.toMove), fresh);
  const isDeeper = known.depth > fresh.depth && !findsOnlyLosses;
  const deeper = isDeeper ? known.estimates.filter(isAllowed).filter(isUnproved) : [];
  const estimates = known.loss ? [] : [...deeper, ...fresh.candidates.filter(isUnproved)];

  const ranked = seeksEven(question) ? [...estimates, ...freshProofs] : [...wins, ...estimates, ...losses];
  const all = distinct(position, ranked, question);
  const candidates = goal === 'every' ? all : all.slice(0, lines);
  const verdict = known.loss && !fresh.forced ? known.loss : candidates[0];
  return { ...fresh, ...verdict, candidates, depth: deeper.length > 0 ? known.depth : fresh.depth };
}
