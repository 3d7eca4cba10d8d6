import { boardOf, type Station, stationAt } from '../../../shared/games/junqi/board';
import { cachedImage, FONT } from '../../ui/canvas';
import { type Box, between, boxOf, centreOf, type JunqiGrid, type Pixel, trackOf } from './grid';
import { fill, oval, paintGlyph, polyline, roundedRect, stroke } from './shapes';

const INK = '#4a3616';
const ROAD = '#94763f';
const CAMP_FILL = '#cfe0b4';
const CAMP_INK = '#4f7a42';
const CREAM = '#f8efd6';

const thinLineWidth = ({ unit }: JunqiGrid): number => Math.max(1, Math.round(unit * 0.3));

function paintBackdrop(context: CanvasRenderingContext2D, grid: JunqiGrid): void {
  const light = context.createLinearGradient(0, 0, grid.width, grid.height);
  light.addColorStop(0, '#f0dcab');
  light.addColorStop(1, '#e2c386');
  context.fillStyle = light;
  context.fillRect(0, 0, grid.width, grid.height);
}

function paintRoadsAndRails(context: CanvasRenderingContext2D, grid: JunqiGrid): void {
  const { roads, rails } = boardOf(grid.name);
  const { unit } = grid;
  for (const road of roads) stroke(polyline(context, trackOf(grid, road)), ROAD, thinLineWidth(grid));
  const tracks = rails.map((rail) => trackOf(grid, rail));
  const gauge = 2 * Math.max(1, Math.round(unit * 0.7));
  for (const track of tracks) stroke(polyline(context, track), INK, gauge);
  for (const track of tracks)
    stroke(polyline(context, track), CREAM, Math.max(1, gauge - 2 * thinLineWidth(grid)), [unit * 1.4]);
}

function paintMountain(context: CanvasRenderingContext2D, [x, y]: Pixel, size: number): void {
  const foot = y + size * 0.42;
  for (const [offset, scale] of [
    [-0.75, 0.62],
    [0.8, 0.7],
    [0, 1],
  ]) {
    const [middle, rise] = [x + offset * size, scale * size * 0.9];
    const peak: Pixel = [middle, foot - rise];
    const [left, right, ridge] = [-0.9, 0.9, 0.15].map((reach): Pixel => [middle + reach * rise, foot]);
    fill(polyline(context, [left, peak, right]), '#8c9a6a');
    fill(polyline(context, [ridge, peak, right]), '#66774d');
    fill(
      polyline(context, [peak, between(peak, left, 0.3), between(peak, ridge, 0.38), between(peak, right, 0.3)]),
      CREAM,
    );
  }
}

/** A camp and a headquarters are larger than a piece, so that they show from under one. */
function paintStation(context: CanvasRenderingContext2D, grid: JunqiGrid, station: Station): void {
  const { camps, headquarters } = boardOf(grid.name);
  const { unit } = grid;
  const box = boxOf(grid, station);
  const [centre, shortSide] = [centreOf(grid, station), Math.min(box.width, box.height)];
  if (camps.has(station)) {
    const [across, down] = [box.width, box.height].map((length) => Math.max(length * 0.44, shortSide * 0.69));
    stroke(fill(oval(context, centre, across, down), CAMP_FILL), CAMP_INK, thinLineWidth(grid) * 1.4);
    context.fillStyle = CAMP_INK;
    paintGlyph(context, 'tent', centre, shortSide * 0.58);
  } else if (headquarters.has(station)) {
    const wall = unit * (grid.name === 'cross' ? 0.65 : 1.05);
    stroke(fill(roundedRect(context, box, wall), '#f3bd3a'), INK, thinLineWidth(grid) * 1.2);
    context.fillStyle = INK;
    paintGlyph(context, 'star', centre, shortSide * 0.6);
  } else {
    const post = { ...box, width: 2 * Math.round(box.width * 0.27), height: 2 * Math.round(box.height * 0.27) };
    stroke(fill(roundedRect(context, post, thinLineWidth(grid) / 2), CREAM), ROAD, thinLineWidth(grid));
  }
}

function paintCoordinates(context: CanvasRenderingContext2D, { columns, rows, height }: JunqiGrid): void {
  const size = Math.round(height * 0.0165);
  context.font = `500 ${size}px ${FONT}`;
  context.fillStyle = '#6b5226';
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  for (const [index, { middle }] of rows.entries()) context.fillText(String(index + 1), size * 1.1, middle);
  for (const [index, { middle }] of columns.entries()) {
    context.fillText(String.fromCharCode(65 + index), middle, height - size);
  }
}

/** Marks a piece as safe, since it covers most of its camp. */
export function paintCampBadge(context: CanvasRenderingContext2D, { x, y, width, height }: Box): void {
  const radius = Math.min(width, height) * 0.25;
  const corner: Pixel = [x - width / 2 + radius / 2, y - height / 2 + radius / 3];
  stroke(fill(oval(context, corner, radius), CAMP_FILL), CAMP_INK, radius / 6);
  context.fillStyle = CAMP_INK;
  paintGlyph(context, 'tent', corner, radius * 1.25);
}

export const emptyBoard = (grid: JunqiGrid, miniature: boolean): HTMLCanvasElement =>
  cachedImage(`junqi ${grid.name} ${grid.bottom} ${miniature}`, grid.width, grid.height, (context) => {
    paintBackdrop(context, grid);
    context.globalAlpha = miniature ? 0.55 : 1;
    paintRoadsAndRails(context, grid);
    for (const station of boardOf(grid.name).stations) paintStation(context, grid, station);
    for (const x of grid.name === 'standard' ? [2, 4] : []) {
      const [north, south] = [6, 7].map((y) => centreOf(grid, stationAt(x, y)));
      paintMountain(context, between(north, south, 0.5), grid.unit * 8);
    }
    if (!miniature) paintCoordinates(context, grid);
  });
