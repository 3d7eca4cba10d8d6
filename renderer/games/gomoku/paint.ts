import { seeded } from '../../../shared/base';
import type { Board, Color, Direction, Orientation, Point } from '../../../shared/games/gomoku/board';
import { colorAt, coordinates, inverseOf, orient, pointAt, shift } from '../../../shared/games/gomoku/board';
import { linesOf, type Zone } from '../../../shared/games/gomoku/opening/steps';
import { cachedImage, type Pen, type Pixel } from '../../ui/canvas';

/** Where the lines of a board fall on a square canvas, in whole device pixels. */
interface GomokuGrid {
  size: number;
  side: number;
  cell: number;
  /** The first pixel of the first line. */
  origin: number;
  lineWidth: number;
  /** How the board is turned and flipped on the screen. A point keeps its name. */
  orientation: Orientation;
}

export function gridOf({ board: { size }, miniature, orientation = 0 }: GomokuScene, side: number): GomokuGrid {
  // The room outside the outer lines, in cells.
  const margin = miniature ? 0.6 : 1.05;
  const cell = Math.max(1, Math.floor(side / (size - 1 + 2 * margin)));
  const lineWidth = Math.max(1, Math.round(cell / 44));
  return { size, side, cell, lineWidth, orientation, origin: Math.floor((side - cell * (size - 1) - lineWidth) / 2) };
}

const lineCentre = ({ origin, cell, lineWidth }: GomokuGrid, index: number): number =>
  origin + index * cell + lineWidth / 2;

export function centreOf(grid: GomokuGrid, point: Point): Pixel {
  const [x, y] = coordinates(grid.size, orient(grid.size, point, grid.orientation));
  return [lineCentre(grid, x), lineCentre(grid, y)];
}

export function pointNear(grid: GomokuGrid, x: number, y: number): Point | null {
  const line = (pixel: number): number => Math.round((pixel - lineCentre(grid, 0)) / grid.cell);
  const onScreen = pointAt(grid.size, line(x), line(y));
  return onScreen === null ? null : orient(grid.size, onScreen, inverseOf(grid.orientation));
}

/** The neighbour of `point` in a direction on the screen. */
export function pointBeside(size: number, point: Point, direction: Direction, orientation: Orientation = 0): Point {
  const onScreen = shift(size, orient(size, point, orientation), direction, 1);
  return onScreen === null ? point : orient(size, onScreen, inverseOf(orientation));
}

function starPoints(size: number): Point[] {
  const inset = size < 13 ? 2 : 3;
  const lines = [inset, size - 1 - inset];
  const corners = lines.flatMap((y) => lines.map((x) => y * size + x));
  return size % 2 === 1 ? [...corners, (size * size - 1) / 2] : corners;
}

const INK = '#4a3616';
const GRAIN_LINES = 260;

const SHADES: Record<Color, [shine: string, body: string, rim: string]> = {
  black: ['#707070', '#242424', '#070707'],
  white: ['#ffffff', '#f2f0ea', '#c4c0b4'],
};

function paintWood(pen: Pen, side: number): void {
  pen.backdrop('#ebc783', '#dbad66');
  const random = seeded(5);
  const sway = (): number => (random() - 0.5) * side * 0.02;
  for (let line = 0; line < GRAIN_LINES; line++) {
    const x = random() * side;
    const color = `rgba(140, 90, 30, ${0.015 + random() * 0.05})`;
    const width = side * (0.0008 + random() * 0.002);
    pen.context.beginPath();
    pen.context.moveTo(x, 0);
    pen.context.bezierCurveTo(x + sway(), side / 3, x + sway(), (2 * side) / 3, x + sway(), side);
    pen.stroke(color, width);
  }
}

function paintLines(pen: Pen, grid: GomokuGrid, faint: boolean): void {
  const { context } = pen;
  const { size, cell, origin, lineWidth } = grid;
  const span = cell * (size - 1) + lineWidth;
  context.fillStyle = faint ? '#a07d42' : '#654b20';
  for (let index = 0; index < size; index++) {
    context.fillRect(origin + index * cell, origin, lineWidth, span);
    context.fillRect(origin, origin + index * cell, span, lineWidth);
  }
  if (faint) return;
  Object.assign(context, { strokeStyle: INK, lineWidth: 2 * lineWidth }).strokeRect(origin, origin, span, span);
  for (const point of starPoints(size)) pen.disc(centreOf(grid, point), cell * 0.085).fill(INK);
}

