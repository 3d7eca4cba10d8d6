import type { Budget } from './budget';
import { type Cell, NOWHERE } from './grid';
import { candidates } from './moves';
import { evaluate } from './network/network';
import { movesByPolicy } from './policy';
import { PLY } from './pruning';
import { isDecided, type Score } from './score';
import { CERTAIN_SEARCHES, findBestMove, MAX_DEPTH, Search } from './search';
import type { SearchBoard } from './search-board';
import { Threat } from './shapes';
import type { TranspositionTable } from './transposition-table';

export interface ScoredMove {
  /** `NOWHERE` if no point may be played. */
  move: Cell;
  score: Score;
}

export interface Iteration {
  depth: number;
  /** Best first. */
  moves: ScoredMove[];
}

export interface MultiLineOptions {
  table: TranspositionTable;
  budget: Budget;
  /** How many moves to score. */
  count: number;
  /** A move to leave out. */
  without?: Cell;
}

/**
 * Scores the best few moves, one ply deeper each time, until the budget is spent or every result is certain. Each is
 * found by searching without those before it. Only whole iterations are given.
 */
export function* deepen(board: SearchBoard, options: MultiLineOptions): Generator<Iteration> {
  const { table, budget, count, without = NOWHERE } = options;
  const choices = candidates(board).filter((cell) => cell !== without).length;
  if (choices === 0 || board.count(board.side, Threat.Five)) {
    const [move = NOWHERE] = movesByPolicy(board).filter((cell) => cell !== without);
    if (without === NOWHERE)
      yield { depth: 1, moves: [{ move, score: findBestMove(board, table, { depth: 1 }).score }] };
    return;
  }

  const search = new Search(board, table, budget);
  let previous: ScoredMove[] = [];
  for (let depth = 1, certain = 0; depth <= MAX_DEPTH && certain < CERTAIN_SEARCHES; depth++) {
    const moves: ScoredMove[] = [];
    search.excluded = without === NOWHERE ? [] : [without];
    while (moves.length < Math.min(count, choices)) {
      const guess = previous.find(({ move }) => !search.excluded.includes(move));
      search.best = guess?.move ?? NOWHERE;
      const score = search.aspirationSearch(guess?.score ?? evaluate(board), depth * PLY);
      if (budget.spent) return;
      moves.push({ move: search.best, score });
      search.excluded.push(search.best);
    }
    previous = moves.sort((a, b) => b.score - a.score);
    certain = moves.every(({ score }) => isDecided(score)) ? certain + 1 : 0;
    yield { depth, moves };
  }
}
