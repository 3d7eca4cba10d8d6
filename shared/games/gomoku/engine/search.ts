import { Budget, type Limits } from './budget';
import { evaluate } from './evaluation';
import { isLegal } from './fouls';
import { type Cell, NOWHERE } from './grid';
import { MoveList } from './moves';
import { Ordering } from './ordering';
import { byPromise } from './policy';
import type { SearchBoard } from './position';
import { costOf, hopelessLag, isLate, PLY, reductionOf, safeLead } from './pruning';
import { isDecided, isLoss, type Score, WIN } from './score';
import { Threat } from './shapes';
import { Bound, moveIn, scoreIn, settles, type TranspositionTable } from './table';
import { UNDECIDED, verdict, winByFours } from './threat-search';

export interface Thought {
  /** `NOWHERE` if no point may be played. */
  move: Cell;
  score: Score;
  depth: number;
  nodes: number;
}

const MOST_DEPTH = 60;
const MOST_PLIES = 120;
const FIRST_WINDOW = 40;
/** Once a result is certain, this many searches may still find a quicker win or a longer defence. */
const CERTAIN_SEARCHES = 4;

const lists = Array.from({ length: MOST_PLIES }, () => new MoveList());

/** Searches one ply deeper each time, until a limit is reached or the result is certain. */
export function think(board: SearchBoard, table: TranspositionTable, limits: Limits): Thought {
  const [likeliest = NOWHERE] = byPromise(board);
  if (board.count(board.side, Threat.Five)) return { move: likeliest, score: WIN - 1, depth: 0, nodes: 0 };

  const budget = new Budget(limits);
  const search = new Search(board, table, budget);
  let score = verdict(board, 0) || evaluate(board);
  let depth = 0;
  for (let certain = 0; depth < (limits.depth ?? MOST_DEPTH) && certain < CERTAIN_SEARCHES; depth++) {
    const found = search.around(score, (depth + 1) * PLY);
    if (budget.spent) break;
    score = found;
    certain = isDecided(score) ? certain + 1 : 0;
  }
  return { move: search.best || likeliest, score, depth, nodes: budget.nodes };
}

/** Principal-variation search. Once the budget is spent its scores mean nothing, and none is kept. */
class Search {
  /** The best first move so far. */
  best = NOWHERE;
  private readonly ordering = new Ordering();

  constructor(
    private readonly board: SearchBoard,
    private readonly table: TranspositionTable,
    private readonly budget: Budget,
  ) {}

  /** Searches the root in a window around a guess, and widens the window until the score falls inside. */
  around(guess: Score, depth: number): Score {
    let score = guess;
    for (let width = depth < 4 * PLY || isDecided(guess) ? 2 * WIN : FIRST_WINDOW; ; width *= 3) {
      const alpha = Math.max(-WIN, score - width);
      const beta = Math.min(WIN, score + width);
      score = this.branch(alpha, beta, depth, 0, this.best, evaluate(this.board));
      if (this.budget.spent || (score > alpha && score < beta)) return score;
    }
  }

  /** Scores the move just played, for the side that played it. Subtracting from 0 avoids -0, which is no integer. */
  private after(alpha: Score, beta: Score, depth: number, ply: number): Score {
    return 0 - this.visit(0 - beta, 0 - alpha, depth, ply + 1);
  }

  /** Tries every way of scoring a position without branching, cheapest first. */
  private visit(alpha: Score, beta: Score, depth: number, ply: number): Score {
    const { board, table, budget } = this;
    const other = board.side ^ 1;
    budget.visit();
    const known = verdict(board, ply);
    if (known !== UNDECIDED || board.empties === 0) return known;
    if (board.count(other, Threat.Five)) {
      board.play(board.find(other, Threat.Five));
      const score = this.after(alpha, beta, depth, ply);
      board.undo();
      return score;
    }
    // With no verdict, no win is quicker than five plies.
    if (alpha >= WIN - ply - 5) return alpha;

    const estimate = evaluate(board);
    if (depth <= 0 || ply >= MOST_PLIES) {
      return estimate >= beta ? estimate : winByFours(board, budget, ply) || estimate;
    }
    const prunable = beta - alpha === 1 && !isDecided(alpha) && !isDecided(beta);
    if (prunable && estimate - safeLead(depth) >= beta && !board.count(other, Threat.OpenFour)) return estimate;

    const entry = table.probe(board);
    if (entry) {
      const score = scoreIn(entry, ply);
      if (settles(entry, score, alpha, beta) && (table.depth(board) >= depth || isDecided(score))) return score;
    } else {
      const win = winByFours(board, budget, ply);
      if (win !== UNDECIDED) return win;
    }
    if (prunable && estimate + hopelessLag(depth) <= alpha) return estimate;

    // A deep search with no move to start from is wasteful; a shallower one leaves a move for next time.
    const hint = moveIn(entry);
    return this.branch(alpha, beta, !hint && depth > 3 * PLY ? depth - PLY : depth, ply, hint, estimate);
  }

  private branch(floor: Score, beta: Score, depth: number, ply: number, hint: Cell, estimate: Score): Score {
    const { board } = this;
    const { side } = board;
    const defending = board.count(side ^ 1, Threat.OpenFour) > 0;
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
      // No move is skipped while all those tried lose, so a loss is never claimed for want of looking.
      if (ply > 0 && !isLoss(best) && isLate(depth, tried, gap)) break;
      if (!isLegal(board, cell)) continue;

      const threat = board.threat(side, cell);
      const left = depth - costOf(threat, defending);
      board.play(cell);
      const score =
        tried === 0
          ? this.after(alpha, beta, left, ply)
          : this.challenge(alpha, beta, left, ply, reductionOf(depth, tried, gap, alpha - estimate, beta - floor > 1));
      board.undo();
      if (this.budget.spent) return 0;

      tried++;
      best = Math.max(best, score);
      if (score <= alpha) continue;
      alpha = score;
      bestMove = cell;
      if (ply === 0) this.best = cell;
      if (score >= beta && threat < Threat.Four && !defending) this.ordering.reward(side, list, index, depth);
    }
    if (tried === 0) return verdict(board, ply) || (defending ? ply + 4 - WIN : 0);

    const bound = best >= beta ? Bound.AtLeast : best > floor ? Bound.Exact : Bound.AtMost;
    this.table.store(board, ply, depth, best, bound, bestMove);
    return best;
  }

  /** A later move is expected to be worse. It earns the full depth, then the full window, by proving otherwise. */
  private challenge(alpha: Score, beta: Score, depth: number, ply: number, reduction: number): Score {
    let score = this.after(alpha, alpha + 1, depth - reduction, ply);
    if (score > alpha && reduction > 0) score = this.after(alpha, alpha + 1, depth, ply);
    return score > alpha && score < beta ? this.after(alpha, beta, depth, ply) : score;
  }
}
