import { pick, type Random } from '../../../base';
import { type GomokuState, openingUnderWay } from '../gomoku';
import { type Question, USUAL_QUESTION } from './assessment';
import { Budget, type SearchLimits } from './budget';
import { type Helpers, NO_HELPERS } from './helpers';
import { candidates, legalMoves } from './moves';
import { type Novice, noviceMove } from './novice';
import { type Judge, openingMove } from './opening';
import { movesByPolicy } from './policy';
import { chanceOf, WIN } from './score';
import { findBestMove, type SearchResult } from './search';
import type { Cell } from './search-board';
import { centreOf, distance, nameOf, SearchBoard } from './search-board';
import { FoursSearch, MAX_WIN_MOVES } from './solver/fours';
import { persistentTable, TranspositionTable } from './transposition-table';

/** With fewer stones than this on the board, the engine chooses at random among good moves. */
const VARIED_STONES = 3;
const VARIED_CHOICES = 8;
const VARIED_MARGIN = 50;

function firstStone(board: SearchBoard, random: Random): Cell {
  const central = legalMoves(board).filter((cell) => distance(cell, centreOf(board.size)) <= 1);
  return pick(random, central);
}

/** `search` searches the board with a share of the effort that is allowed for the move. */
function variedMove(board: SearchBoard, search: (share: number) => SearchResult, random: Random): Cell {
  const cells = movesByPolicy(board).slice(0, VARIED_CHOICES);
  const scores = cells.map((cell) => -board.after(cell, () => search(1 / cells.length).score));
  const good = cells.filter((_, index) => scores[index] >= Math.max(...scores) - VARIED_MARGIN);
  return pick(random, good);
}

interface MoveOptions {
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
  /** `share` of this level's moves are chosen by `noviceMove`, with no search. */
  novice?: Novice & { share: number };
}

/** Below the top, a level is bounded by work rather than time, so it plays the same on any machine. */
const LEVELS: Level[] = [
  { nodes: 200, novice: { share: 1, missChance: 0.25, seesForks: false, noise: 120 } },
  { nodes: 200, novice: { share: 1, missChance: 0.04, seesForks: true, noise: 120 } },
  { nodes: 2000, depth: 1, novice: { share: 0.38, missChance: 0, seesForks: true, noise: 120 } },
  { nodes: 2000, depth: 2, novice: { share: 0.06, missChance: 0, seesForks: true, noise: 120 } },
  { nodes: 1600 },
  {},
];

const BEST_MOVE: Question = { ...USUAL_QUESTION, lines: 1 };
const SMALL_TABLE_BYTES = 2 ** 19;
/** The most that the solver may take of a move. In most positions it is done within a hundred nodes. */
const SOLVER_SHARE = 0.25;
const SOLVER_NODES = 100_000;
/** Subtracted from the time allowed, as the search takes a moment to return. */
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
  const judge: Judge = (position, share) => {
    const { move, score } = search(share, new SearchBoard(position));
    return { best: nameOf(board.size, move), chance: chanceOf(position.toMove === 'black' ? score : -score) };
  };

  /** The search tries only the likely fours, so the top level first lets the solver try them all. */
  function solveByFours(): SearchResult | null {
    const budget = new Budget({ nodes: SOLVER_NODES, time: { until: began + SOLVER_SHARE * allowed, now } });
    const win = new FoursSearch(board, budget).findShortest(MAX_WIN_MOVES);
    if (!win) return null;
    const plies = 2 * win.moves - 1;
    return { move: win.line[0], score: WIN - plies, depth: plies, nodes: budget.nodes };
  }

  const searchWithHelpers = (): SearchResult =>
    helpers.during({ kind: 'search', position: state.position, table: table.buffer, question: BEST_MOVE }, () =>
      search(1),
    );

  function choosePoint(): Cell {
    if (board.stones === 0) return firstStone(board, random);
    if (novice && random() < novice.share) return noviceMove(board, novice, random);
    if (varied) return variedMove(board, search, random);
    const choices = candidates(board);
    if (choices.length === 1) return choices[0];
    const result = level === LEVELS.length ? (solveByFours() ?? searchWithHelpers()) : search(1);
    report?.(result);
    return result.move;
  }

  const opening = openingUnderWay(state);
  if (opening) return openingMove(opening, state.position, judge, random);
  return nameOf(board.size, choosePoint());
}
