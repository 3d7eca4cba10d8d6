import { Budget } from '../engine/budget';
import { isLegal, legalMoves } from '../engine/moves';
import { Threat } from '../engine/patterns';
import { byPolicy } from '../engine/policy';
import { chanceOf } from '../engine/score';
import { findBestMove, type SearchResult } from '../engine/search';
import { type Cell, cellNamed, NOWHERE, nameOf, SearchBoard } from '../engine/search-board';
import { blockOf, fivePoints, MAX_WIN_MOVES, type Win } from '../engine/solver/fours';
import { defencesTo, type Means, Solver, threatAgainst } from '../engine/solver/solver';
import { TranspositionTable } from '../engine/transposition-table';
import { type Position, positionOf } from '../position';
import type { Puzzle, PuzzleGoal, PuzzleVerdict, Reason } from './puzzle';

/*
 * Judges a player's moves with the solver. Every search is bounded in nodes, so it gives the same answer on any machine.
 * `played` is always what has been played of the puzzle: the player's right moves, each with its reply.
 */

/** The node budget for proving a win, or all the wins after one move. */
const PROVING_NODES = 150_000;
/** The node budget for finding shorter wins than those proved. */
const SHORTENING_NODES = 30_000;
/** A defence holds if a search of this size finds no win against it. */
export const HOLDING_NODES = 30_000;
/** The node budget for finding a win by fours. */
const FOURS_NODES = 20_000;
/** Wins of up to this many moves are looked for first against a defence. A search with no bound can miss them. */
export const REFUTING_MOVES = 5;

export const solverFor = (board: SearchBoard, nodes: number): Solver => new Solver(board, new Budget({ nodes }));

const TABLE_BYTES = 2 ** 19;

/** The engine's main search, with a table of its own, so that its result does not depend on what came before. */
export const searchFor = (board: SearchBoard, nodes: number): SearchResult =>
  findBestMove(board, new TranspositionTable(TABLE_BYTES), { nodes });

/** A search for a win of the expected length is much smaller than one with no bound, so it comes first. */
export const findWinNear = (solver: Solver, expectedMoves: number): Win | null =>
  solver.find('fours') ?? solver.find('threats', expectedMoves) ?? solver.find('threats');

/** The shortest win that can be found for the side to move. */
export function quickestWin(board: SearchBoard, expectedMoves: number, nodes = PROVING_NODES): Win | null {
  const win = findWinNear(solverFor(board, nodes), expectedMoves);
  return win && solverFor(board, SHORTENING_NODES).shorten('threats', win);
}

/** The moves worth trying for the side to move: those that might stop a threat, or any if there is no threat. */
export function replies({ board, fours }: Solver): Cell[] {
  const threat = threatAgainst(board, fours, MAX_WIN_MOVES);
  const defences = threat ? defencesTo(board, threat) : [];
  return defences.length > 0 ? defences : byPolicy(board, legalMoves(board));
}

/**
 * A move that leaves the other side no win. Failing that, a four after whose block there is such a move. Its work is
 * counted in `work`, which has no nodes left if it had to give up.
 */
function holdingMove(board: SearchBoard, work: { nodesLeft: number }): Cell | null {
  function spending<T>(nodes: number, search: (solver: Solver) => T): T {
    const solver = solverFor(board, nodes);
    const found = search(solver);
    work.nodesLeft -= solver.budget.nodes;
    return found;
  }
  const holdsAtOnce = (): boolean =>
    !board.facesFour && !spending(HOLDING_NODES, (solver) => findWinNear(solver, REFUTING_MOVES));
  function holdsAfterBlock(): boolean {
    if (!board.facesFour || board.count(board.side, Threat.Five)) return false;
    const block = blockOf(board);
    return block === NOWHERE || board.after(block, () => holdingMove(board, work) !== null);
  }
  const moves = spending(PROVING_NODES, replies);
  const first = (holds: () => boolean): Cell | undefined =>
    moves.find((move) => work.nodesLeft > 0 && board.after(move, holds));
  return first(holdsAtOnce) ?? first(holdsAfterBlock) ?? null;
}

export const reached = ({ position }: Puzzle, played: string[]): Position =>
  positionOf({ ...position, moves: [...position.moves, ...played] });

/** How many more moves the shortest win takes, if the player has kept to it. */
const movesLeft = (goal: PuzzleGoal, played: string[]): number =>
  goal.kind === 'win' ? goal.moves - played.length / 2 : MAX_WIN_MOVES;

const right = (board: SearchBoard, reply: Cell): PuzzleVerdict => ({
  kind: 'right',
  reply: nameOf(board.size, reply),
});

const wrong = (board: SearchBoard, reason: Reason, line: Cell[]): PuzzleVerdict => ({
  kind: 'wrong',
  reason,
  refutation: line.map((cell) => nameOf(board.size, cell)),
});