function paintCoordinates(pen: Pen, grid: GomokuGrid): void {
  const { size, cell } = grid;
  const style = { size: Math.round(Math.max(cell * 0.27, Math.min(10, cell * 0.36))), weight: 500, color: INK };
  for (let index = 0; index < size; index++) {
    const [x, y] = centreOf(grid, index * (size + 1));
    const names = [String(size - index), String.fromCharCode(65 + index)];
    const [atLeft, atBottom] = grid.orientation & 4 ? names.reverse() : names;
    pen.write(atLeft, [lineCentre(grid, -0.72), y], style);
    pen.write(atBottom, [x, lineCentre(grid, size - 0.28)], style);
  }
}

const emptyBoard = (grid: GomokuGrid, miniature: boolean): HTMLCanvasElement =>
  cachedImage(`board ${grid.size} ${grid.orientation} ${miniature}`, grid.side, grid.side, (pen) => {
    paintWood(pen, grid.side);
    paintLines(pen, grid, miniature);
    if (!miniature) paintCoordinates(pen, grid);
  });

const stoneRadius = ({ cell }: GomokuGrid): number => cell * 0.465;

/** A stone with its shadow, centred on a picture two cells and a line wide. */
function stoneImage(grid: GomokuGrid, color: Color): HTMLCanvasElement {
  const side = 2 * grid.cell + grid.lineWidth;
  return cachedImage(`stone ${color}`, side, side, (pen) => {
    const [middle, radius] = [side / 2, stoneRadius(grid)];
    const [highlight, core] = [middle - radius * 0.35, middle - radius * 0.1];
    const { context } = pen;
    const shade = context.createRadialGradient(highlight, highlight, radius * 0.05, core, core, radius * 1.15);
    for (const [stop, tone] of SHADES[color].entries()) shade.addColorStop(stop / 2, tone);

    context.shadowColor = 'rgba(40, 22, 0, 0.45)';
    context.shadowBlur = radius * 0.25;
    context.shadowOffsetX = radius * 0.06;
    context.shadowOffsetY = radius * 0.12;
    pen.disc([middle, middle], radius).fill(shade);
  });
}

const RED = '#d92f27';
const GREEN = '#0d6b50';
const AIM_LINE = '#12805fcc';
const SHADE = '#2b1a0847';
const OFFER_OPACITY = 0.62;

interface Ghost {
  point: Point;
  color: Color;
  opacity: number;
}

/** Everything that a board can show. */
export interface GomokuScene {
  board: Board;
  last?: Point | null;
  five?: Point[] | null;
  numbers?: Map<Point, number>;
  forbidden?: Point[];
  /** Stones that an undo would take back. */
  ringed?: Point[];
  /** The opponent's stones that are in an open three or a four. */
  threats?: Point[];
  ghosts?: Ghost[];
  /** Where the next stone must go. The rest of the board is shaded. */
  zone?: Zone;
  /** Black's fifth moves on offer, which are numbered in this order. */
  offers?: Point[];
  hints?: Point[];
  cursor?: Point | null;
  /** Lines cross the board here, so that a finger on the point does not hide which it is. */
  aim?: Point | null;
  miniature?: boolean;
  orientation?: GomokuGrid['orientation'];
  /** Paints under the stones. */
  underlay?(painter: BoardPainter): void;
  /** Paints on top of the stones, and under the ghosts. */
  overlay?(painter: BoardPainter): void;
}

export class BoardPainter {
  constructor(
    readonly pen: Pen,
    readonly grid: GomokuGrid,
  ) {}

  stone(point: Point, color: Color, opacity = 1): void {
    const { context } = this.pen;
    const stone = stoneImage(this.grid, color);
    const [x, y] = centreOf(this.grid, point);
    context.globalAlpha = opacity;
    context.drawImage(stone, x - stone.width / 2, y - stone.height / 2);
    context.globalAlpha = 1;
  }

