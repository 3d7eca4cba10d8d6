import type { Failure } from '../../../base/result';
import { PASS, type Point, pointAt } from '../board';
import { PASS_POINT } from '../tree/nodes';
import type { GameDraft } from './draft';

/** A column letter of either case, and a row from the bottom. */
export const pointFrom = (size: number, column: string, row: number): Point | null =>
  pointAt(size, (column.charCodeAt(0) | 0x20) - 97, size - row);

/** Plays moves as programs write them, `h8 i9` or `h8i9`. Anything else among them is refused. */
export function playAll(draft: GameDraft, moves: string): Failure | null {
  const token = /([a-z])(\d\d?)(?!\d)|pass|--|[^\s,]{1,40}/gi;
  for (let match = token.exec(moves); match; match = token.exec(moves)) {
    const [written, column, row] = match;
    const passes = !column && (written === '--' || written.toLowerCase() === PASS);
    const point = column ? pointFrom(draft.size, column, Number(row)) : null;
    const failure = draft.addMove(passes ? PASS_POINT : point, written);
    if (failure) return failure;
  }
  return null;
}
