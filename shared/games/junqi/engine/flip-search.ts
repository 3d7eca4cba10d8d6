import { type Random, shuffled } from '../../../base';
import { QUIET_LIMITS } from '../endings';
import { fromOf, packMove, toOf } from './battle';
import { FACE_DOWN, type FlipBoard, kindOfCode } from './flip-board';
import { FlipEvaluator } from './flip-value';
import { NONE } from './geometry';
import type { Network } from './network';
import { FLAG, WORTH } from './ranks';

/*
 * The flip game hides nothing, so it gets an alpha-beta search. A flip now is the mean over every piece that it may turn
 * up. A later flip is taken for a pass, as its mean is near that and costs a thousand times as much.
 */

const MAX_PLY = 40;
const MOVES_A_PLY = 400;
/** More than any evaluation, and less for each ply that it takes. */
const WON = 2;
const PER_PLY = 0.002;
/** The side that searches takes a draw for a little worse than an even game. */
const CONTEMPT = 0.08;
/** After the first depth, only this many flips are searched piece by piece, and this much less deeply than moves. */
const DEEPENED_FLIPS = 3;
const FLIP_REDUCTION = 2;

interface FlipEffort {
  depth: number;
  /** How many stations it considers flipping. */
  flips: number;
  /** The most by which it misjudges a move. */
  noise: number;
  /** The first depth is finished whatever it says. */
  hasTime(): boolean;
}

/** A flip is a move that ends where it began. */
interface Choice {
  move: number;
  value: number;
  error: number;
  /** For a flip: how much better than a pass it has been found. */
  gain: number;
}

const isFlip = ({ move }: Choice): boolean => fromOf(move) === toOf(move);
const byValue = (a: Choice, b: Choice): number => b.value + b.error - a.value - a.error;

export class FlipSearch {
  private readonly moves = new Int32Array(MAX_PLY * MOVES_A_PLY);
  /** By side and move: how often it has cut a search short. */
  private readonly history = new Int32Array(2 << 14);
  private readonly evaluator: FlipEvaluator;
  private positions = 0;
  private isStopped = false;
  private mayStop = false;
  private side = 0;

  constructor(
    private readonly board: FlipBoard,
    network: Network,
    private readonly effort: FlipEffort,
    private readonly random: Random,
  ) {
    this.evaluator = new FlipEvaluator(board, network);
  }

  bestMove(): number {
    const { board, effort, random } = this;
    const covered = [...board.at.keys()].filter((station) => board.at[station] === FACE_DOWN);
    const flips = shuffled(random, covered)
      .slice(0, effort.flips)
      .map((station) => packMove(station, station, false));
    const moves = [...this.moves.subarray(0, board.listMoves(this.moves, 0, false)), ...flips];
    const choices = moves.map((move) => ({ move, value: 0, gain: 0, error: (random() - 0.5) * (effort.noise + 1e-4) }));
    this.side = board.toMove;
    this.isStopped = false;
    this.mayStop = false;
    let best = choices[0];
    for (let depth = 1; depth <= effort.depth && choices.length > 1 && Math.abs(best.value) <= 1; depth++) {
      this.weigh(choices, depth);
      if (this.isStopped) break;
      [best] = choices.sort(byValue);
      this.mayStop = true;
    }
    return best.move;
  }

  /** A move that is worse than the best so far gets only a bound. */
  private weigh(choices: Choice[], depth: number): void {
    const flips = choices.filter(isFlip);
    let best = -Infinity;
    if (flips.length > 0) {
      const flipDepth = Math.max(0, depth - 1 - FLIP_REDUCTION);
      const shallow = this.afterPass(flipDepth, -Infinity, Infinity, 1);
      const deepened = depth === 1 ? flips : flips.slice(0, flipDepth > 0 ? DEEPENED_FLIPS : 0);
      for (const flip of deepened) flip.gain = this.afterFlip(toOf(flip.move), flipDepth) - shallow;
      const passed = this.afterPass(depth - 1, -Infinity, Infinity, 1);
      for (const flip of flips) flip.value = flipDepth > 0 && !deepened.includes(flip) ? -Infinity : passed + flip.gain;
      best = Math.max(...flips.map(({ value, error }) => value + error));
    }
    for (const choice of choices.filter((each) => !isFlip(each))) {
      choice.value = this.afterMove(choice.move, depth - 1, best - choice.error - 1e-6, Infinity, 1);
      best = Math.max(best, choice.value + choice.error);
    }
  }

