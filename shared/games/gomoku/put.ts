import { COLORS, type Color, coordinates, makePoint, parsePoint, pointAt } from './board';

/** `Put|flag|x|y` gives a stone in the classic program's pixels: line i, from 0, is at 50·(i+1). */
const SPACING = 50;
const FLAGS: Record<Color, string> = { white: '1', black: '2' };

export function makePut(size: number, color: Color, move: string): string[] | null {
  const point = parsePoint(size, move);
  if (point === null) return null;
  return [FLAGS[color], ...coordinates(size, point).map((line) => String(SPACING * (line + 1)))];
}

export function parsePut(size: number, [flag, ...pixels]: string[]): { color: Color; move: string } | null {
  const color = COLORS.find((each) => FLAGS[each] === flag);
  const [x, y] = pixels.map((field) =>
    /^\d{1,4}(\.\d+)?$/.test(field) ? Math.round(Number(field) / SPACING) - 1 : -1,
  );
  const point = pointAt(size, x, y);
  return color && point !== null ? { color, move: makePoint(size, point) } : null;
}
