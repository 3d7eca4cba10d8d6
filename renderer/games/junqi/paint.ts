import { boardOf, type Station } from '../../../shared/games/junqi/board';
import { FLAG, facing, kindOf, type Piece } from '../../../shared/games/junqi/piece';
import { fallenIn } from '../../../shared/games/junqi/state';
import type { Box, Pen, Pixel } from '../../ui/canvas';
import { along, armOf, boxOf, centreOf, type JunqiGrid, trackOf } from './grid';
import { paintBurst, paintCrosses, paintSparks, paintTrail, paintTray } from './marks';
import { endOf, type JunqiScene, type ShownFlip, type ShownMove } from './scene';
import { CAMP_INK, CREAM, emptyBoard, paintGround, thinLineWidth } from './textures';
import { lookOf, paintBack, paintTile } from './tiles';

const GREEN = '#0b8a5f';
const AMBER = '#f59b00';
const RED = '#e5261c';

/** What the player is doing on the board. */
export interface Interaction {
  held: Station | null;
  targets: Station[];
  /** Where the held piece is, while it is dragged. */
  dragged: Pixel | null;
  cursor: Station | null;
  /** The target that is chosen in the lens. */
  aimed: Station | null;
}

/** The progress of the last move's two animations, each from 0 to 1: its travel, and then its fight or its flip. */
export interface AnimationProgress {
  travel: number;
  outcome: number;
}

export const AT_REST: AnimationProgress = { travel: 1, outcome: 1 };

const movedTo = (box: Box, [x, y]: Pixel): Box => ({ ...box, x, y });

/** All that lies under the pieces and their trails. */
function paintBoard(pen: Pen, grid: JunqiGrid, { game, bottom, outlined, vacant = [], fallen }: JunqiScene): void {
  const { unit } = grid;
  paintGround(pen, grid);
  for (const side of vacant)
    pen.box(armOf(grid, side), unit * 0.4, unit * 3).paint('#f5e9c9', '#1e6a55', unit * 0.45, [unit * 1.6, unit]);
  if (outlined) pen.box(armOf(grid, outlined), unit * 0.9, unit * 3).paint(CREAM, lookOf(game, outlined).body, unit);
  for (const [index, tray] of grid.trays.entries()) {
    const side = index === 0 ? bottom : facing(bottom);
    const kinds = fallen.filter((piece) => piece.side === side).map(({ kind }) => kind);
    paintTray(pen, tray, lookOf(game, side), kinds);
  }
  pen.context.drawImage(emptyBoard(grid), 0, 0);
}