  private afterFlip(station: number, depth: number): number {
    const { board } = this;
    const { quiet, faceDown } = board;
    let total = 0;
    for (let piece = 0; piece < FACE_DOWN; piece++) {
      const count = board.unseen[piece];
      if (count === 0) continue;
      board.flip(station, piece);
      total += count * Math.max(-1, Math.min(1, -this.search(depth, -Infinity, Infinity, 1)));
      board.unflip(station, quiet);
    }
    return total / faceDown;
  }

  private afterPass(depth: number, alpha: number, beta: number, ply: number): number {
    const { board } = this;
    const { quiet } = board;
    board.pass(0);
    const value = -this.search(depth, -beta, -alpha, ply);
    board.pass(quiet);
    return value;
  }

  private afterMove(move: number, depth: number, alpha: number, beta: number, ply: number): number {
    const { board } = this;
    const from = fromOf(move);
    const to = toOf(move);
    const { quiet, at } = board;
    const piece = at[from];
    const defender = at[to];
    board.move(from, to, piece, defender);
    const value = -this.search(depth, -beta, -alpha, ply);
    board.unmove(from, to, piece, defender, quiet);
    return value;
  }

  /** For the side to move. With no depth left, only attacks are followed. */
  private search(depth: number, floor: number, beta: number, ply: number): number {
    const { board, moves } = this;
    const { toMove } = board;
    if ((++this.positions & 127) === 0 && this.mayStop && !this.effort.hasTime()) this.isStopped = true;
    if (this.isStopped) return 0;
    const [hasLost, hasWon] = [board.hasLost(toMove), board.hasLost(1 - toMove)];
    if (hasLost !== hasWon) return (hasWon ? 1 : -1) * (WON - ply * PER_PLY);
    if (hasLost || board.quiet >= QUIET_LIMITS.flip) return toMove === this.side ? -CONTEMPT : CONTEMPT;
    const isQuiescent = depth <= 0 || ply >= MAX_PLY - 1;
    let best = isQuiescent ? this.evaluator.evaluate() : ply * PER_PLY - WON;
    if (best >= beta || ply >= MAX_PLY - 1) return best;
    const start = ply * MOVES_A_PLY;
    const end = board.listMoves(moves, start, isQuiescent);
    for (let index = start; index < end; index++) {
      const move = this.takeBest(index, end);
      const isLate = depth >= 3 && index - start > 5 && board.at[toOf(move)] === NONE;
      const alpha = Math.max(floor, best);
      let value = this.afterMove(move, depth - (isLate ? 3 : 1), alpha, beta, ply + 1);
      if (isLate && value > alpha) value = this.afterMove(move, depth - 1, alpha, beta, ply + 1);
      best = Math.max(best, value);
      if (best < beta) continue;
      this.history[(toMove << 14) | move] += depth * depth;
      return best;
    }
    if (isQuiescent || board.faceDown === 0) return best;
    return Math.max(best, this.afterPass(depth - 1, Math.max(floor, best), beta, ply + 1));
  }

  /** Brings the likeliest of the remaining moves to the front: attacks on the dearest pieces, then by history. */
  private takeBest(start: number, end: number): number {
    const { moves, board, history } = this;
    let [best, highest] = [start, -1];
    for (let index = start; index < end; index++) {
      const victim = board.at[toOf(moves[index])];
      const worth = victim === NONE ? 0 : kindOfCode(victim) === FLAG ? 1000 : WORTH[kindOfCode(victim)];
      const promise = worth * 1e6 + history[(board.toMove << 14) | moves[index]];
      if (promise > highest) [best, highest] = [index, promise];
    }
    const move = moves[best];
    moves[best] = moves[start];
    return move;
  }
}
