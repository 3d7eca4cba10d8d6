import { type Color, coordinates, parsePoint } from '../../board';
import { legalPoints } from '../../legality';
import { distinctMoves } from '../../opening/offers';
import { MOVES_BEFORE_OFFERS } from '../../opening/steps';
import { type Position, place } from '../../position';

/* What the positions of an opening are worth. Every `chance` is Black's chance of winning. */

/** Searches a position with this share of the effort that is allowed for the move. */
export type Judge = (position: Position, share: number) => { chance: number; best: string };

export interface RatedMove {
  move: string;
  chance: number;
}

/** Of a ranking's effort, what goes into the first look at every move. */
const FIRST_LOOK = 0.4;
/** The second look takes this many more moves than are wanted. */
const RUNNERS_UP = 4;
const NEAR = 2;

const chanceOfColor = (color: Color, chance: number): number => (color === 'black' ? chance : 1 - chance);

export const leadOf = (chance: number): number => Math.abs(chance - 0.5);

/** To the nearest stone, in king's moves. */
function distanceOf({ size, moves }: Position, move: string): number {
  const [[x, y], ...stones] = [move, ...moves].map((name) => coordinates(size, parsePoint(size, name) ?? 0));
  return Math.min(...stones.map(([column, row]) => Math.max(Math.abs(column - x), Math.abs(row - y))));
}

/** Those of `moves` that are within `reach` of a stone, or else the nearest, as many as make up `least`. */
export function nearStones(position: Position, moves: string[], reach = NEAR, least = 1): string[] {
  const distances = moves.map((move) => distanceOf(position, move));
  const needed = [...distances].sort((a, b) => a - b)[least - 1];
  return moves.filter((_, index) => distances[index] <= Math.max(reach, needed));
}

/** The `count` best of `moves` for the side to move, best first. */
export function bestMoves(
  position: Position,
  moves: string[],
  count: number,
  judge: Judge,
  share: number,
): RatedMove[] {
  const value = ({ chance }: RatedMove): number => chanceOfColor(position.toMove, chance);
  const rank = (some: string[], part: number): RatedMove[] =>
    some
      .map((move) => ({ move, chance: judge(place(position, move), part / some.length).chance }))
      .sort((a, b) => value(b) - value(a));
  const shortlist = rank(moves, FIRST_LOOK * share).slice(0, count + RUNNERS_UP);
  const finalists = shortlist.map(({ move }) => move);
  return rank(finalists, (1 - FIRST_LOOK) * share).slice(0, count);
}

/** Black's best fifth moves, each of another shape, best first. If White's fourth is still to come, the best is assumed. */
export function bestOffers(position: Position, count: number, judge: Judge, share: number): RatedMove[] {
  if (position.moves.length < MOVES_BEFORE_OFFERS) {
    return bestOffers(place(position, judge(position, share / 4).best), count, judge, (3 * share) / 4);
  }
  const moves = nearStones(position, distinctMoves(position, legalPoints(position)), NEAR, count);
  return bestMoves(position, moves, count, judge, share);
}

/** Where Black must offer `count` fifth moves, White keeps the worst, so that one is what the position is worth. */
export function outlookOf(position: Position, count: number | null, judge: Judge, share: number): number {
  return count === null ? judge(position, share).chance : bestOffers(position, count, judge, share)[count - 1].chance;
}
