import { PASS } from '../board';
import { type Line, lineAfter, type Position, positionOf } from '../position';
import type { Assessment, Review, ReviewedGame } from './assessment';
import { chanceFor, finalAssessment, isQuickerWin, lineKey } from './assessment';
import { Budget } from './budget';
import { deepen } from './deepening';
import { type Helpers, NO_HELPERS } from './helpers';
import { assessMove } from './lines';
import { type AssessedMove, isMistake, remarks, turnAt } from './remarks';
import { type Cell, cellNamed, SearchBoard } from './search-board';
import { TranspositionTable } from './transposition-table';
import { solvedWin } from './win-search';

/** A search bounded by work and not by time, so that it ends alike on any machine. */
interface Effort {
  table: TranspositionTable;
  /** The nodes to search in each position. */
  nodes: number;
}

const REVIEW_NODES = 100_000;
/** The solver's nodes, as a share of the search's. */
const SOLVER_SHARE = 0.3;
/** A proved result that seems to have gone is looked for again with this many times the nodes. */
const SECOND_LOOK = 4;
const TABLE_BYTES = 2 ** 21;

/** null if there is no move but those in `without`, or the budget allows not even one ply. */
function searchBest(position: Position, { table, nodes }: Effort, without: Cell[] = []): Assessment | null {
  const iterations = deepen(new SearchBoard(position), { table, budget: new Budget({ nodes }), count: 1, without });
  const last = [...iterations].at(-1);
  return last ? assessMove(position, last.moves[0], { table }) : null;
}

export function assess(line: Line, effort: Effort): Assessment {
  const position = positionOf(line);
  const final = finalAssessment(position);
  if (final) return final;
  const searched = searchBest(position, effort);
  if (!searched) return assess(line, { ...effort, nodes: 2 * effort.nodes });
  const win = solvedWin(position, { by: 'threats', table: effort.table, nodes: SOLVER_SHARE * effort.nodes });
  return win && isQuickerWin(win, searched) ? win : searched;
}

/** The assessment before a move, corrected by what the position after it has shown. */
function withHindsight(position: Position, turn: AssessedMove, effort: Effort): Assessment {
  const { mover, played, before, after } = turn;
  if (before.best.length === 0) return before;
  const forced = after.forced && { ...after.forced, plies: after.forced.plies + 1 };
  const asPlayed = { chance: after.chance, forced, best: [played, ...after.best] };
  if (forced?.winner === mover) return before.forced?.winner === mover ? before : asPlayed;
  if (before.best[0] !== played || before.forced || !isMistake(turn)) return before;

  // The search chose the move that was played, and did not see what followed.
  const other = played === PASS ? null : searchBest(position, effort, [cellNamed(position.size, played)]);
  if (!other) return asPlayed;
  const everyMoveLoses = forced !== null && other.forced?.winner === forced.winner;
  if (everyMoveLoses) return isQuickerWin(asPlayed, other) ? other : asPlayed;
  return chanceFor(mover, other) > chanceFor(mover, after) ? other : { ...asPlayed, forced: null };
}

/** Each position has a table of its own, so its assessment is the same whichever thread makes it, and whenever. */
export const assessAfter = (game: ReviewedGame, plies: number, nodes: number): Assessment =>
  assess(lineAfter(game, plies), { table: new TranspositionTable(TABLE_BYTES), nodes });

interface ReviewOptions {
  report?: (partial: Review) => void;
  nodes?: number;
  helpers?: Helpers;
}

/** Assesses each position in turn, reporting as it goes, and then corrects them from the last to the first. */
export function review(game: ReviewedGame, options: ReviewOptions = {}): Review {
  const { report, nodes = REVIEW_NODES, helpers = NO_HELPERS } = options;
  const key = lineKey(game);
  const assessments: Assessment[] = [];
  helpers.during({ kind: 'assess', game, nodes }, (collect) => {
    const ready = new Map<number, Assessment>();
    for (let plies = 0; plies <= game.moves.length; plies++) {
      for (const result of collect()) ready.set(result.plies, result.assessment);
      const first = ready.get(plies) ?? assessAfter(game, plies, nodes);
      const isProofGone = !first.forced && assessments.at(-1)?.forced;
      assessments.push(isProofGone ? assessAfter(game, plies, SECOND_LOOK * nodes) : first);
      if (plies < game.moves.length) report?.({ game: key, assessments: [...assessments], remarks: null });
    }
  });
  const effort = { table: new TranspositionTable(TABLE_BYTES), nodes };
  for (let index = game.moves.length - 1; index >= 0; index--) {
    assessments[index] = withHindsight(positionOf(lineAfter(game, index)), turnAt(game, assessments, index), effort);
  }
  return { game: key, assessments, remarks: remarks(game, assessments) };
}
