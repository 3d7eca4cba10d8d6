import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { FLAG, kindOf, type Piece } from '../../../shared/games/junqi/piece';
import { fallenIn } from '../../../shared/games/junqi/state';
import { emptyBoard, paintCampBadge } from './background';
import { along, type Box, boxOf, centreOf, type JunqiGrid, type Pixel, trackOf } from './grid';
import type { JunqiScene, ShownMove } from './scene';
import { fill, oval, paintGlyph, polyline, roundedRect, stroke } from './shapes';
import { COLORS, paintTile } from './tile';

const GREEN = '#0b8a5f';
const AMBER = '#f59b00';
const RED = '#e5261c';
const BURST_POINTS = 28;

/** What the player is doing on the board. */
export interface Interaction {
  held: Station | null;
  targets: Station[];
  /** Where the held piece is, while it is dragged. */
  dragged: Pixel | null;
  cursor: Station | null;
}

/** The progress of the last move's two animations, its travel and then its fight, each from 0 to 1. */
export interface AnimationProgress {
  travel: number;
  fight: number;
}

const endOf = ({ route }: ShownMove): Station => route[route.length - 1];
const movedTo = (box: Box, [x, y]: Pixel): Box => ({ ...box, x, y });

function ring(
  context: CanvasRenderingContext2D,
  grid: JunqiGrid,
  station: Station,
  color: string,
  dashes: number[] = [],
): void {
  const box = boxOf(grid, station);
  const width = Math.max(2, grid.unit * 0.6);
  stroke(roundedRect(context, box, width * 0.6), '#fff', width * 1.7);
  stroke(roundedRect(context, box, width * 0.8), color, width, dashes);
}

function paintCursor(context: CanvasRenderingContext2D, grid: JunqiGrid, station: Station): void {
  roundedRect(context, boxOf(grid, station), grid.unit);
  stroke(context, '#fff', grid.unit);
  stroke(context, '#111', grid.unit / 2);
}

function paintTrail(context: CanvasRenderingContext2D, grid: JunqiGrid, { route }: ShownMove): void {
  context.save();
  context.lineJoin = 'round';
  stroke(polyline(context, trackOf(grid, route)), AMBER, grid.unit * 1.5);
  const start = fill(roundedRect(context, boxOf(grid, route[0]), -grid.unit * 0.5), '#fbe3a6');
  stroke(start, AMBER, grid.unit * 0.5, [grid.unit, grid.unit * 0.7]);
  context.restore();
}

/** Pushes a circle out towards its square, so that the burst shows all round a piece. */
const squared = (part: number): number => Math.sign(part) * Math.abs(part) ** 0.7;

function paintBurst(context: CanvasRenderingContext2D, { x, y, width, height }: Box, reach: number): void {
  const spikes = Array.from({ length: BURST_POINTS }, (_, index): Pixel => {
    const [angle, out] = [(2 * Math.PI * index) / BURST_POINTS, index % 2 ? 0 : reach];
    return [x + squared(Math.cos(angle)) * (width / 2 + out), y + squared(Math.sin(angle)) * (height / 2 + out)];
  });
  polyline(context, spikes).closePath();
  stroke(fill(context, '#ffd34d'), '#e2650f', Math.max(1, reach / 10));
}

/** A cross in the colour of each piece that fell: on the survivor's corner, or side by side where none is left. */
function paintFallen(context: CanvasRenderingContext2D, box: Box, fallen: Piece[]): void {
  const radius = Math.min(box.width, box.height) * (fallen.length === 1 ? 0.27 : 0.36);
  for (const [index, { side }] of fallen.entries()) {
    const pixel: Pixel =
      fallen.length === 1
        ? [box.x - box.width / 2 + radius / 2, box.y - box.height / 2 + radius / 3]
        : [box.x + (index * 2 - 1) * radius * 1.05, box.y];
    stroke(fill(oval(context, pixel, radius), COLORS[side][1]), '#fff', radius / 6);
    context.fillStyle = '#fff';
    paintGlyph(context, 'cross', pixel, radius * 1.1);
  }
}

function paintTargets(
  context: CanvasRenderingContext2D,
  grid: JunqiGrid,
  { pieces }: JunqiScene,
  targets: Station[],
): void {
  for (const station of targets) {
    if (pieces[station]) ring(context, grid, station, RED);
    else stroke(fill(oval(context, centreOf(grid, station), grid.unit * 2), GREEN), '#fff', grid.unit * 0.45);
  }
}

export function paint(
  context: CanvasRenderingContext2D,
  grid: JunqiGrid,
  scene: JunqiScene,
  interaction: Interaction,
  { travel, fight }: AnimationProgress,
): void {
  const { pieces, last, arranging } = scene;
  const { held, targets, dragged, cursor } = interaction;
  const tile = (box: Box, piece: Piece): void =>
    paintTile(context, box, piece, kindOf(scene.guesses?.[piece.id] ?? ''));

  function paintPieceAt(station: Station): void {
    const piece = pieces[station];
    const isBarred = arranging && held && station !== held && piece.kind && !targets.includes(station);
    const box = boxOf(grid, station);
    tile(box, piece);
    if (boardOf(scene.board).camps.has(station)) paintCampBadge(context, box);
    if (isBarred || (dragged && station === held)) fill(roundedRect(context, box, 1), 'rgba(236, 216, 166, 0.68)');
    if (piece.kind === FLAG && scene.exposed.includes(piece.side)) ring(context, grid, station, COLORS[piece.side][0]);
  }

  function paintLastMove(move: ShownMove): void {
    const { piece, defender, verdict } = move;
    const end = endOf(move);
    const box = boxOf(grid, end);
    const awaitsVerdict = defender && !verdict;
    if (travel < 1 || awaitsVerdict) {
      const [x, y] = along(trackOf(grid, move.route), travel);
      if (defender) tile(box, defender);
      tile(movedTo(box, [x, y - (defender ? travel * grid.unit * 3 : 0)]), piece);
      return;
    }
    if (verdict) paintBurst(context, box, grid.unit * (2.4 + 4 * Math.sin(Math.PI * fight)));
    else ring(context, grid, end, AMBER);
    if (pieces[end]) paintPieceAt(end);
    if (defender && verdict) paintFallen(context, box, fallenIn({ piece, fight: { defender, verdict } }));
  }

  context.drawImage(emptyBoard(grid, false), 0, 0);
  if (last) paintTrail(context, grid, last);
  for (const station of Object.keys(pieces)) if (!last || station !== endOf(last)) paintPieceAt(station);
  if (last) paintLastMove(last);
  for (const station of scene.ringed ?? []) ring(context, grid, station, RED, [grid.unit * 1.2, grid.unit * 0.8]);
  if (!arranging) paintTargets(context, grid, scene, targets);
  if (held) ring(context, grid, held, GREEN);
  if (cursor) paintCursor(context, grid, cursor);
  if (held && dragged) tile(movedTo(boxOf(grid, held), dragged), pieces[held]);
}
