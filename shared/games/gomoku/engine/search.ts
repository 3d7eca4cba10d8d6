import { Budget, type SearchLimits } from './budget';
import { isLegal, MoveList } from './moves';
import { evaluate, policyScores } from './network/network';
import { Threat } from './patterns';
import { movesByPolicy } from './policy';
import { isDecided, isLoss, type Score, WIN } from './score';
import { CELLS, type Cell, type ColorIndex, NOWHERE, type SearchBoard } from './search-board';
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

// The numbers for pruning and reductions were chosen by self-play.

/** Depth is counted in eighths of a ply, so that forcing moves can cost less than quiet ones. */
export const PLY = 8;

/** The depth that a move uses up. Stopping a four costs nothing. */
function costOf(threat: Threat, defending: boolean): number {
  if (threat >= Threat.Four) return threat === Threat.Four ? 6 : 5;
  if (defending) return 3;
  return threat >= Threat.Three ? 6 : PLY;
}

/** How far above the window an estimate must be for a search of this depth to be taken as won. */
const reverseFutilityMargin = (depth: number): Score => 8 * depth;

/** How far below it the estimate must be for the search to be given up. */
const futilityMargin = (depth: number): Score => 160 + 20 * depth;

/** Whether to skip the remaining moves. `gap` is how far the next one ranks below the best. */
const isLate = (depth: number, tried: number, gap: number): boolean =>
  tried > 1 + Math.floor((depth * (depth + 2 * PLY)) / 142) || 2 * gap > 300 + 25 * depth;

const LOG = Float64Array.from({ length: 512 }, (_, n) => Math.log(Math.max(1, n)));

/**
 * How much less deeply a move after the first is searched, unless it beats alpha. `lag` is how far the position's
 * estimate is below the window, and `principal` says that the position is on the principal variation.
 */
function reductionOf(depth: number, tried: number, gap: number, lag: Score, principal: boolean): number {
  if (depth < 2 * PLY) return 0;
  const lateness = 5.8 * LOG[Math.floor(depth / PLY)] * LOG[tried + 1];
  const doubt = 0.045 * gap + 0.016 * Math.max(-200, Math.min(200, lag));
  return Math.max(0, (lateness + doubt - (principal ? 10 : 0)) | 0);
}

const UNRANKED = -(1 << 20);
/** A move's history score stays within ±2048, and an eighth of it is added to its policy score. */
const HISTORY_BITS = 11;
const HISTORY_SHIFT = 3;
const MAX_CREDIT = 400;

/** Ranks moves by policy score and the history heuristic: how often each caused a cutoff in this search. */
class Ordering {
  private readonly history = new Int32Array(2 * CELLS);

  /** Lists and ranks the moves, and gives the highest rank. A `hint` that has been tried stays first. */
  rank(board: SearchBoard, list: MoveList, hint: Cell): number {
    list.fill(board, hint);
    const scores = policyScores(board, list);
    let top = UNRANKED;
    for (let index = 0; index < list.length; index++) {
      list.ranks[index] = scores[index] + (this.history[2 * list.cells[index] + board.side] >> HISTORY_SHIFT);
      top = Math.max(top, list.ranks[index]);
    }
    return top;
  }

  /** The move at `index` caused a cutoff, and those before it did not. */
  reward(side: ColorIndex, list: MoveList, index: number, depth: number): void {
    const credit = Math.min(MAX_CREDIT, 4 * depth);
    for (let each = 0; each <= index; each++) {
      const slot = 2 * list.cells[each] + side;
      this.history[slot] += (each === index ? credit : -credit) - ((this.history[slot] * credit) >> HISTORY_BITS);
    }
  }
}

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
    if (board.count(other, Threat.Five)) {
      board.play(board.find(other, Threat.Five));
      const score = this.scoreLastMove(alpha, beta, depth, ply);
      board.undo();
      return score;
    }
    // With no static result, no win is quicker than five plies.
    if (alpha >= WIN - ply - 5) return alpha;

    if (depth <= 0 || ply >= MAX_PLIES) {
      const estimate = this.estimate();
      return estimate >= beta ? estimate : this.winByFours(ply) || estimate;
    }
    const entry = table.probe(board);
    if (entry) {
      const score = scoreIn(entry, ply);
      const isDeepEnough = table.depth >= depth || isDecided(score);
      if (isDeepEnough && causesCutoff(entry, score, alpha, beta)) return score;
    }

    const estimate = this.estimate();
    const prunable = beta - alpha === 1 && !isDecided(alpha) && !isDecided(beta);
    if (prunable && estimate - reverseFutilityMargin(depth) >= beta && !board.count(other, Threat.OpenFour))
      return estimate;
    // The fours of a position that is in the table have been tried.
    const win = entry ? UNDECIDED : this.winByFours(ply);
    if (win !== UNDECIDED) return win;
    if (prunable && estimate + futilityMargin(depth) <= alpha) return estimate;

    // A deep search with no move to start from is wasteful; a shallower one leaves a move for next time.
    const hint = moveIn(entry);
    const reduction = !hint && depth > 3 * PLY ? PLY : 0;
    return this.searchMoves(alpha, beta, depth - reduction, ply, hint, estimate);
  }

  /** About half of the positions were met in an earlier iteration, or by another thread. */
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
    const { board } = this;
    const { side } = board;
    const defending = board.count(side ^ 1, Threat.OpenFour) > 0;
    const isPartial = ply === 0 && this.excluded.length > 0;
    const list = lists[ply];
    // The hint often settles the matter, so the other moves are listed only once it has been tried.
    const hasHint = hint !== NOWHERE && board.isEmpty(hint);
    list.holdOnly(hint);
    let top = hasHint ? UNRANKED : this.ordering.rank(board, list, NOWHERE);

    let alpha = floor;
    let best = -WIN;
    let bestMove = hint;
    let tried = 0;
    for (let index = 0; alpha < beta; index++) {
      if (index === 1 && top === UNRANKED) top = this.ordering.rank(board, list, hint);
      if (index >= list.length) break;
      const cell = list.pick(index);
      const gap = Math.max(0, top - list.ranks[index]);
      // No move is skipped while all those tried lose, so that a reported loss is proved.
      if (ply > 0 && !isLoss(best) && isLate(depth, tried, gap)) break;
      if (!isLegal(board, cell) || (isPartial && this.excluded.includes(cell))) continue;

      const threat = board.threat(side, cell);
      const left = depth - costOf(threat, defending);
      board.play(cell);
      const reduction = tried === 0 ? 0 : reductionOf(depth, tried, gap, alpha - estimate, beta - floor > 1);
      const score =
        tried === 0
          ? this.scoreLastMove(alpha, beta, left, ply)
          : this.searchLateMove(alpha, beta, left, ply, reduction);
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
