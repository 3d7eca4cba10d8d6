import { Budget } from '../engine/budget';
import type { Cell } from '../engine/grid';
import { legalMoves } from '../engine/moves';
import type { SearchBoard } from '../engine/search-board';
import { Threat } from '../engine/shapes';
import { byPolicy, defencesTo, threatAgainst } from '../engine/solver/defences';
import { MAX_MOVES, type Win } from '../engine/solver/fours';
import { Solver } from '../engine/solver/solver';

/* The questions that a puzzle asks of the solver. Each is bounded in nodes, so it is answered alike on any machine. */

/** For proving a win, or all the wins after one move. */
const PROVING_NODES = 150_000;
/** For looking for shorter wins than those proved. */
const SHORTENING_NODES = 30_000;
/** A defence holds if a search of this size finds no win against it. */
const HOLDING_NODES = 30_000;
/** Wins of up to this many moves are looked for first against a defence. A search with no bound can miss them. */
export const REFUTING_MOVES = 5;

export const solverFor = (board: SearchBoard, nodes: number): Solver => new Solver(board, new Budget({ nodes }));

/** Asks a question of the position after a move. */
export function after<T>(board: SearchBoard, cell: Cell, ask: () => T): T {
  board.play(cell);
  const answer = ask();
  board.undo();
  return answer;
}

/** A search for a win of the expected length is much smaller than one with no bound, so it comes first. */
const findWin = (solver: Solver, expectedMoves: number): Win | null =>
  solver.find('fours') ?? solver.find('threats', expectedMoves) ?? solver.find('threats');

/** The shortest win that can be found for the side to move. */
export function quickestWin(board: SearchBoard, expectedMoves: number, nodes = PROVING_NODES): Win | null {
  const win = findWin(solverFor(board, nodes), expectedMoves);
  return win && solverFor(board, SHORTENING_NODES).shorten('threats', win);
}

/** The moves worth trying for the side to move: those that might stop a threat, or any if there is no threat. */
export function replies({ board, fours }: Solver): Cell[] {
  const threat = threatAgainst(board, fours, MAX_MOVES);
  const defences = threat ? defencesTo(board, threat) : [];
  return defences.length > 0 ? defences : byPolicy(board, legalMoves(board));
}

export interface Defence {
  reply: Cell;
  outcome: 'fails' | 'escapes' | 'unproved';
}

/**
 * For a defender who is to move and has no five to make: a reply that leaves the attacker no win, or else the one that
 * puts it off the longest. Null if no point may be played.
 */
export function stubbornestDefence(board: SearchBoard, expectedMoves: number): Defence | null {
  const prover = solverFor(board, PROVING_NODES);
  const wins = new Map<Cell, Win>();
  for (const reply of replies(prover)) {
    const win = after(board, reply, () => findWin(prover, expectedMoves));
    if (!win) return { reply, outcome: prover.budget.spent ? 'unproved' : 'escapes' };
    wins.set(reply, win);
  }

  const shortener = solverFor(board, SHORTENING_NODES);
  let stubbornest: Defence | null = null;
  let longest = 0;
  for (const [reply, win] of wins) {
    if (win.moves <= longest) continue;
    const { moves } = wins.size === 1 ? win : after(board, reply, () => shortener.shorten('threats', win));
    if (moves <= longest) continue;
    stubbornest = { reply, outcome: 'fails' };
    longest = moves;
  }
  return stubbornest;
}

/** The win that the side to move has against the defence just played, if it does not hold. */
export const winAgainstDefence = (board: SearchBoard): Win | null => quickestWin(board, REFUTING_MOVES, HOLDING_NODES);

/** A move that leaves the other side no win. A four only puts the question off, so it is never the answer. */
export function holdingMove(board: SearchBoard): Cell | null {
  const lister = solverFor(board, PROVING_NODES);
  let nodesLeft = PROVING_NODES;
  for (const reply of replies(lister)) {
    const solver = solverFor(board, HOLDING_NODES);
    if (after(board, reply, () => !facesFour(board) && !findWin(solver, REFUTING_MOVES))) return reply;
    nodesLeft -= solver.budget.nodes;
    if (nodesLeft <= 0) break;
  }
  return null;
}

export const facesFour = (board: SearchBoard): boolean => board.count(board.side ^ 1, Threat.Five) > 0;
