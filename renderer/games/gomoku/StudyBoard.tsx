import { useMemo } from 'preact/hooks';
import type { StudyView } from '../../../shared/features/study/view';
import { type Color, colorAt, type Point, parsePoint } from '../../../shared/games/gomoku/board';
import { type Line, type Position, positionOf } from '../../../shared/games/gomoku/position';
import type { Annotation, MarkShape } from '../../../shared/games/gomoku/tree/details';
import type { Pen, Pixel } from '../../ui/canvas';
import { type Aim, Board } from './Board';
import { type BoardPainter, centreOf, type GomokuScene, inkOn } from './paint';
import { pointsOf, sceneOf } from './scene';

const WOOD = '#e3ba75';
const BLUE = '#17508f';
const PALE_BLUE = '#d5e3f5';
const RUST = '#a8392f';
/** How a candidate is drawn. Poor and lost ones are small, so that those which hold stand out. */
const TONES = {
  best: { fill: '#1e6a55', ink: '#ffffff', scale: 0.92 },
  close: { fill: '#47806b', ink: '#ffffff', scale: 0.92 },
  poor: { fill: '#cf9f58', ink: '#33250d', scale: 0.74 },
  lost: { fill: RUST, ink: '#ffffff', scale: 0.74 },
};
/** Any more next moves are marked with dots. */
const NEXT_LETTERS = 'abcdef';

/** What Study shows on top of a position. Points are by name. */
export interface Overlay extends Pick<Annotation, 'labels' | 'marks'> {
  next: string[];
  /** Moves that follow the same position elsewhere in the tree. */
  nextElsewhere?: string[];
  candidates: { move: string; figure: string; tone: keyof typeof TONES }[];
  /** Points that the engine is not to try. */
  barred?: string[];
  /** How many of a class chose each point, the most first. */
  counts?: [point: string, count: number][];
}

function paintShape(pen: Pen, shape: MarkShape, [x, y]: Pixel, color: string, cell: number): void {
  const reach = cell * 0.23;
  const corner = (dx: number, dy: number): Pixel => [x + dx * reach, y + dy * reach];
  const stroke = (path: Pen): Pen => path.stroke(color, cell * 0.07);
  pen.context.lineJoin = 'round';
  if (shape === 'circle') stroke(pen.disc([x, y], reach));
  if (shape === 'square')
    stroke(pen.polygon(corner(-0.9, -0.9), corner(0.9, -0.9), corner(0.9, 0.9), corner(-0.9, 0.9)));
  if (shape === 'triangle') stroke(pen.polygon(corner(0, -1.2), corner(1.05, 0.65), corner(-1.05, 0.65)));
  if (shape === 'cross') for (const dy of [0.85, -0.85]) stroke(pen.polygon(corner(-0.85, -dy), corner(0.85, dy)));
}

