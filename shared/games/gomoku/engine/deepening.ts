import type { Budget } from './budget';
import { candidates } from './moves';
import { evaluate } from './network/network';
import { Threat } from './patterns';
import { movesByPolicy } from './policy';
import { isDecided } from './score';
import { CERTAIN_SEARCHES, cellsOf, findBestMove, MAX_DEPTH, type ScoredMove, Search } from './search';
import { type Cell, NOWHERE, type SearchBoard } from './search-board';
import { PLY } from './selectivity';
import { fivePoints } from './solver/fours';
import type { TranspositionTable } from './transposition-table';

/* Scores several moves of one position, one ply deeper each time. Only whole iterations are given. */

export interface Iteration {
  depth: number;
  /** Best first. */
  moves: ScoredMove[];
}

export interface SearchResources {
  table: TranspositionTable;
  budget: Budget;
}

interface MultiLineOptions extends SearchResources {
  /** How many moves to score. */
  count: number;
  /** Moves to leave out. */
  without?: Cell[];
}

/**
 * The best few moves, until the budget is spent or every result is certain. Each is found by searching without those
 * before it.
 */
export function* deepen(board: SearchBoard, options: MultiLineOptions): Generator<Iteration> {
  const { table, budget, count, without = [] } = options;
  const choices = candidates(board).filter((cell) => !without.includes(cell)).length;
  if (choices === 0 || board.count(board.side, Threat.Five)) {
    const [likeliest = NOWHERE] = movesByPolicy(board);
    const move = [likeliest, ...fivePoints(board, board.side)].find((cell) => !without.includes(cell));
    if (move !== undefined)
      yield { depth: 1, moves: [{ move, score: findBestMove(board, table, { depth: 1 }).score }] };
    return;
  }

  const search = new Search(board, table, budget);
  let previous: ScoredMove[] = [];
  for (let depth = 1, certain = 0; depth <= MAX_DEPTH && certain < CERTAIN_SEARCHES; depth++) {
    const moves: ScoredMove[] = [];
    search.excluded = [...without];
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

interface EachOptions extends SearchResources {
  /** Puts the moves of an iteration in order, and may drop some. */
  select(moves: ScoredMove[], depth: number): ScoredMove[];
  /** For a second thread, so that the two meet in the middle and each finds the other's work in the table. */
  backwards?: boolean;
}

/** Each of the moves in a search of its own, until the budget is spent or every result is certain. */
export function* deepenEach(board: SearchBoard, first: ScoredMove[], options: EachOptions): Generator<Iteration> {
  const { table, budget, select, backwards } = options;
  const search = new Search(board, table, budget);
  let moves = first;
  for (let depth = 1; depth <= MAX_DEPTH && moves.some(({ score }) => !isDecided(score)); depth++) {
    moves = moves.map((move) => ({ ...move }));
    for (const move of backwards ? [...moves].reverse() : moves) {
      if (!isDecided(move.score)) move.score = search.aspirationSearch(move.score, (depth - 1) * PLY, cellsOf(move));
      if (budget.spent) return;
    }
    moves = select(moves, depth);
    yield { depth, moves };
  }
}
