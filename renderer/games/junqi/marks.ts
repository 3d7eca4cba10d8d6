import { KINDS, type Kind, PIECES } from '../../../shared/games/junqi/piece';
import { t } from '../../base/language';
import type { Box, Pen, Pixel } from '../../ui/canvas';
import { between, boxOf, type JunqiGrid, trackOf } from './grid';
import { endOf, type ShownMove } from './scene';
import { LABEL_INK } from './textures';
import { type ArmyLook, paintFace, paintGlyph, paintTile, write } from './tiles';

/* What is drawn around the pieces: trails, the signs of a fight, and the trays of the fallen. */

const isInside = ({ x, y, width, height }: Box, [pixelX, pixelY]: Pixel): boolean =>
  Math.abs(pixelX - x) <= width / 2 && Math.abs(pixelY - y) <= height / 2;

/** Where the line from `outside` to the centre of a box meets its edge. */
function edgeOf({ x, y, width, height }: Box, outside: Pixel): Pixel {
  const fraction = Math.min(width / 2 / Math.abs(outside[0] - x), height / 2 / Math.abs(outside[1] - y));
  return between([x, y], outside, fraction);
}

/** An arrow in the army's colour, from a dot on the station that was left to the edge of the one that was reached. */
export function paintTrail(pen: Pen, grid: JunqiGrid, move: ShownMove, { body, edge }: ArmyLook): void {
  const target = boxOf(grid, endOf(move));
  const track = trackOf(grid, move.route).filter((pixel) => !isInside(target, pixel));
  const from = track[track.length - 1];
  const tip = edgeOf(target, from);
  // A single step leaves little room between the dot and the head, so its arrow is finer.
  const unit = Math.min(grid.unit, Math.hypot(tip[0] - track[0][0], tip[1] - track[0][1]) / 7.5);
  const angle = Math.atan2(target.y - from[1], target.x - from[0]);
  const fromTip = (back: number, aside: number): Pixel => [
    tip[0] - unit * (back * Math.cos(angle) + aside * Math.sin(angle)),
    tip[1] - unit * (back * Math.sin(angle) - aside * Math.cos(angle)),
  ];
  const neck = fromTip(3.6, 0);
  const shaft = track.filter(([x, y], index) => index === 0 || Math.hypot(x - tip[0], y - tip[1]) > unit * 3.6);
  function paintArrow(color: string, border: number): void {
    pen.line(...shaft, neck).stroke(color, unit * 1.5 + border);
    pen.disc(track[0], unit * 1.9 + border / 2).fill(color);
    pen.polygon(fromTip(0.6, 0), fromTip(3.8, 2.3), fromTip(3.8, -2.3)).paint(color, color, border + 0.1);
  }
  pen.context.save();
  pen.context.lineJoin = 'round';
  paintArrow('#fff', unit * 1.5);
  paintArrow(edge, unit * 0.55);
  paintArrow(body, 0);
  pen.context.restore();
}

const BURST_POINTS = 28;

/** Turns a circle's sine or cosine into that of a rounded square, so that the burst shows around a piece's corners. */
const squared = (part: number): number => Math.sign(part) * Math.abs(part) ** 0.7;

function aroundBox({ x, y, width, height }: Box, turns: number, out: number): Pixel {
  const angle = 2 * Math.PI * turns;
  return [x + squared(Math.cos(angle)) * (width / 2 + out), y + squared(Math.sin(angle)) * (height / 2 + out)];
}

export function paintBurst(pen: Pen, box: Box, reach: number): void {
  const spikes = Array.from({ length: BURST_POINTS }, (_, index) =>
    aroundBox(box, index / BURST_POINTS, index % 2 ? 0 : reach),
  );
  pen.polygon(...spikes).paint('#ffd34d', '#e2650f', Math.max(1, reach / 10));
}

const SPARKS = 10;

/** Stars that fly out from a piece and shrink, as `progress` goes from 0 to 1. */
export function paintSparks(pen: Pen, box: Box, progress: number, color: string): void {
  const size = box.height * 0.45 * Math.sin(Math.PI * progress);
  for (let index = 0; index < SPARKS; index++) {
    const pixel = aroundBox(box, (index + 0.5) / SPARKS, box.height * (0.15 + 0.6 * progress));
    paintGlyph(pen, 'star', pixel, size, index % 2 ? color : '#fff6cf');
  }
}

/** A cross in the colour of each piece that fell: on the survivor's corner, or side by side where none is left. */
export function paintCrosses(pen: Pen, box: Box, fallen: ArmyLook[]): void {
  const isAlone = fallen.length === 1;
  const isUpright = box.height > box.width;
  const radius = Math.min(box.width * (isAlone ? 0.3 : 0.45), box.height * (isAlone ? 0.27 : 0.36));
  for (const [index, { body, ink }] of fallen.entries()) {
    const apart = (index * 2 - 1) * radius * 1.05;
    const inPair: Pixel = isUpright ? [box.x, box.y + apart] : [box.x + apart, box.y];
    const inset = isUpright ? 0 : radius / 3;
    const onCorner: Pixel = [box.x - box.width / 2 + inset, box.y - box.height / 2 + inset];
    const pixel = isAlone ? onCorner : inPair;
    pen.oval(pixel, radius).paint(body, '#fff', radius / 6);
    paintGlyph(pen, 'cross', pixel, radius * 1.1, ink);
  }
}

/** One army's kinds from the highest down. A kind that has lost a piece is lit, with a pip filled for each. */
export function paintTray(pen: Pen, tray: Box, look: ArmyLook, fallen: (Kind | null)[]): void {
  const { x, width, height } = tray;
  const heading = height * 0.05;
  const step = (height * 0.99 - heading) / KINDS.length;
  pen.box(tray, 0, 0).fill('#e0c78e');
  const style = { size: Math.min(width * 0.26, heading * 0.5), weight: 650, color: look.edge, maxWidth: width * 0.94 };
  write(pen, t('Fallen', '阵亡'), [x, heading * 0.55], style);
  for (const [index, kind] of KINDS.entries()) {
    const box = { x, y: Math.round(heading + step * (index + 0.36)), width: width * 0.82, height: step * 0.64 };
    const lost = fallen.filter((each) => each === kind).length;
    const { count } = PIECES[kind];
    if (lost > 0) {
      paintTile(pen, box, look, kind);
    } else {
      pen.box(box).fill('rgba(255, 250, 235, 0.3)');
      paintFace(pen, box, kind, 'rgba(90, 66, 26, 0.62)');
    }
    const radius = step * 0.062;
    for (let pip = 0; pip < count; pip++) {
      pen.disc([x + (pip - (count - 1) / 2) * radius * 3, box.y + step * 0.47], radius);
      if (pip < lost) pen.fill(look.body);
      else pen.stroke(`${LABEL_INK}70`, Math.max(1, radius / 3));
    }
  }
}
