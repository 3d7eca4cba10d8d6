import { Budget, type SearchLimits } from './budget';
import { isLegal } from './moves';
import { evaluate } from './network/network';
import { MoveHistory, MovePicker } from './ordering';
import { Threat } from './patterns';
import { movesByPolicy } from './policy';
import { isDecided, isLoss, type Score, WIN } from './score';
import { type Cell, NOWHERE, type SearchBoard } from './search-board';
import {
  costOf,
  FIRST_MOVE_DISCOUNT,
  futilityMargin,
  horizonOf,
  isLate,
  PLY,
  reductionOf,
  reverseFutilityMargin,
  skipsDullMoves,
  unguidedReduction,
} from './selectivity';
import { staticResult, UNDECIDED, winByFours } from './threat-search';
import {
  Bound,
  causesCutoff,
  moveIn,
  NO_ESTIMATE,
  NO_FOURS_WIN,
  scoreIn,
  type TranspositionTable,
} from './transposition-table';

export interface ScoredMove {
  /** `NOWHERE` if no point may be played. */
  move: Cell;
  /** The reply that goes with it, where a pair of stones is scored. */
  second?: Cell;
  score: Score;
}

export const cellsOf = ({ move, second }: ScoredMove): Cell[] => (second ? [move, second] : [move]);

export interface SearchResult extends ScoredMove {
  depth: number;
  nodes: number;
}

export const MAX_DEPTH = 60;
const MAX_PLIES = 120;
const FIRST_WINDOW = 40;
/** Once a result is certain, this many searches may still find a quicker win or a longer defence. */
export const CERTAIN_SEARCHES = 4;

/** Threads divide the moves of a position between them from this depth on. */
const SHARED_DEPTH = 6;

