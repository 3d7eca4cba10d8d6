import { type Color, colorAt, type Point } from '../../../shared/games/gomoku/board';
import type { ThreatRow } from '../../../shared/games/gomoku/threats';
import { t } from '../../base/language';
import type { Box, Pixel } from '../../ui/canvas';
import { type BoardPainter, centreOf, type GomokuScene } from './paint';

/* One way of drawing for lessons, rules and lost games: a red band is their threat, and a green ring is where to play. */

const TONES = { threat: '#c92f20', answer: '#0b7d57', plain: '#211f1a' };
const BAND = '#f6cdb8';

/** Words beside a point. */
export interface Tag {
  point: Point;
  words: string;
  tone: keyof typeof TONES;
}

interface Callouts {
  threats?: ThreatRow[];
  answers?: Point[];
  /** A stone that has yet to be played. */
  coming?: { point: Point; color: Color };
  tags?: Tag[];
}

export function threatTag({ kind, stones }: ThreatRow): Tag {
  const words = { four: t('Four', '冲四'), 'open-four': t('Open four', '活四'), 'open-three': t('Open three', '活三') };
  return { point: stones[stones.length >> 1], words: words[kind], tone: 'threat' };
}

function paintBands(painter: BoardPainter, threats: ThreatRow[]): void {
  const ends = threats.map(({ stones }) =>
    [stones[0], stones[stones.length - 1]].map((end) => centreOf(painter.grid, end)),
  );
  for (const [from, to] of ends) painter.line(from, to, TONES.threat, 1.24);
  for (const [from, to] of ends) painter.line(from, to, BAND, 1.15);
}

/** The middles between the stones of a band. */
function gapsOf({ grid }: BoardPainter, { stones }: ThreatRow): Pixel[] {
  const centres = stones.map((stone) => centreOf(grid, stone));
  return centres.slice(1).map(([x, y], index) => [(x + centres[index][0]) / 2, (y + centres[index][1]) / 2]);
}

function paintAnswer(painter: BoardPainter, point: Point): void {
  painter.circle(point, 0.72).paint('#ffffff', TONES.answer, painter.grid.cell * 0.075);
  painter.circle(point, 0.3).fill(TONES.answer);
}

function overlap(a: Box, b: Box): number {
  const across = (a.width + b.width) / 2 - Math.abs(a.x - b.x);
  const down = (a.height + b.height) / 2 - Math.abs(a.y - b.y);
  return Math.max(0, Math.min(across, a.width, b.width)) * Math.max(0, Math.min(down, a.height, b.height));
}

/** Right, left, below and above a point, and then the corners. */
const WAYS: Pixel[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
  [-1, -1],
];
/** In cells. */
const DISTANCES = [0.75, 1.75, 2.75];
/** In CSS pixels. */
const SMALLEST_TAG = 11;

/** Puts each tag in the nearest place that covers the least of the stones, the rings and the other tags. */
function paintTags({ pen, grid }: BoardPainter, tags: Tag[], covered: Pixel[]): void {
  const { cell, side } = grid;
  const size = Math.max(SMALLEST_TAG * devicePixelRatio, Math.min(cell * 0.36, side / 42));
  const style = { size, weight: 650, color: '#ffffff' };
  const board = { x: side / 2, y: side / 2, width: side, height: side };
  const taken = covered.map(([x, y]): Box => ({ x, y, width: cell, height: cell }));
  const cost = (box: Box): number =>
    Math.round(
      taken.reduce((sum, other) => sum + overlap(box, other), 4 * (box.width * box.height - overlap(box, board))),
    );
  for (const { point, words, tone } of tags) {
    const [x, y] = centreOf(grid, point);
    const [width, height] = [pen.widthOf(words, style) + 1.5 * size, 1.8 * size];
    const places = DISTANCES.flatMap((distance) =>
      WAYS.map(([dx, dy]) => ({
        x: x + dx * (distance * cell + width / 2),
        y: y + dy * (distance * cell + height / 2),
        width,
        height,
      })),
    );
    const box = places.reduce((best, place) => (cost(place) < cost(best) ? place : best));
    taken.push(box);
    const toEdge = (0.48 * cell) / Math.hypot(box.x - x, box.y - y);
    pen.line([x + (box.x - x) * toEdge, y + (box.y - y) * toEdge], [box.x, box.y]).stroke(TONES[tone], size / 8);
    pen.box(box, 0, height / 2).fill(TONES[tone]);
    pen.write(words, [box.x, box.y + size * 0.05], style);
  }
}

export function withCallouts(
  scene: GomokuScene,
  { threats = [], answers = [], coming, tags = [] }: Callouts,
): GomokuScene {
  const { board, forbidden = [] } = scene;
  const stones = [...board.cells.keys()].filter((point) => colorAt(board, point));
  return {
    ...scene,
    underlay: (painter) => paintBands(painter, threats),
    overlay(painter) {
      if (coming) {
        painter.stone(coming.point, coming.color, 0.7);
        painter.ring(coming.point, TONES.threat, 0.95, true);
      }
      for (const point of answers) paintAnswer(painter, point);
      const points = [...stones, ...answers, ...forbidden, ...(coming ? [coming.point] : [])];
      const covered = points.map((point) => centreOf(painter.grid, point));
      paintTags(painter, tags, [...covered, ...threats.flatMap((threat) => gapsOf(painter, threat))]);
    },
  };
}
