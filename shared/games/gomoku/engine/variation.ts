import { type Color, EMPTY, otherColor, PASS } from '../board';
import { type Position, place } from '../position';
import type { Assessment } from './assessment';
import type { Budget, SearchLimits } from './budget';
import { type Cell, NOWHERE, nameOf } from './grid';
import { candidates, isLegal } from './moves';
import { evaluate } from './network/network';
import { Threat } from './patterns';
import { movesByPolicy } from './policy';
import { chanceOf, isDecided, isLoss, isWin, type Score, WIN } from './score';
import { CERTAIN_SEARCHES, findBestMove, MAX_DEPTH, PLY, Search } from './search';
import { SearchBoard } from './search-board';
import { causesCutoff, moveIn, scoreIn, type TranspositionTable } from './transposition-table';

interface ScoredMove {
  /** `NOWHERE` if no point may be played. */
  move: Cell;
  score: Score;
}

interface Iteration {
  depth: number;
  /** Best first. */
  moves: ScoredMove[];
}

interface MultiLineOptions {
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

/** Where a line is read from, and when reading it must stop. */
export interface LineSource extends Pick<SearchLimits, 'time'> {
  table: TranspositionTable;
}

/** A line is cut at this length, as later moves come from searches too shallow to be worth showing. */
const QUIET_LINE_PLIES = 16;
/** The searches for a winning move that the table lacks, each tried if the one before falls short. */
const WINNING_NODES = [1500, 20_000, 300_000];
const DEFENDING_NODES = 1500;

function tableMove(board: SearchBoard, table: TranspositionTable): Cell {
  const cell = moveIn(table.probe(board));
  return cell !== NOWHERE && board.isEmpty(cell) && isLegal(board, cell) ? cell : NOWHERE;
}

/** Follows the table for as long as it knows a move. The answer to a four is not stored, as it needs no search. */
function quietLine(position: Position, first: Cell, table: TranspositionTable): string[] {
  if (first === NOWHERE) return [PASS];
  const board = new SearchBoard(position);
  const names: string[] = [];
  for (let move = first; move !== NOWHERE && isLegal(board, move) && names.length < QUIET_LINE_PLIES; ) {
    names.push(nameOf(board.size, move));
    board.play(move);
    if (board.count(board.side, Threat.Five)) break;
    move = board.find(board.side ^ 1, Threat.Five) || tableMove(board, table);
  }
  return names;
}

/** A move that wins within `plies` if one is found, or else a slower win. null if there is neither. */
function winningMove(board: SearchBoard, plies: number, { table, time }: LineSource): Cell | null {
  const entry = table.probe(board);
  const stored = scoreIn(entry, 0);
  const isProved = stored >= WIN - plies && causesCutoff(entry, stored, -WIN, stored);
  const hasQuickWin = board.count(board.side, Threat.Five) + board.count(board.side, Threat.OpenFour) > 0;
  if (isProved && !hasQuickWin && tableMove(board, table) !== NOWHERE) return moveIn(entry);

  let slower: Cell | null = null;
  for (const nodes of WINNING_NODES) {
    const { move, score } = findBestMove(board, table, { nodes, time });
    if (score >= WIN - Math.max(1, plies)) return move;
    if (isWin(score) && slower !== null) return move;
    if (isWin(score)) slower = move;
  }
  return slower;
}

function longestDefence(board: SearchBoard, { table, time }: LineSource): Cell {
  const stored = isLoss(scoreIn(table.probe(board), 0)) ? tableMove(board, table) : NOWHERE;
  return stored || findBestMove(board, table, { nodes: DEFENDING_NODES, time }).move;
}

/** Plays a win of `plies` on from its `opening` moves to the five. null if the way there is not found. */
export function playOut(
  start: Position,
  opening: string[],
  { winner, plies }: { winner: Color; plies: number },
  source: LineSource,
): string[] | null {
  const line = [...opening];
  let position = line.reduce(place, start);
  while (!position.five) {
    if (!position.cells.includes(EMPTY)) return null;
    const board = new SearchBoard(position);
    const isWinnersTurn = position.toMove === winner;
    const cell = isWinnersTurn ? winningMove(board, plies - line.length, source) : longestDefence(board, source);
    if (cell === null) return null;
    const name = nameOf(board.size, cell);
    line.push(name);
    position = place(position, name);
  }
  return position.toMove === winner ? null : line;
}

/** A searched move with its line. A win counts as forced only once it has been played out to the five. */
export function assessMove(position: Position, { move, score }: ScoredMove, source: LineSource): Assessment {
  const { size, toMove } = position;
  const chance = chanceOf(toMove === 'black' ? score : -score);
  if (isDecided(score)) {
    const forced = { winner: score > 0 ? toMove : otherColor(toMove), plies: WIN - Math.abs(score) };
    const best = playOut(position, [nameOf(size, move)], forced, source);
    if (best) return { chance, forced: { ...forced, plies: Math.max(forced.plies, best.length) }, best };
  }
  return { chance, forced: null, best: quietLine(position, move, source.table) };
}
