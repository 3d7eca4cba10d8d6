import { boardOf, type Station, stationAt } from '../../../shared/games/junqi/board';
import { type Kind, PIECES, type Piece, type Side } from '../../../shared/games/junqi/piece';
import { locale, say } from '../../base/language';
import { type Box, cachedImage, type Pen, type Pixel, type TextStyle } from '../../ui/canvas';
import { between, boxOf, centreOf, type JunqiGrid, trackOf } from './grid';

const INK = '#4a3616';
const ROAD = '#94763f';
const CAMP_FILL = '#cfe0b4';
const CAMP_INK = '#4f7a42';
const CREAM = '#f8efd6';

/** Outlines on a square of 24, for the canvas and for SVG. */
export const GLYPHS = {
  B: 'M10 7a8 8 0 1 0 .01 0zM13 7.5l3-3 3.5 3.5-3 3zM19 3l1-3 1 3 3 1-3 1-1 2-1-2-2-1z',
  M: 'M1 21v-3h22v3zM3.5 17a8.5 8.5 0 0 1 17 0zM10.7 3h2.6v5h-2.6zM2 7.5l2-1.7 3 3.7-2 1.7zM22 7.5l-2-1.7-3 3.7 2 1.7z',
  F: 'M4 1h2.4v22H4zM7.4 2H23l-4.5 6 4.5 6H7.4z',
  star: 'M12 1l2.9 7.9 8.4.3-6.6 5.2 2.3 8.1-7-4.7-7 4.7 2.3-8.1L.7 9.2l8.4-.3z',
  tent: 'M12 2l12 18h-8.5L12 12.5 8.5 20H0z',
  cross: 'M5 2l7 7 7-7 3 3-7 7 7 7-3 3-7-7-7 7-3-3 7-7-7-7z',
};

export function paintGlyph(
  { context }: Pen,
  name: keyof typeof GLYPHS,
  [x, y]: Pixel,
  size: number,
  color: string,
): void {
  context.save();
  context.translate(x - size / 2, y - size / 2);
  context.scale(size / 24, size / 24);
  context.fillStyle = color;
  context.fill(new Path2D(GLYPHS[name]));
  context.restore();
}

const thinLineWidth = ({ unit }: JunqiGrid): number => Math.max(1, Math.round(unit * 0.3));

function paintRoadsAndRails(pen: Pen, grid: JunqiGrid): void {
  const { roads, rails } = boardOf(grid.name);
  const thin = thinLineWidth(grid);
  for (const road of roads) pen.line(...trackOf(grid, road)).stroke(ROAD, thin);
  const tracks = rails.map((rail) => trackOf(grid, rail));
  const gauge = 2 * Math.max(1, Math.round(grid.unit * 0.7));
  for (const track of tracks) pen.line(...track).stroke(INK, gauge);
  for (const track of tracks) pen.line(...track).stroke(CREAM, Math.max(1, gauge - 2 * thin), [grid.unit * 1.4]);
}

function paintMountain(pen: Pen, [x, y]: Pixel, size: number): void {
  const foot = y + size * 0.42;
  function paintPeak(offset: number, scale: number): void {
    const [middle, rise] = [x + offset * size, scale * size * 0.9];
    const peak: Pixel = [middle, foot - rise];
    const [left, right, ridge] = [-0.9, 0.9, 0.15].map((reach): Pixel => [middle + reach * rise, foot]);
    pen.line(left, peak, right).fill('#8c9a6a');
    pen.line(ridge, peak, right).fill('#66774d');
    pen.line(peak, between(peak, left, 0.3), between(peak, ridge, 0.38), between(peak, right, 0.3)).fill(CREAM);
  }
  paintPeak(-0.75, 0.62);
  paintPeak(0.8, 0.7);
  paintPeak(0, 1);
}

/** A camp and a headquarters are larger than a piece, so that they show from under one. */
function paintStation(pen: Pen, grid: JunqiGrid, station: Station): void {
  const { camps, headquarters } = boardOf(grid.name);
  const thin = thinLineWidth(grid);
  const box = boxOf(grid, station);
  const [centre, shortSide] = [centreOf(grid, station), Math.min(box.width, box.height)];
  if (camps.has(station)) {
    const [across, down] = [box.width, box.height].map((length) => Math.max(length * 0.44, shortSide * 0.69));
    pen.oval(centre, across, down).paint(CAMP_FILL, CAMP_INK, thin * 1.4);
    paintGlyph(pen, 'tent', centre, shortSide * 0.58, CAMP_INK);
  } else if (headquarters.has(station)) {
    const wall = grid.unit * (grid.name === 'cross' ? 0.65 : 1.05);
    pen.box(box, wall).paint('#f3bd3a', INK, thin * 1.2);
    paintGlyph(pen, 'star', centre, shortSide * 0.6, INK);
  } else {
    const post = { ...box, width: 2 * Math.round(box.width * 0.27), height: 2 * Math.round(box.height * 0.27) };
    pen.box(post, thin / 2).paint(CREAM, ROAD, thin);
  }
}

function paintCoordinates(pen: Pen, { columns, rows, height }: JunqiGrid): void {
  const size = Math.round(height * 0.0165);
  const write = (words: string, pixel: Pixel): void => pen.write(words, pixel, { size, weight: 500, color: '#6b5226' });
  for (const [index, { middle }] of rows.entries()) write(String(index + 1), [size * 1.1, middle]);
  for (const [index, { middle }] of columns.entries()) write(String.fromCharCode(65 + index), [middle, height - size]);
}

