import { type BoardName, boardOf, placeOf, type Station, stationAt } from '../../../shared/games/junqi/board';
import type { Side } from '../../../shared/games/junqi/piece';
import type { Variant } from '../../../shared/games/junqi/settings';
import type { Box, Pixel } from '../../ui/canvas';

/** The game for four has the cross too, but shares out its room differently. */
export type GridName = BoardName | 'four';

export const gridNameOf = ({ game, board }: { game: Variant; board: BoardName }): GridName =>
  game === 'junqi4' ? 'four' : board;

/** A column or a row: its centre and its thickness, in pixels. */
interface Band {
  middle: number;
  size: number;
}

/** Where a board falls on a canvas, in whole device pixels. */
export interface JunqiGrid {
  name: GridName;
  board: BoardName;
  bottom: Side;
  width: number;
  height: number;
  /** As the screen has them: from the left, and from the top. */
  columns: Band[];
  rows: Band[];
  /** How much of its column and its row a piece covers. */
  filled: Pixel;
  /** The unit of line widths and marks: about a tenth of the height of an army's row. */
  unit: number;
  /** Where the rows' names are written, or null if there is no room for coordinates. */
  labelX: number | null;
  /** In the flip game, the places of the near and the far side's fallen pieces. */
  trays: Box[];
}

const repeat = (count: number, share: number): number[] => Array(count).fill(share);

const arms = (first: number, gap: number, centre: number[], last = first): number[] => [
  ...repeat(6, first),
  -gap,
  ...centre,
  -gap,
  ...repeat(6, last),
];

/** The shares of the width and the height that each column and row gets; a negative one is a gap. */
interface Shares {
  columns: number[];
  rows: number[];
  filled: Pixel;
}

const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/**
 * The cross gives its width to the near and far armies' columns, so that names fit, and pieces on the narrow wings are
 * drawn upright. The taller the board for four is, the more the near army gets, at the cost of the other three.
 */
function sharesOf(name: GridName, aspectRatio: number): Shares {
  if (name === 'standard') return { columns: repeat(5, 1), rows: arms(1, 0.45, []), filled: [0.7, 0.74] };
  if (name === 'flip') return { columns: repeat(5, 1), rows: arms(1, 0.45, []), filled: [0.76, 0.76] };
  if (name === 'cross')
    return { columns: arms(0.37, 0.1, repeat(5, 1)), rows: arms(1, 0.1, repeat(5, 1.2)), filled: [0.9, 0.85] };
  const tallness = clamp((1.1 - aspectRatio) / 0.45, 0, 1);
  const share = (wide: number, tall: number): number => wide + (tall - wide) * tallness;
  return {
    columns: arms(share(0.55, 0.43), share(0.07, 0.03), repeat(5, 1)),
    rows: arms(share(0.93, 0.7), 0.12, repeat(5, share(1.24, 0.96)), 1),
    filled: [0.89, 0.83],
  };
}

function bandsOf(shares: number[], start: number, end: number): Band[] {
  const scale = (end - start) / shares.reduce((total, share) => total + Math.abs(share), 0);
  let edge = start;
  return shares.flatMap((share) => {
    const size = Math.abs(share) * scale;
    edge += size;
    return share < 0 ? [] : { middle: Math.round(edge - size / 2), size };
  });
}

/** Of the board's width. */
const TRAY_SHARE = 0.105;

/** A miniature leaves no room for coordinates or trays. A tall board for four has no coordinates either. */
export function gridFor(name: GridName, bottom: Side, width: number, height: number, miniature = false): JunqiGrid {
  const hasLabels = !miniature && (name !== 'four' || width >= 0.9 * height);
  const margin = miniature ? height * 0.03 : Math.min(width, height) * 0.014;
  const labelMargin = hasLabels ? height * 0.032 : margin;
  const tray = name === 'flip' && !miniature ? width * TRAY_SHARE : 0;
  const shares = sharesOf(name, width / height);
  const columns = bandsOf(shares.columns, tray + labelMargin, width - tray - margin);
  const rows = bandsOf(shares.rows, margin, height - labelMargin);
  const trayAt = (x: number): Box => ({ x, y: height / 2, width: tray, height });
  return {
    name,
    board: name === 'four' ? 'cross' : name,
    bottom,
    width,
    height,
    columns,
    rows,
    filled: shares.filled,
    unit: Math.min(rows[rows.length - 1].size, columns[0].size * 1.6) / 10,
    labelX: hasLabels ? tray + height * 0.018 : null,
    trays: tray > 0 ? [trayAt(tray / 2), trayAt(width - tray / 2)] : [],
  };
}

/** A board, and the side that is at the bottom of the screen. */
type BoardFacing = Pick<JunqiGrid, 'board' | 'bottom'>;

/** A station's column and row on the screen, from 0. */
export function cellOf({ board, bottom }: BoardFacing, station: Station): [column: number, row: number] {
  const { width, height } = boardOf(board);
  const { x, y } = placeOf(station);
  if (bottom === 'south') return [x - 1, y - 1];
  if (bottom === 'north') return [width - x, height - y];
  return bottom === 'east' ? [height - y, x - 1] : [y - 1, width - x];
}

function stationIn(orientation: BoardFacing, column: number, row: number): Station | undefined {
  return boardOf(orientation.board).stations.find((station) => {
    const cell = cellOf(orientation, station);
    return cell[0] === column && cell[1] === row;
  });
}

export function centreOf(grid: JunqiGrid, station: Station): Pixel {
  const [column, row] = cellOf(grid, station);
  return [grid.columns[column].middle, grid.rows[row].middle];
}