  label(point: Point, words: string, color: string): void {
    const [x, y] = centreOf(this.grid, point);
    const size = this.grid.cell * (words.length > 2 ? 0.36 : 0.44);
    this.pen.write(words, [x, y + size * 0.04], { size, weight: 600, color });
  }

  /** Begins the path of a circle that is `scale` times as large as a stone. */
  circle(point: Point, scale: number): Pen {
    return this.pen.disc(centreOf(this.grid, point), stoneRadius(this.grid) * scale);
  }

  ring(point: Point, color: string, scale: number, dashed = false): void {
    const { cell } = this.grid;
    this.circle(point, scale).stroke(color, cell * 0.06, dashed ? [cell * 0.13, cell * 0.15] : []);
  }

  cross(point: Point): void {
    const [x, y] = centreOf(this.grid, point);
    const arm = this.grid.cell * 0.17;
    for (const slope of [1, -1]) this.line([x - arm, y - arm * slope], [x + arm, y + arm * slope], RED, 0.075);
  }

  offer(point: Point, number: number): void {
    this.stone(point, 'black', OFFER_OPACITY);
    this.label(point, String(number), inkOn('black'));
  }

  zone(zone: Zone): void {
    const { pen, grid } = this;
    const width = zone.width * grid.cell;
    const middle = lineCentre(grid, linesOf(grid.size, zone)[0] - 0.5) + width / 2;
    const square = (): Pen => pen.box({ x: middle, y: middle, width, height: width }, 0, grid.cell * 0.2);
    const shaded = square();
    if (zone.inside) shaded.context.rect(0, 0, grid.side, grid.side);
    shaded.fill(SHADE, 'evenodd');
    square().stroke(GREEN, grid.cell * 0.05);
  }

  crosshair(point: Point): void {
    const [x, y] = centreOf(this.grid, point);
    const [first, last] = [lineCentre(this.grid, 0), lineCentre(this.grid, this.grid.size - 1)];
    this.line([first, y], [last, y], AIM_LINE, 0.1);
    this.line([x, first], [x, last], AIM_LINE, 0.1);
    this.ring(point, GREEN, 1.35);
  }

  line(from: Pixel, to: Pixel, color: string, cells: number): void {
    this.pen.line(from, to).stroke(color, this.grid.cell * cells);
  }
}

export const inkOn = (color: Color | null): string => (color === 'black' ? '#ffffff' : '#1d1b16');

export function paint(pen: Pen, side: number, scene: GomokuScene): void {
  const { board, last = null, five, numbers, cursor = null, aim = null } = scene;
  const grid = gridOf(scene, side);
  const painter = new BoardPainter(pen, grid);
  pen.context.lineCap = 'round';
  pen.context.drawImage(emptyBoard(grid, scene.miniature ?? false), 0, 0);
  if (scene.zone) painter.zone(scene.zone);
  scene.underlay?.(painter);
  for (const point of board.cells.keys()) {
    const color = colorAt(board, point);
    if (color) painter.stone(point, color);
  }
  for (const point of scene.forbidden ?? []) painter.cross(point);
  if (five && numbers) for (const point of five) painter.ring(point, RED, 1);
  if (five && !numbers) painter.line(centreOf(grid, five[0]), centreOf(grid, five[five.length - 1]), RED, 0.1);
  for (const [point, number] of numbers ?? []) {
    const color = colorAt(board, point);
    const lastInk = color === 'black' ? '#ff7a70' : RED;
    painter.label(point, String(number), point === last ? lastInk : inkOn(color));
  }
  if (last !== null && !numbers?.has(last)) pen.disc(centreOf(grid, last), grid.cell * 0.115).fill(RED);
  for (const point of scene.threats ?? []) painter.ring(point, RED, 0.62);
  for (const point of scene.ringed ?? []) painter.ring(point, RED, 1.2, true);
  scene.overlay?.(painter);
  for (const { point, color, opacity } of scene.ghosts ?? []) painter.stone(point, color, opacity);
  for (const [index, point] of (scene.offers ?? []).entries()) painter.offer(point, index + 1);
  for (const point of scene.hints ?? []) painter.ring(point, GREEN, scene.offers?.includes(point) ? 1.2 : 0.8, true);
  if (cursor !== null) painter.ring(cursor, GREEN, 1.12);
  if (aim !== null) painter.crosshair(aim);
}
