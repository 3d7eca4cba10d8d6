import { type Kind, PIECES, type Piece, type Side } from '../../../shared/games/junqi/piece';
import { locale, say } from '../../base/language';
import { FONT } from '../../ui/canvas';
import type { Box, Pixel } from './grid';
import { fill, paintGlyph, roundedRect } from './shapes';

export const COLORS: Record<Side, [light: string, body: string, edge: string]> = {
  south: ['#c9483a', '#ab3025', '#701a13'],
  north: ['#3a69a3', '#284f84', '#152e52'],
};

const IVORY = '#fffaf0';
const GOLD = '#ffdf8a';

export const isRanked = (kind: Kind): kind is Exclude<Kind, 'B' | 'M' | 'F'> => PIECES[kind].rank !== null;

function write(
  context: CanvasRenderingContext2D,
  words: string,
  [x, y]: Pixel,
  size: number,
  maxWidth: number,
  weight = 700,
): void {
  context.font = `${weight} ${size}px ${FONT}`;
  context.textAlign = 'center';
  context.textBaseline = 'alphabetic';
  context.fillText(words, x, Math.round(y + size * 0.37), maxWidth);
}

function paintSymbol(context: CanvasRenderingContext2D, kind: Kind, pixel: Pixel, size: number): void {
  if (isRanked(kind)) write(context, kind, pixel, size, size);
  else paintGlyph(context, kind, pixel, size * 0.88);
}

/** Chinese shows only the name. English shows the rank above the name, which an upright piece cuts to three letters. */
function paintFace(context: CanvasRenderingContext2D, { x, y, width, height }: Box, kind: Kind): void {
  const name = say(PIECES[kind].name);
  const upright = height > width;
  if (locale() === 'en' && upright) {
    paintSymbol(context, kind, [x, y - height * 0.15], width * 0.85);
    write(context, name.slice(0, 3), [x, y + height * 0.27], width * 0.48, width * 0.92, 600);
  } else if (locale() === 'en') {
    paintSymbol(context, kind, [x, y - height * 0.19], height * 0.5);
    write(
      context,
      name,
      [x, y + height * 0.25],
      Math.min(height * 0.38, width * 0.2, 4 + height * 0.25),
      width * 0.94,
      600,
    );
  } else if (upright) {
    const size = Math.min(width * 0.8, height * 0.42);
    for (const line of [0, 1]) write(context, name[line], [x, y + (line - 0.5) * size * 1.08], size, width);
  } else {
    write(context, name, [x, y], Math.min(height * 0.66, width * 0.36), width);
  }
}

/** A guess has a pale face and a question mark, so that it is never taken for a known rank. */
function paintGuess(context: CanvasRenderingContext2D, box: Box, guess: Kind, side: Side): void {
  const shortSide = Math.min(box.width, box.height);
  const corner: Pixel = [box.x + box.width / 2 - shortSide * 0.1, box.y - box.height / 2 + shortSide * 0.1];
  fill(roundedRect(context, box, -Math.round(shortSide * 0.06)), '#fdf6df');
  context.fillStyle = COLORS[side][1];
  paintFace(context, box, guess);
  fill(roundedRect(context, { x: corner[0], y: corner[1], width: 0, height: 0 }, shortSide * 0.22), COLORS[side][2]);
  context.fillStyle = IVORY;
  write(context, '?', corner, shortSide * 0.36, shortSide);
}

export function paintBlank(context: CanvasRenderingContext2D, box: Box, side: Side): void {
  const [light, body, edge] = COLORS[side];
  const depth = Math.max(1, Math.round(Math.min(box.width, box.height) * 0.06));
  const shade = context.createLinearGradient(0, box.y - box.height / 2, 0, box.y + box.height / 2);
  shade.addColorStop(0, light);
  shade.addColorStop(1, body);
  fill(roundedRect(context, { ...box, y: box.y + depth * 1.5 }, depth / 2), 'rgba(50, 28, 0, 0.2)');
  fill(roundedRect(context, { ...box, y: box.y + depth }), edge);
  fill(roundedRect(context, box), shade);
}

export function paintTile(
  context: CanvasRenderingContext2D,
  box: Box,
  { side, kind }: Piece,
  guess: Kind | null,
): void {
  paintBlank(context, box, side);
  if (kind) {
    context.fillStyle = isRanked(kind) ? IVORY : GOLD;
    paintFace(context, box, kind);
  } else if (guess) {
    paintGuess(context, box, guess, side);
  } else {
    context.fillStyle = 'rgba(255, 255, 255, 0.2)';
    paintGlyph(context, 'star', [box.x, box.y], Math.min(box.width, box.height) * 0.5);
  }
}
