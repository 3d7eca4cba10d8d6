import { type Board, colorAt, type Point, parsePoint } from '../../shared/games/gomoku/board';
import type { Annotation } from '../../shared/games/gomoku/tree/details';
import { centreOf, type GomokuGrid } from '../games/gomoku/grid';
import { inkOn } from '../games/gomoku/paint';
import { disc, stoneRadius } from '../games/gomoku/textures';
import type { Shape } from '../layout/shape';
import { FONT } from '../ui/canvas';

const WOOD = '#e3ba75';
const BLUE = '#17508f';
const CANDIDATE_COLORS = ['#1e6a55', '#4f8672', '#7c7563'];
/** Any more next moves are marked with dots. */
const NEXT_LETTERS = 'abcdef';

/** What Study shows on top of a position. Points are by name. */
export interface Overlay extends Pick<Annotation, 'labels' | 'marks'> {
  next: string[];
  /** The best first. */
  candidates: { move: string; figure: string }[];
}

/** Each shape's strokes, as corners within a square from -1 to 1. */
const STROKES: Record<Exclude<Shape, 'circle'>, number[][][]> = {
  cross: [
    [
      [-0.85, -0.85],
      [0.85, 0.85],
    ],
    [
      [-0.85, 0.85],
      [0.85, -0.85],
    ],
  ],
  square: [
    [
      [-0.9, -0.9],
      [0.9, -0.9],
      [0.9, 0.9],
      [-0.9, 0.9],
    ],
  ],
  triangle: [
    [
      [0, -1.2],
      [1.05, 0.65],
      [-1.05, 0.65],
    ],
  ],
};

class OverlayPainter {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly grid: GomokuGrid,
    private readonly board: Board,
  ) {}

  fill(point: Point, color: string, scale: number): void {
    this.context.fillStyle = color;
    disc(this.context, centreOf(this.grid, point), stoneRadius(this.grid) * scale).fill();
  }

  write(point: Point, words: string, color: string, cells: number): void {
    const { cell } = this.grid;
    const [x, y] = centreOf(this.grid, point);
    const font = `650 ${cell * cells}px ${FONT}`;
    Object.assign(this.context, { font, textAlign: 'center', textBaseline: 'middle', fillStyle: color });
    this.context.fillText(words, x, y + cell * 0.02, cell * 0.9);
  }

  label(point: Point, words: string, onWood: string): void {
    this.write(point, words, this.inkAt(point, onWood), words.length > 2 ? 0.34 : 0.48);
  }

  shape(point: Point, shape: Shape): void {
    const { context, grid } = this;
    const [x, y] = centreOf(grid, point);
    const reach = grid.cell * 0.23;
    const strokeStyle = this.inkAt(point, BLUE);
    Object.assign(context, { strokeStyle, lineWidth: grid.cell * 0.07, lineJoin: 'round' });
    if (shape === 'circle') disc(context, [x, y], reach).stroke();
    for (const corners of shape === 'circle' ? [] : STROKES[shape]) {
      context.beginPath();
      for (const [dx, dy] of corners) context.lineTo(x + dx * reach, y + dy * reach);
      context.closePath();
      context.stroke();
    }
  }

  /** On an empty point, it first hides the lines. */
  private inkAt(point: Point, onWood: string): string {
    const stone = colorAt(this.board, point);
    if (!stone) this.fill(point, WOOD, 0.7);
    return stone ? inkOn(stone) : onWood;
  }
}

export function paintOverlay(
  context: CanvasRenderingContext2D,
  grid: GomokuGrid,
  board: Board,
  overlay: Overlay,
): void {
  const { labels, marks, next, candidates } = overlay;
  const painter = new OverlayPainter(context, grid, board);
  function at(name: string, paint: (point: Point) => void): void {
    const point = parsePoint(grid.size, name);
    if (point !== null) paint(point);
  }
  const usesLetters = next.length <= NEXT_LETTERS.length && Object.keys(labels).length === 0;
  for (const [index, move] of next.entries()) {
    if (usesLetters) at(move, (point) => painter.label(point, NEXT_LETTERS[index], inkOn(null)));
    else at(move, (point) => painter.fill(point, BLUE, 0.3));
  }
  for (const [name, shape] of Object.entries(marks)) at(name, (point) => painter.shape(point, shape));
  for (const [name, label] of Object.entries(labels)) at(name, (point) => painter.label(point, label, BLUE));
  for (const [rank, { move, figure }] of candidates.entries()) {
    at(move, (point) => {
      // A rim shows that the tree has this move already.
      if (next.includes(move)) painter.fill(point, inkOn(null), 1.04);
      painter.fill(point, CANDIDATE_COLORS[rank], 0.92);
      painter.write(point, figure, '#ffffff', 0.36);
    });
  }
}