function paintOverlay(painter: BoardPainter, position: Position, overlay: Overlay): void {
  const { labels, marks, next, nextElsewhere = [], candidates, barred = [], counts = [] } = overlay;
  const { pen, grid } = painter;
  const { cell } = grid;

  function write(point: Point, words: string, color: string, cells: number): void {
    const [x, y] = centreOf(grid, point);
    pen.write(words, [x, y + cell * 0.02], { size: cell * cells, weight: 650, color, maxWidth: cell * 0.9 });
  }
  /** Returns the colour to draw in at a point. On an empty point, it also paints over the board's lines. */
  function prepare(point: Point, onWood: string): string {
    const stone = colorAt(position, point);
    if (!stone) painter.circle(point, 0.7).fill(WOOD);
    return stone ? inkOn(stone) : onWood;
  }
  function label(point: Point, words: string, onWood: string): void {
    write(point, words, prepare(point, onWood), words.length > 2 ? 0.34 : 0.48);
  }
  function at(name: string, paint: (point: Point) => void): void {
    const point = parsePoint(grid.size, name);
    if (point !== null) paint(point);
  }

  const usesLetters = next.length <= NEXT_LETTERS.length && Object.keys(labels).length === 0;
  for (const [index, move] of next.entries()) {
    if (usesLetters) at(move, (point) => label(point, NEXT_LETTERS[index], inkOn(null)));
    else at(move, (point) => painter.circle(point, 0.3).fill(BLUE));
  }
  for (const move of nextElsewhere) at(move, (point) => painter.circle(point, 0.3).paint(PALE_BLUE, BLUE, cell * 0.06));
  for (const [name, shape] of Object.entries(marks))
    at(name, (point) => paintShape(pen, shape, centreOf(grid, point), prepare(point, BLUE), cell));
  for (const [name, words] of Object.entries(labels)) at(name, (point) => label(point, words, BLUE));
  for (const { move, figure, tone } of candidates) {
    at(move, (point) => {
      const { fill, ink, scale } = TONES[tone];
      // A rim shows that the tree has this move already.
      if (next.includes(move) || nextElsewhere.includes(move)) painter.circle(point, scale + 0.12).fill(inkOn(null));
      painter.circle(point, scale).fill(fill);
      write(point, figure, ink, figure.length > 2 ? 0.36 * scale : 0.16 + 0.22 * scale);
    });
  }
  for (const move of barred) {
    at(move, (point) => {
      const [x, y] = centreOf(grid, point);
      painter.circle(point, 0.66).paint(WOOD, RUST, cell * 0.08);
      painter.line([x - cell * 0.2, y + cell * 0.2], [x + cell * 0.2, y - cell * 0.2], RUST, 0.08);
    });
  }
  // Squares, so that nobody takes a count for a stone or for the right answer.
  for (const [move, count] of counts) {
    at(move, (point) => {
      const isMost = count === counts[0][1];
      const [[x, y], width] = [centreOf(grid, point), cell * (isMost ? 0.86 : 0.7)];
      const square = (): Pen => pen.box({ x, y, width, height: width }, 0, cell * 0.16);
      square().fill(isMost ? BLUE : PALE_BLUE);
      square().stroke(isMost ? '#ffffff' : BLUE, cell * 0.05);
      write(point, String(count), isMost ? '#ffffff' : BLUE, isMost ? 0.54 : 0.44);
    });
  }
}

/** What a click on the board does. */
export type Tool =
  | { kind: 'play' }
  | { kind: 'stone'; color: Color | null }
  | { kind: 'mark'; shape: MarkShape }
  /** With an empty text, the label is the next unused letter. */
  | { kind: 'label'; text: string };

/** Barring a point from the analysis changes nothing in the tree. */
export type BoardTool = Tool | { kind: 'bar' };

export const PLAY: Tool = { kind: 'play' };

export const NO_OVERLAY: Overlay = { labels: {}, marks: {}, next: [], candidates: [] };

/** A label or a mark on a stone takes the place of its number. */
export function studyScene(
  line: Line,
  numbered: boolean,
  overlay: Overlay,
  orientation: StudyView['orientation'],
): GomokuScene {
  const position = positionOf(line);
  const scene = sceneOf(position, numbered);
  const annotated = pointsOf(position, Object.keys({ ...overlay.labels, ...overlay.marks }));
  for (const point of annotated) scene.numbers?.delete(point);
  return {
    ...scene,
    last: annotated.includes(scene.last ?? -1) ? null : scene.last,
    orientation,
    overlay: (painter) => paintOverlay(painter, position, overlay),
  };
}

interface StudyBoardProps {
  line: Line;
  numbered: boolean;
  overlay: Overlay;
  orientation?: StudyView['orientation'];
  tool?: BoardTool;
  aim?: Aim;
  /** Without it, the board is only to be looked at. */
  onPick?(point: string): void;
}

/** The position at the end of a line, with what is marked on it. It knows nothing of the open study. */
export function StudyBoard({ line, numbered, overlay, orientation = 0, tool = PLAY, aim, onPick }: StudyBoardProps) {
  const shown = JSON.stringify([line, numbered, overlay, orientation]);
  const scene = useMemo(() => studyScene(line, numbered, overlay, orientation), [shown]);
  const { five, toMove } = useMemo(() => positionOf(line), [shown]);
  const mover = tool.kind === 'play' && !five && onPick ? toMove : null;
  const colorToPlay = tool.kind === 'stone' ? tool.color : mover;
  return (
    <Board
      scene={scene}
      colorToPlay={colorToPlay}
      picksAny={tool.kind !== 'play'}
      aim={aim}
      onPick={(point) => onPick?.(point)}
    />
  );
}