const pickers = Array.from({ length: MAX_PLIES }, () => new MovePicker());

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
  private readonly history = new MoveHistory();
  /** The network's score at each ply of the present line, after two places that stay 0. */
  private readonly estimates = new Int32Array(MAX_PLIES + 2);

  constructor(
    private readonly board: SearchBoard,
    private readonly table: TranspositionTable,
    private readonly budget: Budget,
  ) {}

  /**
   * Searches in a window around a guess, and widens the window until the score falls inside. If `line` has moves, the
   * root is scored as if they had to be played.
   */
  aspirationSearch(guess: Score, depth: number, line: Cell[] = []): Score {
    let score = guess;
    const needsFullWindow = depth < 4 * PLY || isDecided(guess);
    for (let width = needsFullWindow ? 2 * WIN : FIRST_WINDOW; ; width *= 3) {
      const alpha = Math.max(-WIN, score - width);
      const beta = Math.min(WIN, score + width);
      score =
        line.length > 0
          ? this.scoreLine(line, alpha, beta, depth, 0)
          : this.searchMoves(alpha, beta, depth, 0, this.best, this.estimate());
      if (this.budget.spent || (score > alpha && score < beta)) return score;
    }
  }

  private scoreLine(line: Cell[], alpha: Score, beta: Score, depth: number, ply: number): Score {
    const { board } = this;
    if (ply === line.length) return this.visit(alpha, beta, depth, ply);
    if (board.threat(board.side, line[ply]) === Threat.Five) return WIN - ply - 1;
    return 0 - board.after(line[ply], () => this.scoreLine(line, 0 - beta, 0 - alpha, depth, ply + 1));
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
    if (board.facesFour) {
      board.play(board.find(other, Threat.Five));
      const score = this.scoreLastMove(alpha, beta, depth, ply);
      board.undo();
      return score;
    }
    // With no static result, no win is quicker than five plies.
    if (alpha >= WIN - ply - 5) return alpha;

    const defending = board.facesOpenThree;
    if (depth <= horizonOf(defending) || ply >= MAX_PLIES) {
      const estimate = this.estimate();
      return estimate >= beta ? estimate : this.winByFours(ply) || estimate;
    }
    const entry = table.probe(board);
    const stored = scoreIn(entry, ply);
    if (table.settles(entry, stored, depth, alpha, beta)) return stored;

    let estimate = this.estimate();
    const isImproving = estimate > this.estimates[ply];
    this.estimates[ply + 2] = estimate;
    // Even a shallow search is a better guide than the network.
    if (!isDecided(stored) && causesCutoff(entry, stored, estimate, estimate)) estimate = stored;

    const prunable = beta - alpha === 1 && !isDecided(alpha) && !isDecided(beta);
    if (prunable && !defending && estimate - reverseFutilityMargin(depth, isImproving) >= beta)
      return (estimate + beta) >> 1;
    // The fours of a position that is in the table have been tried.
    const win = entry ? UNDECIDED : this.winByFours(ply);
    if (win !== UNDECIDED) return win;
    if (prunable && estimate + futilityMargin(depth) <= alpha) return estimate;

    const hint = moveIn(entry);
    return this.searchMoves(alpha, beta, hint ? depth : depth - unguidedReduction(depth), ply, hint, estimate);
  }

  /** Many positions were met in an earlier iteration, or by another thread. */
  private estimate(): Score {
    const { board, table } = this;
    const known = table.estimate(board);
    if (known !== NO_ESTIMATE) return known >> 1;
    const score = evaluate(board);
    table.storeEstimate(board, 2 * score);
    return score;
  }

  private winByFours(ply: number): Score {
    const { board, table, budget } = this;
    const known = table.estimate(board);
    if (known & NO_FOURS_WIN) return UNDECIDED;
    const win = winByFours(board, budget, ply);
    if (win === UNDECIDED && !budget.spent) table.storeEstimate(board, known | NO_FOURS_WIN);
    return win;
  }

  private searchMoves(floor: Score, beta: Score, depth: number, ply: number, hint: Cell, estimate: Score): Score {
    const { board, table } = this;
    const { side } = board;
    const defending = board.facesOpenThree;
    const isPartial = ply === 0 && this.excluded.length > 0;
    const isShared = depth >= SHARED_DEPTH;
    const picker = pickers[ply];
    picker.start(board.isEmpty(hint) ? hint : NOWHERE, defending, ply > 0 && skipsDullMoves(depth));

    let alpha = floor;
    let best = -WIN;
    let bestMove = hint;
    let tried = 0;
    while (alpha < beta) {
      const cell = picker.next(board, this.history);
      if (cell === NOWHERE) break;
      const { gap, index, isRetry } = picker;
      // No move is skipped while all those tried lose, so that a reported loss is proved.
      if (ply > 0 && !isRetry && !isLoss(best) && isLate(depth, index, gap)) {
        picker.skipRest();
        continue;
      }
      if (!isLegal(board, cell) || (isPartial && this.excluded.includes(cell))) continue;
      if (isShared && tried > 0 && ply > 0) {
        // Another thread may have finished this position meanwhile.
        const entry = table.probe(board);
        if (table.settles(entry, scoreIn(entry, ply), depth, floor, beta)) return scoreIn(entry, ply);
      }

      const threat = board.threat(side, cell);
      const left = depth - costOf(threat, defending);
      board.play(cell);
      if (isShared && !table.claim(board) && tried > 0 && !isRetry) {
        board.undo();
        picker.postpone();
        continue;
      }
      const reduction = tried === 0 ? 0 : reductionOf(depth, index, gap, alpha - estimate, beta - floor > 1);
      const score =
        tried === 0
          ? this.scoreLastMove(alpha, beta, left + FIRST_MOVE_DISCOUNT, ply)
          : this.searchLateMove(alpha, beta, left, ply, reduction);
      if (isShared) table.release(board);
      board.undo();
      if (this.budget.spent) return 0;

      tried++;
      best = Math.max(best, score);
      if (score <= alpha) continue;
      alpha = score;
      bestMove = cell;
      if (ply === 0) this.best = cell;
      if (score >= beta && threat < Threat.Four) this.history.reward(board, picker, depth);
    }
    if (tried === 0) return staticResult(board, ply) || (defending ? ply + 4 - WIN : 0);

    const bound = best >= beta ? Bound.AtLeast : best > floor ? Bound.Exact : Bound.AtMost;
    if (!isPartial) table.store(board, ply, Math.max(0, depth), best, bound, bestMove);
    return best;
  }

  /** Searches with a null window at reduced depth. If that beats alpha, repeats at full depth, then full window. */
  private searchLateMove(alpha: Score, beta: Score, depth: number, ply: number, reduction: number): Score {
    let score = this.scoreLastMove(alpha, alpha + 1, depth - reduction, ply);
    if (score > alpha && reduction > 0) score = this.scoreLastMove(alpha, alpha + 1, depth, ply);
    return score > alpha && score < beta ? this.scoreLastMove(alpha, beta, depth, ply) : score;
  }
}
