import { type Board, type Color, colorAt, type Point } from '../../../shared/games/gomoku/board';
import { linesOf, type Zone } from '../../../shared/games/gomoku/opening/steps';
import { addRoundedBox, FONT } from '../../ui/canvas';
import { centreOf, type GomokuGrid, gridFor, lineCentre } from './grid';
import { disc, emptyBoard, stoneImage, stoneRadius } from './textures';

const RED = '#d92f27';
const GREEN = '#0d6b50';
const AIM_LINE = '#12805fcc';
const SHADE = '#2b1a0847';
const OFFER_OPACITY = 0.62;

export interface Ghost {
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
  /** Paints on top of the stones, and under the ghosts. */
  overlay?(context: CanvasRenderingContext2D, grid: GomokuGrid): void;
}

export const gridOf = ({ board, miniature, orientation }: GomokuScene, side: number): GomokuGrid =>
  gridFor(board.size, side, miniature ? 0.6 : 1.05, orientation);

class BoardPainter {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly grid: GomokuGrid,
  ) {}

  stone(point: Point, color: Color, opacity = 1): void {
    const stone = stoneImage(this.grid, color);
    const [x, y] = centreOf(this.grid, point);
    this.context.globalAlpha = opacity;
    this.context.drawImage(stone, x - stone.width / 2, y - stone.height / 2);
    this.context.globalAlpha = 1;
  }

  label(point: Point, words: string, color: string): void {
    const [x, y] = centreOf(this.grid, point);
    const height = this.grid.cell * (words.length > 2 ? 0.36 : 0.44);
    Object.assign(this.context, {
      font: `600 ${height}px ${FONT}`,
      textAlign: 'center',
      textBaseline: 'middle',
      fillStyle: color,
    });
    this.context.fillText(words, x, y + height * 0.04);
  }

  dot(point: Point): void {
    this.context.fillStyle = RED;
    disc(this.context, centreOf(this.grid, point), this.grid.cell * 0.115).fill();
  }

  ring(point: Point, color: string, scale: number, dashed = false): void {
    this.pen(color, 0.06).setLineDash(dashed ? [this.grid.cell * 0.13, this.grid.cell * 0.15] : []);
    disc(this.context, centreOf(this.grid, point), stoneRadius(this.grid) * scale).stroke();
    this.context.setLineDash([]);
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
    const { context, grid } = this;
    const corner = lineCentre(grid, linesOf(grid.size, zone)[0] - 0.5);
    const square = new Path2D();
    addRoundedBox(square, corner, corner, zone.width * grid.cell, zone.width * grid.cell, grid.cell * 0.2);
    const shaded = new Path2D(square);
    if (zone.inside) shaded.rect(0, 0, grid.side, grid.side);
    context.fillStyle = SHADE;
    context.fill(shaded, 'evenodd');
    this.pen(GREEN, 0.05).stroke(square);
  }

  crosshair(point: Point): void {
    const [x, y] = centreOf(this.grid, point);
    const [first, last] = [lineCentre(this.grid, 0), lineCentre(this.grid, this.grid.size - 1)];
    this.line([first, y], [last, y], AIM_LINE, 0.1);
    this.line([x, first], [x, last], AIM_LINE, 0.1);
    this.ring(point, GREEN, 1.35);
  }

  line(from: [number, number], to: [number, number], color: string, cells: number): void {
    this.pen(color, cells).beginPath();
    this.context.moveTo(...from);
    this.context.lineTo(...to);
    this.context.stroke();
  }

  private pen(strokeStyle: string, cells: number): CanvasRenderingContext2D {
    return Object.assign(this.context, { strokeStyle, lineWidth: this.grid.cell * cells, lineCap: 'round' });
  }
}

export const inkOn = (color: Color | null): string => (color === 'black' ? '#ffffff' : '#1d1b16');

export function paint(context: CanvasRenderingContext2D, side: number, scene: GomokuScene): void {
  const { board, last = null, five, numbers, cursor = null, aim = null } = scene;
  const grid = gridOf(scene, side);
  const painter = new BoardPainter(context, grid);
  context.drawImage(emptyBoard(grid, scene.miniature ?? false), 0, 0);
  if (scene.zone) painter.zone(scene.zone);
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
  if (last !== null && !numbers?.has(last)) painter.dot(last);
  for (const point of scene.threats ?? []) painter.ring(point, RED, 0.62);
  for (const point of scene.ringed ?? []) painter.ring(point, RED, 1.2, true);
  scene.overlay?.(context, grid);
  for (const { point, color, opacity } of scene.ghosts ?? []) painter.stone(point, color, opacity);
  for (const [index, point] of (scene.offers ?? []).entries()) painter.offer(point, index + 1);
  for (const point of scene.hints ?? []) painter.ring(point, GREEN, scene.offers?.includes(point) ? 1.2 : 0.8, true);
  if (cursor !== null) painter.ring(cursor, GREEN, 1.12);
  if (aim !== null) painter.crosshair(aim);
}