/** The rest of a win whose line has ended in a four: the block that fails, and the five. */
function finishOf(board: SearchBoard): Cell[] {
  const [five] = fivePoints(board, board.side);
  if (five) return [five];
  const block = fivePoints(board, board.side ^ 1).find((cell) => isLegal(board, cell));
  return block ? [block, ...board.after(block, () => finishOf(board))] : [];
}

/** The other side's win, played out to the five. */
function loses(board: SearchBoard, { line }: Win): PuzzleVerdict {
  for (const cell of line) {
    if (board.threat(board.side, cell) === Threat.Five) return wrong(board, 'loses', line);
    board.play(cell);
  }
  return wrong(board, 'loses', [...line, ...finishOf(board)]);
}

/** Judges the player's next move by the solver, whatever the puzzle's own answer is. */
export function judge(puzzle: Puzzle, played: string[], move: string): PuzzleVerdict {
  const position = reached(puzzle, played);
  const board = new SearchBoard(position);
  const cell = cellNamed(position.size, move);
  if (position.five || !board.isEmpty(cell) || !isLegal(board, cell)) return { kind: 'illegal' };
  if (board.threat(board.side, cell) === Threat.Five) return { kind: 'solved' };

  board.play(cell);
  const counterattack = solverFor(board, FOURS_NODES).fours.findShortest(MAX_WIN_MOVES);
  if (counterattack) return loses(board, counterattack);
  if (board.facesFour && blockOf(board) === NOWHERE) return judgeUnanswerableFour(board);
  const { goal } = puzzle;
  return goal.kind === 'win' ? judgeAttack(board, movesLeft(goal, played) - 1) : judgeDefence(board, goal.leastChance);
}

/** Black has no sensible move if the only block is a foul. Otherwise the player is left to make the five. */
function judgeUnanswerableFour(board: SearchBoard): PuzzleVerdict {
  const fives = fivePoints(board, board.side ^ 1);
  const block = fives.find((cell) => isLegal(board, cell));
  return block ? right(board, block) : { kind: 'solved', forbiddenBlock: nameOf(board.size, fives[0]) };
}

/**
 * Judges an attacking move, with the defender to move and no five to make. The reply is one that leaves the attacker no
 * win, or else the one that puts it off the longest.
 */
function judgeAttack(board: SearchBoard, expectedMoves: number): PuzzleVerdict {
  const prover = solverFor(board, PROVING_NODES);
  const wins = new Map<Cell, Win>();
  for (const reply of replies(prover)) {
    const win = board.after(reply, () => findWinNear(prover, expectedMoves));
    if (!win) return wrong(board, prover.budget.spent ? 'unproved' : 'escapes', [reply]);
    wins.set(reply, win);
  }

  const shortener = solverFor(board, SHORTENING_NODES);
  let stubbornest = NOWHERE;
  let longest = 0;
  for (const [reply, win] of wins) {
    if (win.moves <= longest) continue;
    const { moves } = wins.size === 1 ? win : board.after(reply, () => shortener.shorten('threats', win));
    if (moves <= longest) continue;
    stubbornest = reply;
    longest = moves;
  }
  return stubbornest === NOWHERE ? wrong(board, 'unproved', []) : right(board, stubbornest);
}

function judgeDefence(board: SearchBoard, leastChance?: number): PuzzleVerdict {
  if (!board.facesFour) {
    const win = quickestWin(board, REFUTING_MOVES, HOLDING_NODES);
    if (win) return loses(board, win);
    if (leastChance === undefined) return { kind: 'solved' };
    const { move, score } = searchFor(board, HOLDING_NODES);
    return chanceOf(-score) >= leastChance ? { kind: 'solved' } : wrong(board, 'worse', [move]);
  }
  // A four is blocked, and then the threat must still be met.
  const block = blockOf(board);
  board.play(block);
  const work = { nodesLeft: PROVING_NODES };
  const isLost = defendingMove(board, work) === null && work.nodesLeft > 0;
  return isLost ? wrong(board, 'loses', [block]) : right(board, block);
}

const defendingMove = (board: SearchBoard, work = { nodesLeft: PROVING_NODES }): Cell | null =>
  solverFor(board, FOURS_NODES).find('fours')?.line[0] ?? holdingMove(board, work);

/** A move for the player that `judge` accepts, or null if none is found. */
export function hint(puzzle: Puzzle, played: string[]): string | null {
  const { goal, answer } = puzzle;
  const followsAnswer = played.length < answer.length && played.every((move, index) => move === answer[index]);
  if (followsAnswer) return answer[played.length];

  const board = new SearchBoard(reached(puzzle, played));
  const cell = goal.kind === 'win' ? attackingMove(board, goal.by, movesLeft(goal, played)) : defendingMove(board);
  return cell === null ? null : nameOf(board.size, cell);
}

/** Where the goal is a win by fours, the hint keeps to fours if it can. */
function attackingMove(board: SearchBoard, by: Means, expectedMoves: number): Cell | null {
  const byFours = by === 'fours' ? solverFor(board, FOURS_NODES).fours.findShortest(MAX_WIN_MOVES) : null;
  return (byFours ?? quickestWin(board, expectedMoves))?.line[0] ?? null;
}
