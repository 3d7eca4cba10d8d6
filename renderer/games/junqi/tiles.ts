import { type Kind, PIECES, type Side } from '../../../shared/games/junqi/piece';
import type { Variant } from '../../../shared/games/junqi/settings';
import { locale, say } from '../../base/language';
import type { Box, Pen, Pixel, TextStyle } from '../../ui/canvas';

/* How the pieces look. */

/** Outlines on a square of 24, for the canvas and for SVG. */
export const GLYPHS = {
  B: 'M10 7a8 8 0 1 0 .01 0zM13 7.5l3-3 3.5 3.5-3 3zM19 3l1-3 1 3 3 1-3 1-1 2-1-2-2-1z',
  M: 'M1 21v-3h22v3zM3.5 17a8.5 8.5 0 0 1 17 0zM10.7 3h2.6v5h-2.6zM2 7.5l2-1.7 3 3.7-2 1.7zM22 7.5l-2-1.7-3 3.7 2 1.7z',
  F: 'M4 1h2.4v22H4zM7.4 2H23l-4.5 6 4.5 6H7.4z',
  star: 'M12 1l2.9 7.9 8.4.3-6.6 5.2 2.3 8.1-7-4.7-7 4.7 2.3-8.1L.7 9.2l8.4-.3z',
  dot: 'M12 4a8 8 0 1 0 .01 0z',
  triangle: 'M12 2.5L22.5 20.5h-21z',
  diamond: 'M12 1l9 11-9 11-9-11z',
  blossom: 'M12 1q6 5 0 11q-6-6 0-11zM23 12q-5 6-11 0q6-6 11 0zM12 23q-6-5 0-11q6 6 0 11zM1 12q5-6 11 0q-6 6-11 0z',
  tent: 'M12 2l12 18h-8.5L12 12.5 8.5 20H0z',
  cross: 'M5 2l7 7 7-7 3 3-7 7 7 7-3 3-7-7-7 7-3-3 7-7-7-7z',
};
export type GlyphName = keyof typeof GLYPHS;

export function paintGlyph({ context }: Pen, name: GlyphName, [x, y]: Pixel, size: number, color: string): void {
  context.save();
  context.translate(x - size / 2, y - size / 2);
  context.scale(size / 24, size / 24);
  context.fillStyle = color;
  context.fill(new Path2D(GLYPHS[name]));
  context.restore();
}

/** An army's colours, and the shape that tells it apart without them. */
export interface ArmyLook {
  /** Its class in junqi.css. */
  name: string;
  shape: GlyphName;
  light: string;
  body: string;
  edge: string;
  /** Of a rank; of a bomb, a mine or a flag; and of the shape on a piece whose rank is hidden. */
  ink: string;
  special: string;
  mark: string;
}

const IVORY = '#fffaf0';
const ON_DARK = { ink: IVORY, special: '#ffdf8a', mark: 'rgba(255, 255, 255, 0.6)' };
const ON_LIGHT = { ink: '#1f1a10', special: '#7a1408', mark: 'rgba(10, 20, 30, 0.58)' };

/** Warm plays against cool, and each team has one dark and one light army. */
const LOOKS: Record<Side, ArmyLook> = {
  south: { name: 'red', shape: 'star', light: '#c94436', body: '#b93327', edge: '#761b13', ...ON_DARK },
  north: { name: 'amber', shape: 'dot', light: '#f9b637', body: '#f5a81c', edge: '#8f5a00', ...ON_LIGHT },
  east: { name: 'navy', shape: 'triangle', light: '#305896', body: '#24467f', edge: '#13284d', ...ON_DARK },
  west: { name: 'sky', shape: 'diamond', light: '#9ad3f4', body: '#86c8ee', edge: '#276a96', ...ON_LIGHT },
};

/** In a game for two, North is the enemy, and so is dark blue. */
export const lookOf = (game: Variant, side: Side): ArmyLook =>
  LOOKS[game !== 'junqi4' && side === 'north' ? 'east' : side];

const BACK = { light: '#5f8f72', body: '#4c7c60', edge: '#2b4d3a' };

export const isRanked = (kind: Kind): kind is Exclude<Kind, 'B' | 'M' | 'F'> => PIECES[kind].rank !== null;

