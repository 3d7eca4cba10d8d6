import type { Random } from '../../../base/random';
import { PASS } from '../board';
import { type GomokuState, openingUnderWay } from '../gomoku';
import { Budget, type SearchLimits } from './budget';
import { type Cell, NOWHERE, nameOf } from './grid';
import { type Helpers, NO_HELPERS } from './helpers';
import { candidates } from './moves';
import { type Novice, noviceMove } from './novice';
import type { Judge } from './opening/outlook';
import { openingMove } from './opening/player';
import { type Evaluator, firstStone, VARIED_STONES, variedMove } from './opening/varied';
import { chanceOf, WIN } from './score';
import { findBestMove, type SearchResult } from './search';
import { SearchBoard } from './search-board';
import { FoursSearch, MAX_MOVES } from './solver/fours';
import { persistentTable, TranspositionTable } from './transposition-table';

export interface MoveOptions {
  /** From 1 to 6. */
  level: number;
  /** The most time that the move may take. */
  ms: number;
  now: () => number;
  random: Random;
  /** The most memory for the table that level 6 keeps between moves. */
  tableBytes?: number;
  /** Other threads, for level 6. */
  helpers?: Helpers;
  report?: (result: SearchResult) => void;
}

interface Level extends SearchLimits {
  /** The share of its moves that it makes by sight, with no search, and how well it then sees. */
  novice?: Novice & { share: number };
}

/** Below the top, a level is bounded by work rather than time, so it plays the same on any machine. */
const LEVELS: Level[] = [
  { nodes: 200, novice: { share: 1, missChance: 0.25, seesForks: false, noise: 120 } },
  { nodes: 200, novice: { share: 1, missChance: 0.04, seesForks: true, noise: 120 } },
  { nodes: 2000, depth: 1, novice: { share: 0.35, missChance: 0, seesForks: true, noise: 120 } },
  { nodes: 2000, depth: 2 },
  { nodes: 2500 },
  {},
];

const SMALL_TABLE_BYTES = 2 ** 19;
/** The most that the solver may take of a move. In most positions it is done within a hundred nodes. */
const SOLVER_SHARE = 0.25;
const SOLVER_NODES = 100_000;
/** Kept back from the time allowed, for leaving the search. */
const SPARE_MS = 2;
/** Opening moves that are chosen at random gain nothing from a longer search. */
const MAX_VARIED_MS = 1000;

/** A move for the seat on turn: a point, a step of the opening, or a pass if no point is allowed. */
export function chooseMove(state: GomokuState, options: MoveOptions): string {
  const { level, ms, now, random, tableBytes, helpers = NO_HELPERS, report } = options;
  const began = now();
  const { novice, nodes, depth } = LEVELS[level - 1];
  const board = new SearchBoard(state.position);
  const varied = state.stage === 'play' && board.stones < VARIED_STONES;
  const allowed = Math.max(0, (varied ? Math.min(ms, MAX_VARIED_MS) : ms) - SPARE_MS);
  const table = nodes ? new TranspositionTable(SMALL_TABLE_BYTES) : persistentTable(tableBytes);

  function search(share: number, from = board): SearchResult {
    const until = Math.min(began + allowed, now() + share * allowed);
    return findBestMove(from, table, { nodes: nodes && share * nodes, depth, time: { until, now } });
  }
  const evaluator: Evaluator = (share) => search(share).score;
  const judge: Judge = (position, share) => {
    const { move, score } = search(share, new SearchBoard(position));
    return { best: nameOf(board.size, move), chance: chanceOf(position.toMove === 'black' ? score : -score) };
  };

  /** The search tries only the likely fours, so the top level first lets the solver try them all. */
  function solveByFours(): SearchResult | null {
    const budget = new Budget({ nodes: SOLVER_NODES, time: { until: began + SOLVER_SHARE * allowed, now } });
    const win = new FoursSearch(board, budget).findShortest(MAX_MOVES);
    if (!win) return null;
    const plies = 2 * win.moves - 1;
    return { move: win.line[0], score: WIN - plies, depth: plies, nodes: budget.nodes };
  }

  const searchWithHelpers = (): SearchResult =>
    helpers.during({ kind: 'search', position: state.position, table: table.buffer, count: 1 }, () => search(1));

  function choosePoint(): Cell {
    if (board.stones === 0) return firstStone(board, random);
    if (novice && random() < novice.share) return noviceMove(board, novice, random);
    if (varied) return variedMove(board, evaluator, random);
    const choices = candidates(board);
    if (choices.length === 1) return choices[0];
    const result = level === LEVELS.length ? (solveByFours() ?? searchWithHelpers()) : search(1);
    report?.(result);
    return result.move;
  }

  const opening = openingUnderWay(state);
  if (opening) return openingMove(opening, state.position, judge, random);
  const cell = choosePoint();
  return cell === NOWHERE ? PASS : nameOf(board.size, cell);
}
