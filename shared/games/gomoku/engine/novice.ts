import type { Random } from '../../../base';
import { legalMoves } from './moves';
import { FREE_THREATS, KIND_OF, Pattern, patternOf, patternsOf, type ShapeKind, Threat, withPattern } from './patterns';
import { ATTACK, DEFENCE, NEARNESS, nearnessTerm } from './policy';
import type { Cell, ColorIndex } from './search-board';
import { distance, LINES, lineOf, NOWHERE, type SearchBoard } from './search-board';

/** A player who reads no moves ahead and does not see the whole board. */
export interface Novice {
  /** The chance of overlooking a row or column that runs by the last move. */
  missChance: number;
  /** Whether two lines that cross are seen together. */
  seesForks: boolean;
  /** The largest random amount that is added to a move's policy score. */
  noise: number;
}

// Factors on `missChance`.
const DIAGONAL_FACTOR = 2;
const DISTANT_FACTOR = 1.5;
const NEARBY = 4;
/** Four in a row is hard to miss. */
const FOUR_FACTOR = 0.3;
const URGENT = 10_000;

/** Ranks a move's threats. The most urgent first: make five, block five, make an open four, block one. */
function urgency(own: Threat, theirs: Threat): number {
  if (own === Threat.Five) return 3;
  if (theirs === Threat.Five) return 2;
  if (own === Threat.OpenFour) return 1;
  return theirs === Threat.OpenFour ? 0 : -1;
}

export function noviceMove(board: SearchBoard, { missChance, seesForks, noise }: Novice, random: Random): Cell {
  // One draw for each side's stones on each line, so that a line is overlooked as a whole.
  const attention = Array.from({ length: 2 * LINES }, random);

  function perceive(side: ColorIndex, cell: Cell): ShapeKind {
    const distant = distance(cell, board.recent(side === board.side ? 2 : 1)) > NEARBY;
    let shape = board.shape(side, cell);
    for (let direction = 0; direction < 4; direction++) {
      const pattern = patternOf(shape, direction);
      const risk =
        missChance *
        (direction >= 2 ? DIAGONAL_FACTOR : 1) *
        (distant ? DISTANT_FACTOR : 1) *
        (pattern === Pattern.Five ? FOUR_FACTOR : 1);
      const overlooked = attention[side * LINES + lineOf(cell, direction)] < risk;
      if (overlooked) shape = withPattern(shape, direction, Math.min(pattern, Pattern.OpenOne));
    }
    if (seesForks) return KIND_OF[shape];
    const alone = (pattern: Pattern, rank: number) => (rank === 0 ? pattern : Math.min(pattern, Pattern.OpenOne));
    const strongestLine = patternsOf(shape).reduce(
      (sum, pattern, rank) => withPattern(sum, rank, alone(pattern, rank)),
      0,
    );
    return KIND_OF[strongestLine];
  }

  function moveScore(cell: Cell): number {
    const own = perceive(board.side, cell);
    const theirs = perceive(board.side ^ 1, cell);
    const prior = ATTACK[own] + DEFENCE[theirs] + NEARNESS[nearnessTerm(board, cell, 1)];
    return URGENT * urgency(FREE_THREATS[own], FREE_THREATS[theirs]) + prior + noise * random();
  }

  const moves = legalMoves(board);
  const scores = moves.map(moveScore);
  return moves[scores.indexOf(Math.max(...scores))] ?? NOWHERE;
}
