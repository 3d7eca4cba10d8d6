import { type Color, EMPTY, otherColor, PASS } from '../board';
import { type Position, place } from '../position';
import type { Assessment } from './assessment';
import type { SearchLimits } from './budget';
import { isLegal } from './moves';
import { Threat } from './patterns';
import { chanceOf, isDecided, isLoss, isWin, WIN } from './score';
import { cellsOf, findBestMove, type ScoredMove } from './search';
import { type Cell, NOWHERE, nameOf, SearchBoard } from './search-board';
import { causesCutoff, moveIn, scoreIn, type TranspositionTable } from './transposition-table';

/* A search gives a move and a score. This finds the line of play that goes with them. */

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
function quietLine(position: Position, { move: first, second }: ScoredMove, table: TranspositionTable): string[] {
  if (first === NOWHERE) return [PASS];
  const board = new SearchBoard(position);
  const names: string[] = [];
  for (let move = first; move !== NOWHERE && isLegal(board, move) && names.length < QUIET_LINE_PLIES; ) {
    names.push(nameOf(board.size, move));
    board.play(move);
    if (board.count(board.side, Threat.Five)) break;
    move = (names.length === 1 && second) || board.find(board.side ^ 1, Threat.Five) || tableMove(board, table);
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
export function assessMove(position: Position, scored: ScoredMove, source: LineSource): Assessment {
  const { score } = scored;
  const { size, toMove } = position;
  const chance = chanceOf(toMove === 'black' ? score : -score);
  if (isDecided(score)) {
    const forced = { winner: score > 0 ? toMove : otherColor(toMove), plies: WIN - Math.abs(score) };
    const best = playOut(
      position,
      cellsOf(scored).map((cell) => nameOf(size, cell)),
      forced,
      source,
    );
    if (best) return { chance, forced: { ...forced, plies: Math.max(forced.plies, best.length) }, best };
  }
  return { chance, forced: null, best: quietLine(position, scored, source.table) };
}
