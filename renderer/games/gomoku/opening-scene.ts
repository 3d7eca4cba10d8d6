import { type OpeningState, shapeAfter, zoneOf } from '../../../shared/games/gomoku/opening/machine';
import { legalPoints, type Position } from '../../../shared/games/gomoku/position';
import type { GomokuScene } from './paint';
import { pointsOf } from './scene';

/** The points that would repeat the shape of one that is marked. */
function twinsOf(position: Position, marked: string[]): string[] {
  const shapes = new Set(marked.map((move) => shapeAfter(position, move)));
  return legalPoints(position).filter((move) => !marked.includes(move) && shapes.has(shapeAfter(position, move)));
}

/** What an opening adds to the board. `marked` are the fifth moves that the player is about to offer. */
export function openingScene(opening: OpeningState, position: Position, marked: string[]): Partial<GomokuScene> {
  if (marked.length === 0) return { zone: zoneOf(opening), offers: pointsOf(position, opening.offers) };
  return { offers: pointsOf(position, marked), forbidden: pointsOf(position, twinsOf(position, marked)) };
}
