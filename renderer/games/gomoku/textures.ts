import { seeded } from '../../../shared/base/random';
import type { Color } from '../../../shared/games/gomoku/board';
import { cachedImage, FONT } from '../../ui/canvas';
import { centreOf, type GomokuGrid, lineCentre, starPoints } from './grid';

const INK = '#4a3616';
const GRAIN_LINES = 260;

const SHADES: Record<Color, [shine: string, body: string, rim: string]> = {
  black: ['#707070', '#242424', '#070707'],
  white: ['#ffffff', '#f2f0ea', '#c4c0b4'],
};

export function disc(
  context: CanvasRenderingContext2D,
  [x, y]: [number, number],
  radius: number,
): CanvasRenderingContext2D {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  return context;
}

function paintWood(context: CanvasRenderingContext2D, side: number): void {
  const light = context.createLinearGradient(0, 0, side, side);
  light.addColorStop(0, '#ebc783');
  light.addColorStop(1, '#dbad66');
  context.fillStyle = light;
  context.fillRect(0, 0, side, side);
  const random = seeded(5);
  const sway = (): number => (random() - 0.5) * side * 0.02;
  for (let line = 0; line < GRAIN_LINES; line++) {
    const x = random() * side;
    context.strokeStyle = `rgba(140, 90, 30, ${0.015 + random() * 0.05})`;
    context.lineWidth = side * (0.0008 + random() * 0.002);
    context.beginPath();
    context.moveTo(x, 0);
    context.bezierCurveTo(x + sway(), side / 3, x + sway(), (2 * side) / 3, x + sway(), side);
    context.stroke();
  }
}

function paintLines(context: CanvasRenderingContext2D, grid: GomokuGrid, faint: boolean): void {
  const { size, cell, origin, lineWidth } = grid;
  const span = cell * (size - 1) + lineWidth;
  context.fillStyle = faint ? '#a07d42' : '#654b20';
  for (let index = 0; index < size; index++) {
    context.fillRect(origin + index * cell, origin, lineWidth, span);
    context.fillRect(origin, origin + index * cell, span, lineWidth);
  }
  if (faint) return;
  context.fillStyle = context.strokeStyle = INK;
  context.lineWidth = 2 * lineWidth;
  context.strokeRect(origin, origin, span, span);
  for (const point of starPoints(size)) disc(context, centreOf(grid, point), cell * 0.085).fill();
}

function paintCoordinates(context: CanvasRenderingContext2D, grid: GomokuGrid): void {
  const { size, cell } = grid;
  context.font = `500 ${Math.round(Math.max(cell * 0.27, Math.min(10, cell * 0.36)))}px ${FONT}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (let index = 0; index < size; index++) {
    const [x, y] = centreOf(grid, index * (size + 1));
    const names = [String(size - index), String.fromCharCode(65 + index)];
    const [atLeft, atBottom] = grid.orientation & 4 ? names.reverse() : names;
    context.fillText(atLeft, lineCentre(grid, -0.72), y);
    context.fillText(atBottom, x, lineCentre(grid, size - 0.28));
  }
}

export const emptyBoard = (grid: GomokuGrid, miniature: boolean): HTMLCanvasElement =>
  cachedImage(`board ${grid.size} ${grid.orientation} ${miniature}`, grid.side, grid.side, (context) => {
    paintWood(context, grid.side);
    paintLines(context, grid, miniature);
    if (!miniature) paintCoordinates(context, grid);
  });

export const stoneRadius = ({ cell }: GomokuGrid): number => cell * 0.465;

/** A stone with its shadow, centred on a picture two cells and a line wide. */
export function stoneImage(grid: GomokuGrid, color: Color): HTMLCanvasElement {
  const side = 2 * grid.cell + grid.lineWidth;
  return cachedImage(`stone ${color}`, side, side, (context) => {
    const [middle, radius] = [side / 2, stoneRadius(grid)];
    const highlight = middle - radius * 0.35;
    const shade = context.createRadialGradient(
      highlight,
      highlight,
      radius * 0.05,
      middle - radius * 0.1,
      middle - radius * 0.1,
      radius * 1.15,
    );
    for (const [stop, tone] of SHADES[color].entries()) shade.addColorStop(stop / 2, tone);
    context.fillStyle = shade;
    context.shadowColor = 'rgba(40, 22, 0, 0.45)';
    context.shadowBlur = radius * 0.25;
    context.shadowOffsetX = radius * 0.06;
    context.shadowOffsetY = radius * 0.12;
    disc(context, [middle, middle], radius).fill();
  });
}
