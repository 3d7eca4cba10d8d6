import { type Color, EMPTY, otherColor, PASS } from '../board';
import { type Line, type Position, place, positionOf } from '../position';
import { type Assessment, type Figures, finalAssessment, type WinSearch, winsIn } from './assessment';
import { Budget, type SearchLimits, untilInterrupted } from './budget';
import { type Helpers, NO_HELPERS } from './helpers';
import { isLegal } from './moves';
import { Threat } from './patterns';
import { chanceOf, isDecided, isLoss, isWin, WIN } from './score';
import { deepen, findBestMove, type ScoredMove } from './search';
import { type Cell, NOWHERE, nameOf, SearchBoard } from './search-board';
import { type Solution, type SolveOptions, solve } from './solver/solver';
import { causesCutoff, moveIn, scoreIn, TranspositionTable } from './transposition-table';

/** Where a line is read from, and when reading it must stop. */
interface LineSource extends Pick<SearchLimits, 'time'> {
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
function playOut(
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

const FIND_WIN_NODES = 5_000_000;
/** The main search gets only this share of the solver's nodes: they are slower, and all are used if there is no win. */
const SEARCH_SHARE = 0.1;
const TABLE_BYTES = 2 ** 22;

/** The solver's line stops at a four that cannot be answered, so it is played on to the five. */
function assessSolution(position: Position, { win }: Solution, source: LineSource): Assessment | null {
  if (!win) return null;
  const forced = { winner: position.toMove, plies: 2 * win.moves - 1 };
  const best = playOut(position, win.line, forced, source);
  return best && { chance: Number(forced.winner === 'black'), forced, best };
}

/** The solver's win for the side to move, in a game that is not over. */
export const solvedWin = (position: Position, options: SolveOptions & LineSource): Assessment | null =>
  assessSolution(position, solve(position, options), options);

/** The main search's first win for the side to move, in a game that is not over. Unlike the solver, it tries quiet moves. */
export function searchedWin(position: Position, limits: SearchLimits, source: LineSource): Assessment | null {
  const options = { table: source.table, budget: new Budget(limits), count: 1 };
  for (const { moves } of deepen(new SearchBoard(position), options)) {
    const found = isWin(moves[0].score) ? assessMove(position, moves[0], source) : null;
    if (found?.forced) return found;
  }
  return null;
}

/** Whether the first is a proved win, and the second is no win for the same side or a slower one. */
export function isQuickerWin({ forced: win }: Assessment, { forced: other }: Assessment): boolean {
  return win !== null && (other?.winner !== win.winner || win.plies < other.plies);
}

/** Looks for a win by fours, then for one by threats, and then for one with quiet moves. */
export function findWin(line: Line, nodes = FIND_WIN_NODES): WinSearch {
  const position = positionOf(line);
  if (finalAssessment(position)) return { win: null, noWinByFours: true };
  const solution = solve(position, { by: 'threats', nodes });
  const { noWinByFours } = solution;
  const source = { table: new TranspositionTable(TABLE_BYTES) };
  const solved = assessSolution(position, solution, source);
  const found = solved ?? searchedWin(position, { nodes: SEARCH_SHARE * nodes }, source);
  if (!found?.forced) return { win: null, noWinByFours };
  return {
    win: { line: found.best, moves: winsIn(found.forced), by: solved && !noWinByFours ? 'fours' : 'threats' },
    noWinByFours,
  };
}

interface AnalysisOptions {
  table: TranspositionTable;
  /** Gets the figures of each depth in turn. */
  report(figures: Figures): void;
  /** Asked every hundred or so positions. */
  isInterrupted(): boolean;
  helpers?: Helpers;
}

const CANDIDATES = 3;

/** The depths after which the solver runs. Its first run is small, so that it does not hold up the first figures. */
const SOLVER_TURNS: Partial<Record<number, SolveOptions>> = {
  1: { by: 'fours', nodes: 5000 },
  8: { by: 'threats', nodes: 50_000 },
  16: { by: 'threats', nodes: 1_000_000 },
};

/** Puts the solver's win first, unless the search has one as quick. */
function withWin(searched: Assessment[], win: Assessment | null): Assessment[] {
  if (!win || !isQuickerWin(win, searched[0])) return searched;
  const others = searched.filter(({ best }) => best[0] !== win.best[0]);
  return [win, ...others].slice(0, CANDIDATES);
}

/** Searches until it is interrupted or has nothing more to find, and gives the last figures. */
export function analyse(line: Line, options: AnalysisOptions): Figures {
  const position = positionOf(line);
  const final = finalAssessment(position);
  if (final) return { ...final, candidates: [], depth: 0, done: true };
  const { table, helpers = NO_HELPERS } = options;
  const job = { kind: 'search', position, table: table.buffer, count: CANDIDATES } as const;
  return helpers.during(job, () => reportEachDepth(position, options));
}

function reportEachDepth(position: Position, { table, report, isInterrupted }: AnalysisOptions): Figures {
  const time = untilInterrupted(isInterrupted);
  const iterations = deepen(new SearchBoard(position), { table, budget: new Budget({ time }), count: CANDIDATES });
  let figures: Figures = { chance: 0.5, forced: null, best: [], candidates: [], depth: 0, done: false };
  let win: Assessment | null = null;
  for (const { depth, moves } of iterations) {
    const searched = moves.map((move) => assessMove(position, move, { table, time }));
    const solverTurn = SOLVER_TURNS[depth];
    if (solverTurn) win ??= solvedWin(position, { ...solverTurn, table, time });
    if (isInterrupted()) break;
    const candidates = withWin(searched, win);
    figures = { ...candidates[0], candidates, depth, done: false };
    report(figures);
  }
  return { ...figures, done: true };
}
