import { Budget, type SearchLimits } from './budget';
import { isLegal } from './fouls';
import { type Cell, NOWHERE } from './grid';
import { MoveList } from './moves';
import { evaluate } from './network/network';
import { Ordering } from './ordering';
import { movesByPolicy } from './policy';
import { costOf, futilityMargin, isLate, PLY, reductionOf, reverseFutilityMargin } from './pruning';
import { isDecided, isLoss, type Score, WIN } from './score';
import type { SearchBoard } from './search-board';
import { Threat } from './shapes';
import { staticResult, UNDECIDED, winByFours } from './threat-search';
import { Bound, causesCutoff, moveIn, scoreIn, type TranspositionTable } from './transposition-table';

export interface SearchResult {
  /** `NOWHERE` if no point may be played. */
  move: Cell;
  score: Score;
  depth: number;
  nodes: number;
}

export const MAX_DEPTH = 60;
const MAX_PLIES = 120;
const FIRST_WINDOW = 40;
/** Once a result is certain, this many searches may still find a quicker win or a longer defence. */
export const CERTAIN_SEARCHES = 4;

const lists = Array.from({ length: MAX_PLIES }, () => new MoveList());

/** Searches one ply deeper each time, until a limit is reached or the result is certain. */
export function findBestMove(board: SearchBoard, table: TranspositionTable, limits: SearchLimits): SearchResult {
  const [likeliest = NOWHERE] = movesByPolicy(board);
  if (board.count(board.side, Threat.Five)) return { move: likeliest, score: WIN - 1, depth: 0, nodes: 0 };

  const budget = new Budget(limits);
  const search = new Search(board, table, budget);
  let score = staticResult(board, 0) || evaluate(board);
  let depth = 0;
  for (let certain = 0; depth < (limits.depth ?? MAX_DEPTH) && certain < CERTAIN_SEARCHES; depth++) {
    const found = search.aspirationSearch(score, (depth + 1) * PLY);
    if (budget.spent) break;
    score = found;
    certain = isDecided(score) ? certain + 1 : 0;
  }
  return { move: search.best || likeliest, score, depth, nodes: budget.nodes };
}

/** Principal-variation search. Once the budget is spent its scores mean nothing, and none is kept. */
export class Search {
  /** The best first move so far. */
  best = NOWHERE;
  /** First moves that are not to be tried. At least one legal candidate must be left. */
  excluded: Cell[] = [];
  private readonly ordering = new Ordering();

  constructor(
    private readonly board: SearchBoard,
    private readonly table: TranspositionTable,
    private readonly budget: Budget,
  ) {}

  /** Searches the root in a window around a guess, and widens the window until the score falls inside. */
  aspirationSearch(guess: Score, depth: number): Score {
    let score = guess;
    const needsFullWindow = depth < 4 * PLY || isDecided(guess);
    for (let width = needsFullWindow ? 2 * WIN : FIRST_WINDOW; ; width *= 3) {
      const alpha = Math.max(-WIN, score - width);
      const beta = Math.min(WIN, score + width);
      score = this.searchMoves(alpha, beta, depth, 0, this.best, evaluate(this.board));
      if (this.budget.spent || (score > alpha && score < beta)) return score;
    }
  }

  /** Scores the move just played, for the side that played it. Subtracting from 0 avoids -0, which is no integer. */
  private scoreLastMove(alpha: Score, beta: Score, depth: number, ply: number): Score {
    return 0 - this.visit(0 - beta, 0 - alpha, depth, ply + 1);
  }

