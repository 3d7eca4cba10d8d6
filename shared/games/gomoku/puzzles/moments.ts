import { PASS } from '../board';
import { chanceOf, isWin } from '../engine/score';
import type { SearchResult } from '../engine/search';
import { type Cell, cellNamed, nameOf, SearchBoard } from '../engine/search-board';
import { MAX_WIN_MOVES, type Win } from '../engine/solver/fours';
import { lineAfter, type Position, place, positionOf } from '../position';
import { withAnswer } from './compose';
import { findWinNear, HOLDING_NODES, judge, REFUTING_MOVES, replies, searchFor, solverFor } from './judge';
import type { Moment, Moments, PlayedGame, Puzzle, TurningPoint } from './puzzle';

/*
 * Finds what a player can learn from a finished game, as puzzles. The work is bounded in nodes, so a game gets the same
 * answer on any machine.
 */

/** For a first look at each move. */
const GLANCE_NODES = 3000;
/** For the move that shows the loss to have been avoidable: as much as a review gives a position. */
const CONFIRMING_NODES = 100_000;
/** The search for the losing move stops at about this much work, so that a phone answers in time. */
const MAX_NODES = 300_000;
/** A loss is not blamed on anything that came before the player last had this chance. */
const STILL_OPEN = 0.4;
/** A move that leaves less than this chance only puts the loss off: a longer search often proves it. */
const LEAST_CHANCE = 0.1;
/** The least fall in chance that is blamed. It is well above a review's 25 points, as these searches are shorter. */
const LEAST_FALL = 0.4;
/** How many defences are tried in one position, and how many of those that hold are given. */
const MAX_TRIED = 8;
const MAX_ANSWERS = 3;
/** A missed win is by fours, and no longer than this. */
const MISSED_WIN_MOVES = 4;
const MAX_MISSED_WINS = 2;

interface Turn {
  ply: number;
  before: Position;
  played: string;
}

function turnsOf({ line, color, given }: PlayedGame): Turn[] {
  const turns: Turn[] = [];
  let before = positionOf(lineAfter(line, given));
  for (const played of line.moves.slice(given)) {
    if (before.toMove === color) turns.push({ ply: before.moves.length + 1, before, played });
    before = place(before, played);
  }
  return turns;
}

/** The win by fours that the player had, as a puzzle. */
function winAt({ before }: Turn): Puzzle | null {
  const win = solverFor(new SearchBoard(before), GLANCE_NODES).fours.findShortest(MISSED_WIN_MOVES);
  return win && withAnswer(lineAfter(before), { kind: 'win', by: 'fours', moves: win.moves });
}

/** Looks back from the end of a lost game for the last move that had an alternative. */
class LossSearch {
  private nodes = 0;

  find(turns: Turn[]): TurningPoint | null {
    for (const turn of [...turns].reverse()) {
      const board = new SearchBoard(turn.before);
      const best = this.search(board, GLANCE_NODES);
      const bestChance = chanceOf(best.score);
      if (bestChance < LEAST_CHANCE) continue;
      // A pass cannot be drawn on the board, and what came before it is not to blame.
      if (turn.played === PASS) break;
      const got = this.outlookAfter(board, cellNamed(board.size, turn.played), GLANCE_NODES);
      const found = bestChance - got.chance >= LEAST_CHANCE && this.blame(turn, board, best.move);
      if (found) return found;
      if (got.chance >= STILL_OPEN || this.nodes >= MAX_NODES) break;
    }
    return null;
  }

  private blame(turn: Turn, board: SearchBoard, likeliest: Cell): TurningPoint | null {
    const { ply, before } = turn;
    const names = (cells: Cell[]): string[] => cells.map((cell) => nameOf(board.size, cell));
    const played = cellNamed(board.size, turn.played);
    const loss = this.lossAfter(board, played);
    const got = loss
      ? { move: loss.line[0], chance: 0, isLost: true }
      : this.outlookAfter(board, played, HOLDING_NODES);
    const leastChance = got.isLost ? LEAST_CHANCE : got.chance + LEAST_FALL;
    if (leastChance > 1) return null;
    const common = { ply, reply: nameOf(board.size, got.move), isProved: got.isLost };
    const win = winAt(turn);
    if (win) return { ...common, puzzle: win, answers: win.answer.slice(0, 1) };

    const tried = [...new Set([likeliest, ...replies(solverFor(board, GLANCE_NODES))])].slice(0, MAX_TRIED);
    const seemsToHold = (cell: Cell): boolean => this.seemsToHold(board, cell, leastChance);
    const first = tried.findIndex(
      (cell) => seemsToHold(cell) && this.outlookAfter(board, cell, CONFIRMING_NODES).chance >= leastChance,
    );
    if (first < 0) return null;
    // Only the solver's verdict is sure to be the judge's too, so without a proof no further answer is given.
    const others = loss ? tried.slice(first + 1).filter(seemsToHold) : [];
    const answers = names([tried[first], ...others].slice(0, MAX_ANSWERS));
    const goal = { kind: 'defend', leastChance: loss ? undefined : leastChance } as const;
    return { ...common, answers, puzzle: { position: lineAfter(before), goal, answer: answers.slice(0, 1) } };
  }

  /** A four does not count, as it is only a delay. */
  private seemsToHold(board: SearchBoard, cell: Cell, leastChance: number): boolean {
    if (this.nodes >= MAX_NODES || board.after(cell, () => board.facesFour)) return false;
    return this.outlookAfter(board, cell, GLANCE_NODES).chance >= leastChance && !this.lossAfter(board, cell);
  }

  /** The other side's win by threats after this move. */
  private lossAfter(board: SearchBoard, cell: Cell): Win | null {
    const solver = solverFor(board, HOLDING_NODES);
    const win = board.after(
      cell,
      () => solver.fours.findShortest(MAX_WIN_MOVES) ?? findWinNear(solver, REFUTING_MOVES),
    );
    this.nodes += solver.budget.nodes;
    return win;
  }

  private search(board: SearchBoard, nodes: number): SearchResult {
    const result = searchFor(board, nodes);
    this.nodes += result.nodes;
    return result;
  }

  /** The other side's best reply to this move, and the chance that it leaves the mover. */
  private outlookAfter(board: SearchBoard, cell: Cell, nodes: number): { move: Cell; chance: number; isLost: boolean } {
    const { move, score } = board.after(cell, () => this.search(board, nodes));
    return { move, chance: chanceOf(-score), isLost: isWin(score) };
  }
}

/** The shortest wins that the player let go. A win that stayed on offer for several moves counts once. */
function missedWins(turns: Turn[], taken: Moment | null): Moment[] {
  const byKey = new Map<string, Moment>();
  for (const turn of turns) {
    const puzzle = turn.played === PASS ? null : winAt(turn);
    if (!puzzle || puzzle.answer[0] === turn.played || byKey.has(puzzle.answer[0])) continue;
    const verdict = judge(puzzle, [], turn.played);
    if (verdict.kind === 'wrong' && verdict.reason !== 'unproved')
      byKey.set(puzzle.answer[0], { ply: turn.ply, puzzle });
  }
  if (taken?.puzzle.goal.kind === 'win') byKey.delete(taken.puzzle.answer[0]);
  return [...byKey.values()].sort((a, b) => a.puzzle.answer.length - b.puzzle.answer.length).slice(0, MAX_MISSED_WINS);
}

export function momentsOf(game: PlayedGame): Moments {
  const turns = turnsOf(game);
  const turningPoint = game.isLost ? new LossSearch().find(turns) : null;
  return { turningPoint, missedWins: missedWins(turns, turningPoint) };
}
