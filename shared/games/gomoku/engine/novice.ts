import type { Random } from '../../../base/random';
import { type Cell, distance, LINES, lineOf, NOWHERE, type Side } from './grid';
import { legalMoves } from './moves';
import { Pattern } from './patterns';
import { nearnessTerm } from './policy';
import type { SearchBoard } from './position';
import { FREE_THREATS, KIND_OF, type Kind, patternOf, patternsOf, Threat, withPattern } from './shapes';
import { ATTACK, DEFENCE, NEARNESS } from './weights';

/** A player who reads no moves ahead and does not see the whole board. */
export interface Novice {
  /** The chance of overlooking a row or column that runs by the last move. */
  lapse: number;
  /** Whether two lines that cross are seen together. */
  seesForks: boolean;
  /** The most by which a whim changes a move's promise. */
  whim: number;
}

const DIAGONAL_LAPSES = 2;
const DISTANT_LAPSES = 1.5;
const NEARBY = 4;
/** Four in a row is hard to miss. */
const FOUR_LAPSES = 0.3;
const URGENT = 10_000;

/** Win, stop a win, make an open four, stop one: what every beginner is taught, in that order. */
function urgency(own: Threat, theirs: Threat): number {
  return [theirs === Threat.OpenFour, own === Threat.OpenFour, theirs === Threat.Five, own === Threat.Five].lastIndexOf(
    true,
  );
}

export function noviceMove(board: SearchBoard, { lapse, seesForks, whim }: Novice, random: Random): Cell {
  // One draw for each side's stones on each line, so that a line is overlooked as a whole.
  const attention = Array.from({ length: 2 * LINES }, random);

  function perceive(side: Side, cell: Cell): Kind {
    const distant = distance(cell, board.recent(side === board.side ? 2 : 1)) > NEARBY;
    let shape = board.shape(side, cell);
    for (let direction = 0; direction < 4; direction++) {
      const pattern = patternOf(shape, direction);
      const risk =
        lapse *
        (direction >= 2 ? DIAGONAL_LAPSES : 1) *
        (distant ? DISTANT_LAPSES : 1) *
        (pattern === Pattern.Five ? FOUR_LAPSES : 1);
      const overlooked = attention[side * LINES + lineOf(cell, direction)] < risk;
      if (overlooked) shape = withPattern(shape, direction, Math.min(pattern, Pattern.OpenOne));
    }
    if (seesForks) return KIND_OF[shape];
    const alone = (pattern: Pattern, rank: number) => (rank === 0 ? pattern : Math.min(pattern, Pattern.OpenOne));
    return KIND_OF[patternsOf(shape).reduce((sum, pattern, rank) => withPattern(sum, rank, alone(pattern, rank)), 0)];
  }

  function appeal(cell: Cell): number {
    const own = perceive(board.side, cell);
    const theirs = perceive(board.side ^ 1, cell);
    const promise = ATTACK[own] + DEFENCE[theirs] + NEARNESS[nearnessTerm(board, cell, 1)];
    return URGENT * urgency(FREE_THREATS[own], FREE_THREATS[theirs]) + promise + whim * random();
  }

  const moves = legalMoves(board);
  const appeals = moves.map(appeal);
  return moves[appeals.indexOf(Math.max(...appeals))] ?? NOWHERE;
}