/** Writes text with its capitals centred on a pixel. */
export function write(pen: Pen, words: string, [x, y]: Pixel, style: TextStyle): void {
  pen.write(words, [x, Math.round(y + style.size * 0.37)], { ...style, baseline: 'alphabetic' });
}

/** In CSS pixels. */
const SMALLEST_NAME = 8;

/** Chinese shows only the name. English shows the rank, above as much of the name as can be read. */
export function paintFace(pen: Pen, { x, y, width, height }: Box, kind: Kind, color: string): void {
  const name = say(PIECES[kind].name);
  const writeAt = (words: string, down: number, size: number, maxWidth: number, weight = 700): void =>
    write(pen, words, [x, y + down], { size, weight, color, maxWidth });
  function paintSymbol(down: number, size: number): void {
    if (isRanked(kind)) writeAt(kind, down, size, size);
    else paintGlyph(pen, kind, [x, y + down], size * 0.88, color);
  }
  if (locale() === 'en') {
    const smallest = SMALLEST_NAME * devicePixelRatio;
    const wholeSize = Math.min(height * 0.38, width * 0.2, 4 + height * 0.25);
    const short = name.length > 4 ? name.slice(0, 3) : name;
    const [words, size] = wholeSize >= smallest ? [name, wholeSize] : [short, Math.min(height * 0.3, width * 0.33)];
    if (size < smallest) {
      paintSymbol(0, Math.min(height * 0.78, width * 1.05));
      return;
    }
    paintSymbol(-height * 0.18, Math.min(height * 0.5, width * 0.7));
    writeAt(words, height * 0.26, size, width * 0.94, 600);
  } else if (height > width * 1.15) {
    const size = Math.min(width * 0.84, height * 0.42);
    for (const line of [0, 1]) writeAt(name[line], (line - 0.5) * size * 1.08, size, width);
  } else {
    writeAt(name, 0, Math.min(height * 0.66, width * 0.44), width);
  }
}

/** A guess has a pale face and a question mark, so that it is never taken for a known rank. */
function paintGuess(pen: Pen, box: Box, guess: Kind, { edge }: ArmyLook): void {
  const shortSide = Math.min(box.width, box.height);
  const [x, y] = [box.x + box.width / 2 - shortSide * 0.1, box.y - box.height / 2 + shortSide * 0.1];
  pen.box(box, -Math.max(1, Math.round(shortSide * 0.08))).fill('#fdf6df');
  paintFace(pen, box, guess, edge);
  pen.box({ x, y, width: 0, height: 0 }, shortSide * 0.22).fill(edge);
  write(pen, '?', [x, y], { size: shortSide * 0.36, weight: 700, color: IVORY, maxWidth: shortSide });
}

/** A piece with nothing on it. Without a look, it lies face down. */
function paintBlank(pen: Pen, box: Box, { light, body, edge } = BACK): void {
  const depth = Math.max(1, Math.round(Math.min(box.width, box.height) * 0.06));
  pen.box({ ...box, y: box.y + depth * 1.5 }, depth / 2).fill('rgba(50, 28, 0, 0.2)');
  pen.box({ ...box, y: box.y + depth }).fill(edge);
  pen.box(box).fill(pen.gradient([0, box.y - box.height / 2], [0, box.y + box.height / 2], light, body));
}

export function paintBack(pen: Pen, box: Box): void {
  const ornament = 'rgba(240, 250, 225, 0.36)';
  paintBlank(pen, box);
  pen.box(box, -Math.round(box.height * 0.11), box.height * 0.09).stroke(ornament, Math.max(1, box.height / 36));
  paintGlyph(pen, 'blossom', [box.x, box.y], box.height * 0.52, ornament);
}

export function paintTile(pen: Pen, box: Box, look: ArmyLook, kind: Kind | null, guess: Kind | null = null): void {
  const markSize = Math.min(box.width * 0.62, box.height * 0.52, Math.max(box.width, box.height) * 0.42);
  paintBlank(pen, box, look);
  if (kind) paintFace(pen, box, kind, isRanked(kind) ? look.ink : look.special);
  else if (guess) paintGuess(pen, box, guess, look);
  else paintGlyph(pen, look.shape, [box.x, box.y], markSize, look.mark);
}
