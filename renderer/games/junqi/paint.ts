import { type BoardName, boardOf, type Station } from '../../../shared/games/junqi/board';
import { routeOf } from '../../../shared/games/junqi/movement';
import { type FightVerdict, FLAG, kindOf, type Piece, SIDES, type Side } from '../../../shared/games/junqi/piece';
import type { MoveReport } from '../../../shared/games/junqi/play';
import { fallenIn, flagShown, type JunqiState, type Pieces, sideOf } from '../../../shared/games/junqi/state';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import type { Box, Pen, Pixel } from '../../ui/canvas';
import { along, boxOf, centreOf, type JunqiGrid, trackOf } from './grid';
import { ARMY_COLORS, emptyBoard, paintCampBadge, paintGlyph, paintTile } from './textures';

/** A move on the board. An attack has no verdict until the referee has given one. */
interface ShownMove {
  piece: Piece;
  route: Station[];
  defender?: Piece;
  verdict?: FightVerdict;
}

/** Everything that a board can show of a game. */
export interface JunqiScene {
  board: BoardName;
  bottom: Side;
  pieces: Pieces;
  /** How many moves led here. The last is animated when this goes up by one. */
  ply: number;
  last?: ShownMove;
  /** The sides whose flag the enemy can see. */
  exposed: Side[];
  /** Symbols, by piece id. */
  guesses?: Record<string, string>;
  /** The stations of the moves that an undo would take back. */
  ringed?: Station[];
  /** During set-up: a picked piece is swapped with another instead of moved. */
  arranging?: boolean;
}

/** The player's side; none for a spectator, or where both play at one screen. */
export const ownSide = ({ seat, header }: TableView, state: JunqiState): Side | null =>
  seat === null || MODE_RULES[header.mode].oneScreen ? null : sideOf(state, seat);

export function sceneOf(state: JunqiState, own: Side | null): JunqiScene {
  const { board, pieces, moves } = state;
  const move = moves.at(-1);
  return {
    board,
    bottom: own ?? 'south',
    pieces,
    ply: moves.length,
    last: move && { piece: move.piece, route: move.route, ...move.fight },
    exposed: state.sight === 'open' ? [] : SIDES.filter((side) => flagShown(state, side)),
  };
}

export function withPending(scene: JunqiScene, { from, to }: MoveReport): JunqiScene {
  const { [from]: piece, ...others } = scene.pieces;
  if (!piece) return scene;
  const route = routeOf(boardOf(scene.board), scene.pieces, from, to);
  return {
    ...scene,
    pieces: { [to]: piece, ...others },
    ply: scene.ply + 1,
    last: { piece, route, defender: others[to] },
  };
}

const GREEN = '#0b8a5f';
const AMBER = '#f59b00';
const RED = '#e5261c';
const BURST_POINTS = 28;

/** What the player is doing on the board. */
interface Interaction {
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

function paintTrail(pen: Pen, grid: JunqiGrid, { route }: ShownMove): void {
  const { unit } = grid;
  pen.context.save();
  pen.context.lineJoin = 'round';
  pen.line(...trackOf(grid, route)).stroke(AMBER, unit * 1.5);
  pen.box(boxOf(grid, route[0]), -unit * 0.5).paint('#fbe3a6', AMBER, unit * 0.5, [unit, unit * 0.7]);
  pen.context.restore();
}

/** Turns a circle's sine or cosine into that of a rounded square, so that the burst shows around a piece's corners. */
const squared = (part: number): number => Math.sign(part) * Math.abs(part) ** 0.7;

function paintBurst(pen: Pen, { x, y, width, height }: Box, reach: number): void {
  const spikes = Array.from({ length: BURST_POINTS }, (_, index): Pixel => {
    const [angle, out] = [(2 * Math.PI * index) / BURST_POINTS, index % 2 ? 0 : reach];
    return [x + squared(Math.cos(angle)) * (width / 2 + out), y + squared(Math.sin(angle)) * (height / 2 + out)];
  });
  pen.polygon(...spikes).paint('#ffd34d', '#e2650f', Math.max(1, reach / 10));
}

/** A cross in the colour of each piece that fell: on the survivor's corner, or side by side where none is left. */
function paintFallen(pen: Pen, box: Box, fallen: Piece[]): void {
  const radius = Math.min(box.width, box.height) * (fallen.length === 1 ? 0.27 : 0.36);
  for (const [index, { side }] of fallen.entries()) {
    const pixel: Pixel =
      fallen.length === 1
        ? [box.x - box.width / 2 + radius / 2, box.y - box.height / 2 + radius / 3]
        : [box.x + (index * 2 - 1) * radius * 1.05, box.y];
    pen.oval(pixel, radius).paint(ARMY_COLORS[side][1], '#fff', radius / 6);
    paintGlyph(pen, 'cross', pixel, radius * 1.1, '#fff');
  }
}

export function paint(
  pen: Pen,
  grid: JunqiGrid,
  scene: JunqiScene,
  interaction: Interaction,
  { travel, fight }: AnimationProgress,
): void {
  const { pieces, last, arranging } = scene;
  const { held, targets, dragged, cursor } = interaction;
  const { unit } = grid;
  const tile = (box: Box, piece: Piece): void => paintTile(pen, box, piece, kindOf(scene.guesses?.[piece.id] ?? ''));

  function ring(station: Station, color: string, dashes?: number[]): void {
    const box = boxOf(grid, station);
    const width = Math.max(2, unit * 0.6);
    pen.box(box, width * 0.6).stroke('#fff', width * 1.7);
    pen.box(box, width * 0.8).stroke(color, width, dashes);
  }

  function paintPieceAt(station: Station): void {
    const piece = pieces[station];
    const isBarred = arranging && held && station !== held && piece.kind && !targets.includes(station);
    const box = boxOf(grid, station);
    tile(box, piece);
    if (boardOf(scene.board).camps.has(station)) paintCampBadge(pen, box);
    if (isBarred || (dragged && station === held)) pen.box(box, 1).fill('rgba(236, 216, 166, 0.68)');
    if (piece.kind === FLAG && scene.exposed.includes(piece.side)) ring(station, ARMY_COLORS[piece.side][0]);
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
    if (verdict) paintBurst(pen, box, grid.unit * (2.4 + 4 * Math.sin(Math.PI * fight)));
    else ring(end, AMBER);
    if (pieces[end]) paintPieceAt(end);
    if (defender && verdict) paintFallen(pen, box, fallenIn({ piece, fight: { defender, verdict } }));
  }

  pen.context.drawImage(emptyBoard(grid, false), 0, 0);
  if (last) paintTrail(pen, grid, last);
  for (const station of Object.keys(pieces)) if (!last || station !== endOf(last)) paintPieceAt(station);
  if (last) paintLastMove(last);
  for (const station of scene.ringed ?? []) ring(station, RED, [unit * 1.2, unit * 0.8]);
  for (const station of arranging ? [] : targets) {
    if (pieces[station]) ring(station, RED);
    else pen.oval(centreOf(grid, station), unit * 2).paint(GREEN, '#fff', unit * 0.45);
  }
  if (held) ring(held, GREEN);
  if (cursor) {
    pen.box(boxOf(grid, cursor), unit).stroke('#fff', unit);
    pen.stroke('#111', unit / 2);
  }
  if (held && dragged) tile(movedTo(boxOf(grid, held), dragged), pieces[held]);
}