/** Where a piece on this station lies. */
export function boxOf(grid: JunqiGrid, station: Station): Box {
  const { columns, rows, filled } = grid;
  const cell = cellOf(grid, station);
  const [column, row] = [columns[cell[0]], rows[cell[1]]];
  const even = (length: number): number => 2 * Math.round(length / 2);
  const isOnWing = column.size < columns[columns.length >> 1].size;
  const height = isOnWing ? row.size * 0.85 : Math.min(row.size, rows[rows.length - 1].size) * filled[1];
  const across = isOnWing ? 0.84 : filled[0];
  return { x: column.middle, y: row.middle, width: even(column.size * across), height: even(height) };
}

/** The box that covers these columns and rows, each given by its first and its last. */
export function spanOf({ columns, rows }: JunqiGrid, across: number[], down: number[]): Box {
  function extent(bands: Band[], indices: number[]): [middle: number, length: number] {
    const [first, last] = [bands[Math.min(...indices)], bands[Math.max(...indices)]];
    const [start, end] = [first.middle - first.size / 2, last.middle + last.size / 2];
    return [(start + end) / 2, end - start];
  }
  const [[x, width], [y, height]] = [extent(columns, across), extent(rows, down)];
  return { x, y, width, height };
}

/** The box that covers a side's territory. */
export function armOf(grid: JunqiGrid, side: Side): Box {
  const cells = boardOf(grid.board).territory[side].map((station) => cellOf(grid, station));
  return spanOf(
    grid,
    cells.map(([column]) => column),
    cells.map(([, row]) => row),
  );
}

export function stationNear(grid: JunqiGrid, [x, y]: Pixel): Station | null {
  const within = (bands: Band[], pixel: number): number =>
    bands.findIndex(({ middle, size }) => Math.abs(pixel - middle) <= size / 2 + 1);
  return stationIn(grid, within(grid.columns, x), within(grid.rows, y)) ?? null;
}

/** Those of `stations` that lie under a pixel, or have their centre within `radius` of it, the nearest first. */
export function stationsAround(grid: JunqiGrid, stations: Station[], pixel: Pixel, radius: number): Station[] {
  const under = stationNear(grid, pixel);
  function distanceTo(station: Station): number {
    const [x, y] = centreOf(grid, station);
    return station === under ? 0 : Math.hypot(x - pixel[0], y - pixel[1]);
  }
  return stations.filter((station) => distanceTo(station) <= radius).sort((a, b) => distanceTo(a) - distanceTo(b));
}

/** The next station in a direction as the player sees it, over any gap. */
export function stationBeyond(orientation: BoardFacing, from: Station, [dx, dy]: readonly number[]): Station {
  const [column, row] = cellOf(orientation, from);
  for (let step = 1; step < boardOf(orientation.board).height; step++) {
    const station = stationIn(orientation, column + step * dx, row + step * dy);
    if (station) return station;
  }
  return from;
}

/** The first column and row of a lens, and how many of each it shows. */
interface LensArea {
  first: [column: number, row: number];
  count: [columns: number, rows: number];
}

export function areaAround(grid: JunqiGrid, station: Station, count: LensArea['count']): LensArea {
  const [column, row] = cellOf(grid, station);
  const firstOf = (middle: number, shown: number, bands: Band[]): number =>
    clamp(middle - (shown >> 1), 0, bands.length - shown);
  return { first: [firstOf(column, count[0], grid.columns), firstOf(row, count[1], grid.rows)], count };
}

/** A grid in which an area of another fills the canvas, with every station of one size. The rest falls outside it. */
export function magnified(grid: JunqiGrid, { first, count }: LensArea, width: number, height: number): JunqiGrid {
  const spread = (bands: Band[], start: number, size: number): Band[] =>
    bands.map((_, index) => ({ middle: Math.round((index - start + 0.5) * size), size }));
  const columns = spread(grid.columns, first[0], width / count[0]);
  const rows = spread(grid.rows, first[1], height / count[1]);
  return { ...grid, width, height, columns, rows, filled: [0.76, 0.76], unit: rows[0].size / 13, labelX: null };
}

const CURVE_STEPS = 10;

export const between = ([x, y]: Pixel, [toX, toY]: Pixel, fraction: number): Pixel => [
  x + (toX - x) * fraction,
  y + (toY - y) * fraction,
];

/** The line through these stations, bending where the rails do. */
export function trackOf(grid: JunqiGrid, route: Station[]): Pixel[] {
  return route.flatMap((station, index) => {
    const end = centreOf(grid, station);
    const curve = boardOf(grid.board).curves.find((edge) => edge.includes(station) && edge.includes(route[index - 1]));
    if (!curve) return [end];
    const start = centreOf(grid, route[index - 1]);
    const corner = centreOf(grid, stationAt(placeOf(curve[0]).x, placeOf(curve[1]).y));
    const pull = between(between(start, end, 0.5), corner, 0.35);
    return repeat(CURVE_STEPS, 1 / CURVE_STEPS).map((step, count) => {
      const fraction = step * (count + 1);
      return between(between(start, pull, fraction), between(pull, end, fraction), fraction);
    });
  });
}

/** The pixel at this fraction of a track's length. */
export function along(track: Pixel[], fraction: number): Pixel {
  const lengths = track.slice(1).map(([x, y], index) => Math.hypot(x - track[index][0], y - track[index][1]));
  let left = fraction * lengths.reduce((total, length) => total + length, 0);
  for (const [index, length] of lengths.entries()) {
    if (left < length) return between(track[index], track[index + 1], left / length);
    left -= length;
  }
  return track[track.length - 1];
}
