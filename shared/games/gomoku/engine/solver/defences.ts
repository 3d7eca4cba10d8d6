import { isLegal } from '../fouls';
import { BLACK, type Cell, NOWHERE } from '../grid';
import { legalMoves } from '../moves';
import { policyScore, pressureOn } from '../policy';
import type { SearchBoard } from '../search-board';
import { Threat } from '../shapes';
import { blockOf, type FoursSearch, fivePoints, fourPoints, type Win } from './fours';

/** The win by fours that the other side would have if the side to move passed. */
export function threatAgainst(board: SearchBoard, fours: FoursSearch, maxMoves: number): Win | null {
  board.pass();
  const threat = fours.findShortest(maxMoves);
  board.pass();
  return threat;
}

/** Sorts moves in place, most promising first. */
export function byPolicy(board: SearchBoard, cells: Cell[]): Cell[] {
  const pressure = pressureOn(board);
  return cells.sort((a, b) => policyScore(board, b, pressure) - policyScore(board, a, pressure));
}

/** Every legal move that might stop the threat. After any other, the threat's line wins as it stands. */
export function defencesTo(board: SearchBoard, threat: Win): Cell[] {
  if (threat.moves === 1) return [blockOf(board)].filter((block) => block !== NOWHERE);
  const zone = relevanceZone(board, threat.line);
  const cells = zone ? [...zone].filter((cell) => isLegal(board, cell)) : legalMoves(board);
  return byPolicy(board, cells);
}

/**
 * The points where a defender's stone can affect a line of fours: those of the line, those where its last four becomes
 * five, and those that make the defender a four, at once or with the blocks that the line forces. It is null if the
 * line depends on whether a point is a foul, which a distant stone can change.
 */
function relevanceZone(board: SearchBoard, line: Cell[]): Set<Cell> | null {
  const defender = board.side;
  const attacker = defender ^ 1;
  const zone = new Set(line);
  let dependsOnFoul = false;

  board.pass();
  for (const cell of line) {
    if (board.side === attacker) {
      for (const four of fourPoints(board, defender)) zone.add(four);
      dependsOnFoul ||= attacker === BLACK && board.threat(BLACK, cell) === Threat.PossibleFoul;
    }
    board.play(cell);
  }
  const fives = fivePoints(board, attacker);
  dependsOnFoul ||= fives.length === 1;
  for (const _ of line) board.undo();
  board.pass();

  for (const five of fives) zone.add(five);
  return dependsOnFoul ? null : zone;
}