  /** Tries every way of scoring a position without branching, cheapest first. */
  private visit(alpha: Score, beta: Score, depth: number, ply: number): Score {
    const { board, table, budget } = this;
    const other = board.side ^ 1;
    budget.visit();
    const known = staticResult(board, ply);
    if (known !== UNDECIDED || board.empties === 0) return known;
    if (board.count(other, Threat.Five)) {
      board.play(board.find(other, Threat.Five));
      const score = this.scoreLastMove(alpha, beta, depth, ply);
      board.undo();
      return score;
    }
    // With no static result, no win is quicker than five plies.
    if (alpha >= WIN - ply - 5) return alpha;

    if (depth <= 0 || ply >= MAX_PLIES) {
      const estimate = evaluate(board);
      return estimate >= beta ? estimate : winByFours(board, budget, ply) || estimate;
    }
    const entry = table.probe(board);
    if (entry) {
      const score = scoreIn(entry, ply);
      const isDeepEnough = table.depth >= depth || isDecided(score);
      if (isDeepEnough && causesCutoff(entry, score, alpha, beta)) return score;
    }

    const estimate = evaluate(board);
    const prunable = beta - alpha === 1 && !isDecided(alpha) && !isDecided(beta);
    if (prunable && estimate - reverseFutilityMargin(depth) >= beta && !board.count(other, Threat.OpenFour))
      return estimate;
    // The fours of a position that is in the table have been tried.
    const win = entry ? UNDECIDED : winByFours(board, budget, ply);
    if (win !== UNDECIDED) return win;
    if (prunable && estimate + futilityMargin(depth) <= alpha) return estimate;

    // A deep search with no move to start from is wasteful; a shallower one leaves a move for next time.
    const hint = moveIn(entry);
    const reduction = !hint && depth > 3 * PLY ? PLY : 0;
    return this.searchMoves(alpha, beta, depth - reduction, ply, hint, estimate);
  }

  private searchMoves(floor: Score, beta: Score, depth: number, ply: number, hint: Cell, estimate: Score): Score {
    const { board } = this;
    const { side } = board;
    const defending = board.count(side ^ 1, Threat.OpenFour) > 0;
    const isPartial = ply === 0 && this.excluded.length > 0;
    const list = lists[ply];
    list.fill(board);
    const top = this.ordering.rank(board, list, hint);

    let alpha = floor;
    let best = -WIN;
    let bestMove = hint;
    let tried = 0;
    for (let index = 0; index < list.length && alpha < beta; index++) {
      const cell = list.pick(index);
      const gap = Math.max(0, top - list.ranks[index]);
      // No move is skipped while all those tried lose, so that a reported loss is proved.
      if (ply > 0 && !isLoss(best) && isLate(depth, tried, gap)) break;
      if (!isLegal(board, cell) || (isPartial && this.excluded.includes(cell))) continue;

      const threat = board.threat(side, cell);
      const left = depth - costOf(threat, defending);
      board.play(cell);
      const score =
        tried === 0
          ? this.scoreLastMove(alpha, beta, left, ply)
          : this.searchLateMove(
              alpha,
              beta,
              left,
              ply,
              reductionOf(depth, tried, gap, alpha - estimate, beta - floor > 1),
            );
      board.undo();
      if (this.budget.spent) return 0;

      tried++;
      best = Math.max(best, score);
      if (score <= alpha) continue;
      alpha = score;
      bestMove = cell;
      if (ply === 0) this.best = cell;
      const isQuiet = threat < Threat.Four && !defending;
      if (score >= beta && isQuiet) this.ordering.reward(side, list, index, depth);
    }
    if (tried === 0) return staticResult(board, ply) || (defending ? ply + 4 - WIN : 0);

    const bound = best >= beta ? Bound.AtLeast : best > floor ? Bound.Exact : Bound.AtMost;
    if (!isPartial) this.table.store(board, ply, depth, best, bound, bestMove);
    return best;
  }

  /** Searches with a null window at reduced depth. If that beats alpha, repeats at full depth, then full window. */
  private searchLateMove(alpha: Score, beta: Score, depth: number, ply: number, reduction: number): Score {
    let score = this.scoreLastMove(alpha, alpha + 1, depth - reduction, ply);
    if (score > alpha && reduction > 0) score = this.scoreLastMove(alpha, alpha + 1, depth, ply);
    return score > alpha && score < beta ? this.scoreLastMove(alpha, beta, depth, ply) : score;
  }
}
