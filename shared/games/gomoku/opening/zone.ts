import { type Text, text } from '../../../base/text';
import { coordinates, makePoint, type Point } from '../board';

/** The points inside, or else outside, a square of `width` lines around the centre. */
export interface Zone {
  width: number;
  inside: boolean;
}

/** The square's first and last line, from 0. On an even board the centre is right of and below the middle. */
export function linesOf(size: number, { width }: Zone): [first: number, last: number] {
  const [middle, reach] = [Math.floor(size / 2), Math.floor(width / 2)];
  return [middle - reach, middle + reach];
}

export function isInZone(size: number, zone: Zone | undefined, point: Point): boolean {
  if (!zone) return true;
  const [first, last] = linesOf(size, zone);
  return coordinates(size, point).every((line) => line >= first && line <= last) === zone.inside;
}

/** "inside the central 3×3 (g7–i9)" */
export function zoneWords(size: number, zone: Zone | undefined): Text {
  if (!zone) return text('anywhere', '任意位置');
  const [first, last] = linesOf(size, zone);
  const [from, to] = [makePoint(size, last * size + first), makePoint(size, first * size + last)];
  if (zone.width === 1) return text(`on the centre (${from})`, `天元（${from}）`);
  const square = `${zone.width}×${zone.width}`;
  return zone.inside
    ? text(`inside the central ${square} (${from}–${to})`, `中央 ${square} 之内（${from}–${to}）`)
    : text(`outside the central ${square} (${from}–${to})`, `中央 ${square} 之外（${from}–${to}）`);
}
