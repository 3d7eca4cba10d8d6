import { Budget, type Limits } from './budget';
import { evaluate } from './evaluation';
import { isLegal } from './fouls';
import { CELLS, type Cell, NOWHERE } from './grid';
import { MoveList } from './moves';
import { byPromise, pressureOn, promiseOf } from './policy';
import type { SearchBoard } from './position';
import { isDecided, isLoss, type Score, WIN } from './score';
import { Threat } from './shapes';
import { Bound, boundIn, moveIn, scoreIn, type TranspositionTable } from './table';
import { UNDECIDED, verdict, winByFours } from './threat-search';

export interface Thought {
  /** `NOWHERE` if no point may be played. */
  move: Cell;
  score: Score;
  depth: number;
  nodes: number;
}

const P = {
  fut: 60,
  raz: 100,
  lmpA: 3,
  lmpB: 1,
  lmr: 0.5,
  def: 4,
  four: 8,
  three: 8,
  killer: 150,
  hist: 1,
  gapA: 300,
  gapB: 50,
  gapR: 0,
  iir: 8,
  pvR: 8,
  asp: 40,
  sing: 0,
  cutR: 0,
  ...(globalThis as { P?: object }).P,
};
const PLY = 8;
const MOST_DEPTH = 60;
const MOST_PLIES = 120;
const FIRST = 1 << 20;
const LOG = Float64Array.from({ length: 1024 }, (_, n) => Math.log(Math.max(1, n)));

const lists = Array.from({ length: MOST_PLIES }, () => new MoveList());

class Search {
  best = NOWHERE;
  readonly budget: Budget;
  private readonly killers = new Int32Array(MOST_PLIES + 2);
  private readonly history = new Int32Array(2 * CELLS);

  constructor(
    private readonly board: SearchBoard,
    private readonly table: TranspositionTable,
    limits: Limits,
  ) {
    this.budget = new Budget(limits);
  }

  aspire(guess: Score, depth: number): Score {
    let width = depth < 4 || isDecided(guess) ? 2 * WIN : P.asp;
    for (let score = guess; ; width *= 3) {
      const alpha = Math.max(-WIN, score - width);
      const beta = Math.min(WIN, score + width);
      score = this.search(alpha, beta, depth * PLY, 0);
      if (this.budget.spent || (score > alpha && score < beta)) return score;
    }
  }

