import { distinctMoves } from '../opening/machine';
import type { Position } from '../position';
import type { Assessment, Figures, Question } from './assessment';

/** What is known of a position apart from the search that is under way. Each candidate's move is `best[0]`. */
export interface Knowledge {
  /** The candidates that are proved to win or to lose. */
  proved: Assessment[];
  /** Set if every move is proved to lose. */
  loss: Assessment | null;
  /** Other candidates, best first, as an earlier search of this `depth` left them. */
  estimates: Assessment[];
  depth: number;
}

export const NO_KNOWLEDGE: Knowledge = { proved: [], loss: null, estimates: [], depth: 0 };

export const NO_FIGURES: Figures = { chance: 0.5, forced: null, best: [], candidates: [], depth: 0, done: false };

const pliesOf = ({ forced }: Assessment): number => forced?.plies ?? 0;

/** The first candidate of each move. Pairs that begin alike are told apart by their second stone. */
function distinct(position: Position, candidates: Assessment[], { goal }: Question): Assessment[] {
  const moves = candidates.map(({ best }) => best.slice(0, goal === 'even-pair' ? 2 : 1).join());
  const kept = goal === 'fifths' ? distinctMoves(position, moves) : [...new Set(moves)];
  return kept.map((move) => candidates[moves.indexOf(move)]);
}

/** Adds what is known to a search's figures. A proof counts for more than an estimate, and a deep one than a shallow. */
export function withKnowledge(position: Position, question: Question, fresh: Figures, known: Knowledge): Figures {
  const { goal, lines, barred } = question;
  const isAllowed = ({ best }: Assessment): boolean => !barred.includes(best[0]);
  const freshProofs = fresh.candidates.filter(({ forced }) => forced);
  const quickestFirst = [...freshProofs, ...known.proved.filter(isAllowed)].sort((a, b) => pliesOf(a) - pliesOf(b));
  const proofs = distinct(position, quickestFirst, question);
  const wins = proofs.filter(({ forced }) => forced?.winner === position.toMove);
  const losses = proofs.filter((proof) => !wins.includes(proof)).reverse();

  const isUnproved = ({ best }: Assessment): boolean => !quickestFirst.some((proof) => proof.best[0] === best[0]);
  const deeper = known.depth > fresh.depth ? known.estimates.filter(isAllowed).filter(isUnproved) : [];
  const estimates = known.loss ? [] : [...deeper, ...fresh.candidates.filter(isUnproved)];

  const all = distinct(position, [...wins, ...estimates, ...losses], question);
  const candidates = goal === 'every' ? all : all.slice(0, lines);
  const verdict = known.loss && !fresh.forced ? known.loss : candidates[0];
  return { ...fresh, ...verdict, candidates, depth: deeper.length > 0 ? known.depth : fresh.depth };
}
