import { boardOf, type Station, stationAt } from '../../../shared/games/junqi/board';
import { cachedImage, type Pen, type Pixel } from '../../ui/canvas';
import { between, boxOf, cellOf, centreOf, type JunqiGrid, trackOf } from './grid';
import { paintGlyph } from './tiles';

/* How the board looks. */

const GROUND = '#eedaa9';
const CAMP_FILL = '#cfe0b4';
export const CAMP_INK = '#4f7a42';
export const CREAM = '#f8efd6';
export const LABEL_INK = '#6b5226';
const INK = '#4a3616';
const ROAD = '#94763f';

export const thinLineWidth = ({ unit }: JunqiGrid): number => Math.max(1, Math.round(unit * 0.3));

/** The board for four is crowded, so its lines are lighter. */
function paintRoadsAndRails(pen: Pen, grid: JunqiGrid): void {
  const { roads, rails } = boardOf(grid.board);
  const [roadColor, railColor] = grid.name === 'four' ? ['#b0935a', '#6d5730'] : [ROAD, INK];
  const thin = thinLineWidth(grid);
  for (const road of roads) pen.line(...trackOf(grid, road)).stroke(roadColor, thin);
  const tracks = rails.map((rail) => trackOf(grid, rail));
  const gauge = 2 * Math.max(1, Math.round(grid.unit * (grid.name === 'four' ? 0.56 : 0.7)));
  for (const track of tracks) pen.line(...track).stroke(railColor, gauge);
  for (const track of tracks) pen.line(...track).stroke(CREAM, Math.max(1, gauge - 2 * thin), [grid.unit * 1.4]);
}

function paintMountain(pen: Pen, [x, y]: Pixel, size: number): void {
  const foot = y + size * 0.42;
  function paintPeak(offset: number, scale: number): void {
    const [middle, rise] = [x + offset * size, scale * size * 0.9];
    const peak: Pixel = [middle, foot - rise];
    const [left, right, ridge] = [-0.9, 0.9, 0.15].map((reach): Pixel => [middle + reach * rise, foot]);
    pen.line(left, peak, right).fill('#8c9a6a');
    pen.line(ridge, peak, right).fill('#66774d');
    pen.line(peak, between(peak, left, 0.3), between(peak, ridge, 0.38), between(peak, right, 0.3)).fill(CREAM);
  }
  paintPeak(-0.75, 0.62);
  paintPeak(0.8, 0.7);
  paintPeak(0, 1);
}

/** A headquarters is larger than a piece, so that it shows from under one. */
function paintStation(pen: Pen, grid: JunqiGrid, station: Station): void {
  const { camps, headquarters } = boardOf(grid.board);
  const thin = thinLineWidth(grid);
  const box = boxOf(grid, station);
  const [centre, shortSide] = [centreOf(grid, station), Math.min(box.width, box.height)];
  if (camps.has(station)) {
    const [across, down] = [box.width, box.height].map((length) => Math.max(length * 0.48, shortSide * 0.56));
    pen.oval(centre, across, down).paint(CAMP_FILL, CAMP_INK, thin * 1.2);
    paintGlyph(pen, 'tent', centre, shortSide * 0.52, CAMP_INK);
  } else if (headquarters.has(station)) {
    const wall = grid.unit * (grid.board === 'cross' ? 0.7 : 1.05);
    pen.box(box, wall).paint(grid.name === 'four' ? CREAM : '#f3bd3a', INK, thin * 1.2);
    paintGlyph(pen, 'star', centre, shortSide * 0.6, INK);
  } else {
    const post = { ...box, width: 2 * Math.round(box.width * 0.27), height: 2 * Math.round(box.height * 0.27) };
    pen.box(post, thin / 2).paint(CREAM, ROAD, thin);
  }
}

/** With East or West at the bottom, the letters name the rows and the numbers the columns. */
function paintCoordinates(pen: Pen, grid: JunqiGrid, labelX: number): void {
  const { columns, rows, height, bottom } = grid;
  const size = Math.round(height * 0.0165);
  const write = (words: string, pixel: Pixel): void => pen.write(words, pixel, { size, weight: 500, color: LABEL_INK });
  const isTurned = bottom === 'east' || bottom === 'west';
  function label(words: string, station: Station, namesRow: boolean): void {
    const [column, row] = cellOf(grid, station);
    write(words, namesRow ? [labelX, rows[row].middle] : [columns[column].middle, height - size * 0.9]);
  }
  for (const index of columns.keys()) label(String.fromCharCode(65 + index), stationAt(index + 1, 1), isTurned);
  for (const index of rows.keys()) label(String(index + 1), stationAt(1, index + 1), !isTurned);
}

export function paintGround({ context }: Pen, { width, height }: JunqiGrid): void {
  context.fillStyle = GROUND;
  context.fillRect(0, 0, width, height);
}

/** The lines and stations, on a clear ground. */
export function emptyBoard(grid: JunqiGrid, miniature = false): HTMLCanvasElement {
  const { name, bottom, columns, rows, labelX } = grid;
  const key = `junqi ${name} ${bottom} ${miniature} ${columns[0].middle} ${rows[0].middle}`;
  return cachedImage(key, grid.width, grid.height, (pen) => {
    pen.context.globalAlpha = miniature ? 0.55 : 1;
    paintRoadsAndRails(pen, grid);
    for (const station of boardOf(grid.board).stations) paintStation(pen, grid, station);
    for (const x of grid.board === 'cross' ? [] : [2, 4]) {
      const [north, south] = [6, 7].map((y) => centreOf(grid, stationAt(x, y)));
      paintMountain(pen, between(north, south, 0.5), grid.unit * 8);
    }
    if (labelX !== null) paintCoordinates(pen, grid, labelX);
  });
}