  private search(alpha: Score, beta: Score, depth: number, ply: number): Score {
    const { board, table, budget } = this;
    const { side } = board;
    budget.visit();
    if (ply === 0 && board.count(side, Threat.Five)) return verdict(board, ply);
    if (ply > 0) {
      const known = verdict(board, ply);
      if (known !== UNDECIDED) return known;
      if (board.empties === 0) return 0;
      if (board.count(side ^ 1, Threat.Five)) {
        board.play(board.find(side ^ 1, Threat.Five));
        const score = -this.search(-beta | 0, -alpha | 0, depth, ply + 1) | 0;
        board.undo();
        return score;
      }
      if (alpha >= WIN - ply - 5) return alpha;
    }
    const estimate = evaluate(board);
    const narrow = beta - alpha === 1;
    const pressure = pressureOn(board);
    if (depth <= 0 || ply >= MOST_PLIES)
      return estimate >= beta ? estimate : winByFours(board, budget, ply) || estimate;

    if (narrow && !isDecided(beta)) {
      if (estimate - ((P.fut * depth) >> 3) >= beta && pressure < 3) return estimate;
    }
    const entry = table.probe(board);
    if (entry && ply > 0) {
      const score = scoreIn(entry, ply);
      if (
        (table.depth(board) >= depth || isDecided(score)) &&
        boundIn(entry) & (score >= beta ? Bound.AtLeast : score <= alpha ? Bound.AtMost : 0)
      )
        return score;
    }
    if (!entry && ply > 0) {
      const win = winByFours(board, budget, ply);
      if (win) return win;
    }
    if (narrow && !isDecided(alpha) && estimate + ((P.raz * (depth + PLY)) >> 3) <= alpha) return estimate;
    const hint = ply === 0 && this.best ? this.best : moveIn(entry);
    if (!hint && depth > 3 * PLY) depth -= P.iir;

    const list = lists[ply];
    list.fill(board);
    let top = -FIRST;
    for (let index = 0; index < list.length; index++) {
      const cell = list.cells[index];
      let rank = promiseOf(board, cell, pressure) + ((this.history[2 * cell + side] * P.hist) >> 4);
      if (cell === this.killers[ply]) rank += P.killer;
      if (rank > top) top = rank;
      list.ranks[index] = cell === hint ? FIRST : rank;
    }
    this.killers[ply + 2] = NOWHERE;

    let best = -WIN;
    let bestMove = hint;
    let bound = Bound.AtMost;
    let tried = 0;
    const most = P.lmpA + ((P.lmpB * depth * (depth + 16)) >> 7);
    for (let index = 0; index < list.length; index++) {
      if (ply > 0 && tried >= most && !isLoss(best)) break;
      const cell = list.pick(index);
      const gap = Math.max(0, top - list.ranks[index]);
      if (ply > 0 && !isLoss(best) && gap > P.gapA + ((P.gapB * depth) >> 3)) break;
      if (!isLegal(board, cell)) continue;
      const threat = board.threat(side, cell);
      const next =
        depth - (threat >= Threat.Four ? P.four : pressure === 3 ? P.def : threat >= Threat.Three ? P.three : PLY);
      board.play(cell);
      let score = 0;
      if (tried > 0) {
        const reduction =
          depth < 2 * PLY
            ? 0
            : Math.max(0, (PLY * P.lmr * LOG[depth >> 3] * LOG[tried + 1] + gap * P.gapR - (narrow ? 0 : P.pvR)) | 0);
        score = -this.search(-alpha - 1, -alpha | 0, next - reduction, ply + 1) | 0;
        if (score > alpha && reduction > 0) score = -this.search(-alpha - 1, -alpha | 0, next, ply + 1) | 0;
      }
      if (tried === 0 || (score > alpha && score < beta))
        score = -this.search(-beta | 0, -alpha | 0, next, ply + 1) | 0;
      board.undo();
      if (budget.spent) return 0;
      tried++;
      if (score > best) best = score;
      if (score <= alpha) continue;
      alpha = score;
      bestMove = cell;
      bound = Bound.Exact;
      if (ply === 0) this.best = cell;
      if (score >= beta) {
        bound = Bound.AtLeast;
        if (threat < Threat.Four && pressure < 3) {
          this.killers[ply] = cell;
          const bonus = Math.min(400, depth * 4);
          for (let each = 0; each <= index; each++) {
            const slot = 2 * list.cells[each] + side;
            this.history[slot] += (each === index ? bonus : -bonus) - ((this.history[slot] * bonus) >> 11);
          }
        }
        break;
      }
    }
    if (tried === 0) return verdict(board, ply) || (pressure === 3 ? ply + 4 - WIN : 0);
    table.store(board, ply, depth, best, bound, bestMove);
    return best;
  }
}

/** Searches one ply deeper each time, until a limit is reached or the result is certain. */
export function think(board: SearchBoard, table: TranspositionTable, limits: Limits): Thought {
  const search = new Search(board, table, limits);
  const [likeliest = NOWHERE] = byPromise(board);
  let score = verdict(board, 0) || evaluate(board);
  let depth = 0;
  let certain = 0;
  while (depth < (limits.depth ?? MOST_DEPTH) && certain < 4) {
    const found = search.aspire(score, depth + 1);
    if (search.budget.spent) break;
    score = found;
    depth++;
    certain = isDecided(score) ? certain + 1 : 0;
  }
  return { move: search.best || likeliest, score, depth, nodes: search.budget.nodes };
}
