import { boardOf, type Station, stationAt } from '../../../shared/games/junqi/board';
import { FONT, picture } from '../../ui/canvas';
import { type Box, between, boxOf, centreOf, type Grid, type Spot, trackOf } from './grid';
import { type Context, fill, oval, paintGlyph, rounded, stroke, through } from './shapes';

const INK = '#4a3616';
const ROAD = '#94763f';
const GRASS = '#cfe0b4';
const PINE = '#4f7a42';
const CREAM = '#f8efd6';

const thin = ({ unit }: Grid): number => Math.max(1, Math.round(unit * 0.3));

function paintGround(context: Context, grid: Grid): void {
  const light = context.createLinearGradient(0, 0, grid.width, grid.height);
  light.addColorStop(0, '#f0dcab');
  light.addColorStop(1, '#e2c386');
  context.fillStyle = light;
  context.fillRect(0, 0, grid.width, grid.height);
}

function paintWays(context: Context, grid: Grid): void {
  const { roads, rails } = boardOf(grid.name);
  const { unit } = grid;
  for (const road of roads) stroke(through(context, trackOf(grid, road)), ROAD, thin(grid));
  const tracks = rails.map((rail) => trackOf(grid, rail));
  const gauge = 2 * Math.max(1, Math.round(unit * 0.7));
  for (const track of tracks) stroke(through(context, track), INK, gauge);
  for (const track of tracks) stroke(through(context, track), CREAM, Math.max(1, gauge - 2 * thin(grid)), [unit * 1.4]);
}

function paintMountain(context: Context, [x, y]: Spot, size: number): void {
  const foot = y + size * 0.42;
  for (const [offset, scale] of [
    [-0.75, 0.62],
    [0.8, 0.7],
    [0, 1],
  ]) {
    const [middle, rise] = [x + offset * size, scale * size * 0.9];
    const peak: Spot = [middle, foot - rise];
    const [left, right, ridge] = [-0.9, 0.9, 0.15].map((reach): Spot => [middle + reach * rise, foot]);
    fill(through(context, [left, peak, right]), '#8c9a6a');
    fill(through(context, [ridge, peak, right]), '#66774d');
    fill(
      through(context, [peak, between(peak, left, 0.3), between(peak, ridge, 0.38), between(peak, right, 0.3)]),
      CREAM,
    );
  }
}

/** A camp and a headquarters are larger than a piece, so that they show from under one. */
function paintStation(context: Context, grid: Grid, station: Station): void {
  const { camps, headquarters } = boardOf(grid.name);
  const { unit } = grid;
  const box = boxOf(grid, station);
  const [centre, least] = [centreOf(grid, station), Math.min(box.width, box.height)];
  if (camps.has(station)) {
    const [across, down] = [box.width, box.height].map((length) => Math.max(length * 0.44, least * 0.69));
    stroke(fill(oval(context, centre, across, down), GRASS), PINE, thin(grid) * 1.4);
    context.fillStyle = PINE;
    paintGlyph(context, 'tent', centre, least * 0.58);
  } else if (headquarters.has(station)) {
    const wall = unit * (grid.name === 'cross' ? 0.65 : 1.05);
    stroke(fill(rounded(context, box, wall), '#f3bd3a'), INK, thin(grid) * 1.2);
    context.fillStyle = INK;
    paintGlyph(context, 'star', centre, least * 0.6);
  } else {
    const post = { ...box, width: 2 * Math.round(box.width * 0.27), height: 2 * Math.round(box.height * 0.27) };
    stroke(fill(rounded(context, post, thin(grid) / 2), CREAM), ROAD, thin(grid));
  }
}

function paintCoordinates(context: Context, { columns, rows, height }: Grid): void {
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
export function paintShelter(context: Context, { x, y, width, height }: Box): void {
  const radius = Math.min(width, height) * 0.25;
  const corner: Spot = [x - width / 2 + radius / 2, y - height / 2 + radius / 3];
  stroke(fill(oval(context, corner, radius), GRASS), PINE, radius / 6);
  context.fillStyle = PINE;
  paintGlyph(context, 'tent', corner, radius * 1.25);
}

export const emptyBoard = (grid: Grid, miniature: boolean): HTMLCanvasElement =>
  picture(`junqi ${grid.name} ${grid.bottom} ${miniature}`, grid.width, grid.height, (context) => {
    paintGround(context, grid);
    context.globalAlpha = miniature ? 0.55 : 1;
    paintWays(context, grid);
    for (const station of boardOf(grid.name).stations) paintStation(context, grid, station);
    for (const x of grid.name === 'standard' ? [2, 4] : []) {
      const [north, south] = [6, 7].map((y) => centreOf(grid, stationAt(x, y)));
      paintMountain(context, between(north, south, 0.5), grid.unit * 8);
    }
    if (!miniature) paintCoordinates(context, grid);
  });