export function paint(
  pen: Pen,
  grid: JunqiGrid,
  scene: JunqiScene,
  { held, targets, dragged, cursor, aimed }: Interaction,
  { travel, outcome }: AnimationProgress,
): void {
  const { pieces, last, arranging } = scene;
  const { unit } = grid;
  const look = ({ side }: Piece) => lookOf(scene.game, side);
  const tile = (box: Box, piece: Piece): void =>
    paintTile(pen, box, look(piece), piece.kind, kindOf(scene.guesses?.[piece.id] ?? ''));

  function ring(station: Station, color: string, dashes?: number[], weight = 0.6): void {
    const box = boxOf(grid, station);
    const width = Math.max(2, unit * weight);
    pen.box(box, width * 0.6).stroke('#fff', width * 1.7);
    pen.box(box, width * 1.1).stroke(color, width, dashes);
  }

  function paintPieceAt(station: Station): void {
    const piece = pieces[station];
    const isBarred = arranging && held && station !== held && piece.kind && !targets.includes(station);
    const box = boxOf(grid, station);
    if (boardOf(scene.board).camps.has(station))
      pen.box({ ...box, y: box.y + unit * 0.2 }, unit * 1.25).paint('#a9d685', CAMP_INK, thinLineWidth(grid));
    tile(box, piece);
    if (isBarred || (dragged && station === held)) pen.box(box, 1).fill('rgba(236, 216, 166, 0.68)');
    if (piece.kind === FLAG && scene.exposed.includes(piece.side)) ring(station, look(piece).light);
  }

  /** Rings a piece that is still where its move ended, and marks who fell there. */
  function paintArrival(move: ShownMove): void {
    const { piece, defender, verdict } = move;
    const end = endOf(move);
    const fallen = defender && verdict ? fallenIn({ piece, fight: { defender, verdict } }) : [];
    const survivor = [piece, defender].find((each) => each && !fallen.includes(each));
    if (pieces[end]?.id !== survivor?.id) return;
    const hasCampRim = boardOf(scene.board).camps.has(end);
    if (!verdict && !hasCampRim) ring(end, look(piece).edge, undefined, 0.5);
    paintCrosses(pen, boxOf(grid, end), fallen.map(look));
  }

  function paintLastMove(move: ShownMove): void {
    const { piece, defender, verdict } = move;
    const end = endOf(move);
    const box = boxOf(grid, end);
    const awaitsVerdict = defender && !verdict;
    if (travel < 1 || awaitsVerdict) {
      const [x, y] = along(trackOf(grid, move.route), travel);
      if (defender) tile(box, defender);
      tile(movedTo(box, [x, y - (defender ? travel * unit * 3 : 0)]), piece);
      return;
    }
    if (verdict) paintBurst(pen, box, unit * (2.4 + 4 * Math.sin(Math.PI * outcome)));
    if (pieces[end]) paintPieceAt(end);
    paintArrival(move);
  }

  /** The piece is lifted, turned over in the air once it is known, and put down. */
  function paintFlip({ piece, route: [station] }: ShownFlip): void {
    const box = boxOf(grid, station);
    if (piece && outcome === 1) {
      tile(box, piece);
      ring(station, AMBER);
      return;
    }
    const turned = Math.min(1, outcome / 0.55);
    const height = travel * (1 - outcome ** 3) + 0.7 * Math.sin(Math.PI * outcome);
    const scale = 1 + 0.16 * height;
    const centred = movedTo(box, [0, 0]);
    pen.box(box).fill('rgba(50, 28, 0, 0.25)');
    if (piece && outcome > 0.3) paintSparks(pen, box, (outcome - 0.3) / 0.7, look(piece).light);
    pen.context.save();
    pen.context.translate(box.x, box.y - unit * 1.8 * height);
    pen.context.rotate(-0.14 * Math.sin(Math.PI * turned));
    pen.context.scale(scale * Math.max(0.05, Math.abs(Math.cos(Math.PI * turned))), scale);
    if (piece && turned > 0.5) tile(centred, piece);
    else paintBack(pen, centred);
    pen.context.restore();
  }

  // The trails hide while a piece is held, so that its moves stand out.
  const earlier = held ? [] : scene.earlier;
  const trails = last?.kind === 'move' && !held ? [...earlier, last] : earlier;
  const hinted = held ? undefined : scene.hinted;
  const isAtRest = (station: Station): boolean => !last || station !== endOf(last);
  paintBoard(pen, grid, scene);
  for (const move of trails) paintTrail(pen, grid, move, look(move.piece));
  if (hinted?.kind === 'move') paintTrail(pen, grid, hinted, { ...look(hinted.piece), body: GREEN, edge: GREEN });
  for (const station of scene.faceDown.filter(isAtRest)) paintBack(pen, boxOf(grid, station));
  for (const station of Object.keys(pieces).filter(isAtRest)) paintPieceAt(station);
  for (const move of earlier) if (isAtRest(endOf(move))) paintArrival(move);
  if (last?.kind === 'move') paintLastMove(last);
  if (last?.kind === 'flip') paintFlip(last);
  for (const station of new Set(hinted && [hinted.route[0], endOf(hinted)]))
    ring(station, GREEN, [unit * 1.2, unit * 0.8], 0.9);
  for (const station of scene.wanted ?? []) ring(station, GREEN, undefined, 0.9);
  for (const station of scene.ringed ?? []) ring(station, RED, [unit * 1.2, unit * 0.8]);
  for (const station of arranging ? [] : targets) {
    if (pieces[station]) ring(station, RED);
    else pen.oval(centreOf(grid, station), unit * 2).paint(GREEN, '#fff', unit * 0.45);
  }
  if (held) ring(held, GREEN);
  if (aimed) ring(aimed, GREEN, undefined, 1.1);
  if (cursor) {
    pen.box(boxOf(grid, cursor), unit).stroke('#fff', unit);
    pen.stroke('#111', unit / 2);
  }
  if (held && dragged) tile(movedTo(boxOf(grid, held), dragged), pieces[held]);
}
