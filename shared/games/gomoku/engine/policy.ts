// A linear policy, which reads only a point's own shapes. The novice needs that, as it overlooks some of them, and so
// does the solver, which would be slowed by keeping the network up to date.
import { CELLS, type Cell, columnOf, rowOf } from './grid';
import { candidates, legalMoves } from './moves';
import { ATTACK, DEFENCE, NEARNESS, THREAT_PAIR } from './policy-weights';
import type { SearchBoard } from './search-board';
import { THREATS, Threat } from './shapes';

const FAR = 5;
const OFFSETS = (FAR + 1) ** 2;
export const NEARNESS_TERMS = 2 * OFFSETS;
export const THREAT_PAIR_TERMS = 4 * THREATS * THREATS;

/** Classifies the difference of two cells by its longer and its shorter side. */
const OFFSET_OF = Uint8Array.from({ length: 2 * CELLS }, (_, index) => {
  const across = Math.min(FAR, Math.abs(columnOf(index + 16) - 16));
  const down = Math.min(FAR, Math.abs(rowOf(index + 16) - 32));
  return Math.max(across, down) * (FAR + 1) + Math.min(across, down);
});

/** How hard the side to move is pressed, from 0 to 3. */
export function pressureOn(board: SearchBoard): number {
  const other = board.side ^ 1;
  if (board.count(other, Threat.OpenFour)) return 3;
  if (board.count(other, Threat.FourThree)) return 2;
  return board.count(other, Threat.TwoThrees) ? 1 : 0;
}

export const threatPairTerm = (board: SearchBoard, cell: Cell, pressure: number): number =>
  (pressure * THREATS + board.threat(board.side, cell)) * THREATS + board.threat(board.side ^ 1, cell);

export const nearnessTerm = (board: SearchBoard, cell: Cell, ago: number): number =>
  (ago - 1) * OFFSETS + OFFSET_OF[CELLS + cell - board.recent(ago)];

/** How good a move looks before any search. */
export const policyScore = (board: SearchBoard, cell: Cell, pressure: number): number =>
  ATTACK[board.kind(board.side, cell)] +
  DEFENCE[board.kind(board.side ^ 1, cell)] +
  THREAT_PAIR[threatPairTerm(board, cell, pressure)] +
  NEARNESS[nearnessTerm(board, cell, 1)] +
  NEARNESS[nearnessTerm(board, cell, 2)];

/** The candidates, most promising first; or, where there are none, whatever is legal. */
export function movesByPolicy(board: SearchBoard): Cell[] {
  const near = candidates(board);
  const prior = (cell: Cell) => policyScore(board, cell, pressureOn(board));
  return (near.length > 0 ? near : legalMoves(board)).sort((a, b) => prior(b) - prior(a));
}