/** Marks a piece as safe, since it covers most of its camp. */
export function paintCampBadge(pen: Pen, { x, y, width, height }: Box): void {
  const radius = Math.min(width, height) * 0.25;
  const corner: Pixel = [x - width / 2 + radius / 2, y - height / 2 + radius / 3];
  pen.oval(corner, radius).paint(CAMP_FILL, CAMP_INK, radius / 6);
  paintGlyph(pen, 'tent', corner, radius * 1.25, CAMP_INK);
}

export const emptyBoard = (grid: JunqiGrid, miniature: boolean): HTMLCanvasElement =>
  cachedImage(`junqi ${grid.name} ${grid.bottom} ${miniature}`, grid.width, grid.height, (pen) => {
    pen.backdrop('#f0dcab', '#e2c386');
    pen.context.globalAlpha = miniature ? 0.55 : 1;
    paintRoadsAndRails(pen, grid);
    for (const station of boardOf(grid.name).stations) paintStation(pen, grid, station);
    for (const x of grid.name === 'standard' ? [2, 4] : []) {
      const [north, south] = [6, 7].map((y) => centreOf(grid, stationAt(x, y)));
      paintMountain(pen, between(north, south, 0.5), grid.unit * 8);
    }
    if (!miniature) paintCoordinates(pen, grid);
  });

export const ARMY_COLORS: Record<Side, [light: string, body: string, edge: string]> = {
  south: ['#c9483a', '#ab3025', '#701a13'],
  east: ['#3a69a3', '#24467f', '#152e52'],
  west: ['#a5d8f5', '#86c8ee', '#4a8fb8'],
  north: ['#3a69a3', '#284f84', '#152e52'],
};

const IVORY = '#fffaf0';
const GOLD = '#ffdf8a';

export const isRanked = (kind: Kind): kind is Exclude<Kind, 'B' | 'M' | 'F'> => PIECES[kind].rank !== null;

/** Writes text with its capitals centred on a pixel. */
function write(pen: Pen, words: string, [x, y]: Pixel, style: TextStyle): void {
  pen.write(words, [x, Math.round(y + style.size * 0.37)], { ...style, baseline: 'alphabetic' });
}

/** Chinese shows only the name. English shows the rank above the name, which an upright piece cuts to three letters. */
function paintFace(pen: Pen, { x, y, width, height }: Box, kind: Kind, color: string): void {
  const name = say(PIECES[kind].name);
  const upright = height > width;
  const writeAt = (words: string, down: number, size: number, maxWidth: number, weight = 700): void =>
    write(pen, words, [x, y + down], { size, weight, color, maxWidth });
  function paintSymbol(down: number, size: number): void {
    if (isRanked(kind)) writeAt(kind, down, size, size);
    else paintGlyph(pen, kind, [x, y + down], size * 0.88, color);
  }
  if (locale() === 'en' && upright) {
    paintSymbol(-height * 0.15, width * 0.85);
    writeAt(name.slice(0, 3), height * 0.27, width * 0.48, width * 0.92, 600);
  } else if (locale() === 'en') {
    paintSymbol(-height * 0.19, height * 0.5);
    writeAt(name, height * 0.25, Math.min(height * 0.38, width * 0.2, 4 + height * 0.25), width * 0.94, 600);
  } else if (upright) {
    const size = Math.min(width * 0.8, height * 0.42);
    for (const line of [0, 1]) writeAt(name[line], (line - 0.5) * size * 1.08, size, width);
  } else {
    writeAt(name, 0, Math.min(height * 0.66, width * 0.36), width);
  }
}

/** A guess has a pale face and a question mark, so that it is never taken for a known rank. */
function paintGuess(pen: Pen, box: Box, guess: Kind, side: Side): void {
  const shortSide = Math.min(box.width, box.height);
  const [x, y] = [box.x + box.width / 2 - shortSide * 0.1, box.y - box.height / 2 + shortSide * 0.1];
  pen.box(box, -Math.round(shortSide * 0.06)).fill('#fdf6df');
  paintFace(pen, box, guess, ARMY_COLORS[side][1]);
  pen.box({ x, y, width: 0, height: 0 }, shortSide * 0.22).fill(ARMY_COLORS[side][2]);
  write(pen, '?', [x, y], { size: shortSide * 0.36, weight: 700, color: IVORY, maxWidth: shortSide });
}

export function paintBlank(pen: Pen, box: Box, side: Side): void {
  const [light, body, edge] = ARMY_COLORS[side];
  const depth = Math.max(1, Math.round(Math.min(box.width, box.height) * 0.06));
  pen.box({ ...box, y: box.y + depth * 1.5 }, depth / 2).fill('rgba(50, 28, 0, 0.2)');
  pen.box({ ...box, y: box.y + depth }).fill(edge);
  pen.box(box).fill(pen.gradient([0, box.y - box.height / 2], [0, box.y + box.height / 2], light, body));
}

export function paintTile(pen: Pen, box: Box, { side, kind }: Piece, guess: Kind | null): void {
  paintBlank(pen, box, side);
  if (kind) paintFace(pen, box, kind, isRanked(kind) ? IVORY : GOLD);
  else if (guess) paintGuess(pen, box, guess, side);
  else paintGlyph(pen, 'star', [box.x, box.y], Math.min(box.width, box.height) * 0.5, 'rgba(255, 255, 255, 0.2)');
}
