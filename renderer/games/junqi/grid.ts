import { type BoardName, boardOf, placeOf, type Station, stationAt } from '../../../shared/games/junqi/board';
import type { Side } from '../../../shared/games/junqi/piece';
import type { Box, Pixel } from '../../ui/canvas';

/** A column or a row: its centre and its thickness, in pixels. */
interface Band {
  middle: number;
  size: number;
}

/** Where a board falls on a canvas, in whole device pixels. */
export interface JunqiGrid {
  name: BoardName;
  bottom: Side;
  width: number;
  height: number;
  /** Indexed by the board's x - 1 and y - 1. */
  columns: Band[];
  rows: Band[];
  /** The unit of line widths and marks: a tenth of the height of an army's row. */
  unit: number;
}

const repeat = (count: number, share: number): number[] => Array(count).fill(share);

function mirrored(outer: number[], gap: number, inner: number[]): number[] {
  return [...outer, -gap, ...inner, -gap, ...outer];
}

/**
 * The shares of the width and the height that each column and row gets; a negative one is a gap. The cross gives its
 * width to the two armies' columns, so that names fit, and pieces on the narrow wings are drawn upright.
 */
const SHARES: Record<BoardName, { columns: number[]; rows: number[]; filled: Pixel }> = {
  standard: { columns: repeat(5, 1), rows: mirrored(repeat(6, 1), 0.45, []), filled: [0.7, 0.74] },
  flip: { columns: repeat(5, 1), rows: mirrored(repeat(6, 1), 0.45, []), filled: [0.7, 0.74] },
  cross: {
    columns: mirrored(repeat(6, 0.37), 0.1, repeat(5, 1)),
    rows: mirrored(repeat(6, 1), 0.1, repeat(5, 1.2)),
    filled: [0.9, 0.85],
  },
};

function bandsOf(shares: number[], start: number, end: number): Band[] {
  const scale = (end - start) / shares.reduce((total, share) => total + Math.abs(share), 0);
  let edge = start;
  return shares.flatMap((share) => {
    const size = Math.abs(share) * scale;
    edge += size;
    return share < 0 ? [] : { middle: Math.round(edge - size / 2), size };
  });
}

/** A miniature leaves no room for coordinates. */
export function gridFor(name: BoardName, bottom: Side, width: number, height: number, miniature = false): JunqiGrid {
  const [margin, labelMargin] = miniature ? [height * 0.03, height * 0.03] : [height * 0.014, height * 0.032];
  const columns = bandsOf(SHARES[name].columns, labelMargin, width - margin);
  const rows = bandsOf(SHARES[name].rows, margin, height - labelMargin);
  if (bottom === 'north') for (const bands of [columns, rows]) bands.reverse();
  return { name, bottom, width, height, columns, rows, unit: rows[0].size / 10 };
}

export function centreOf({ columns, rows }: JunqiGrid, station: Station): Pixel {
  const { x, y } = placeOf(station);
  return [columns[x - 1].middle, rows[y - 1].middle];
}

/** Where a piece on this station lies. */
export function boxOf(grid: JunqiGrid, station: Station): Box {
  const { columns, rows, name } = grid;
  const { x, y } = placeOf(station);
  const [column, row] = [columns[x - 1], rows[y - 1]];
  const [across, down] = SHARES[name].filled;
  const even = (length: number): number => 2 * Math.round(length / 2);
  const height = column.size < row.size ? row.size * 0.88 : rows[0].size * down;
  return { x: column.middle, y: row.middle, width: even(column.size * across), height: even(height) };
}

export function stationNear({ columns, rows, name }: JunqiGrid, [x, y]: Pixel): Station | null {
  const within = (bands: Band[], pixel: number): number =>
    1 + bands.findIndex(({ middle, size }) => Math.abs(pixel - middle) <= size / 2 + 1);
  const station = stationAt(within(columns, x), within(rows, y));
  return station in boardOf(name).byRoad ? station : null;
}

/** The next station in a direction as the player sees it, over any gap. */
export function stationBeyond(name: BoardName, bottom: Side, from: Station, [dx, dy]: readonly number[]): Station {
  const { x, y } = placeOf(from);
  const sign = bottom === 'south' ? 1 : -1;
  const ahead = repeat(boardOf(name).height, sign).map((step, index) =>
    stationAt(x + step * dx * (index + 1), y + step * dy * (index + 1)),
  );
  return ahead.find((station) => station in boardOf(name).byRoad) ?? from;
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
    const curve = boardOf(grid.name).curves.find((edge) => edge.includes(station) && edge.includes(route[index - 1]));
    if (!curve) return [end];
    const start = centreOf(grid, route[index - 1]);
    const corner: Pixel = [centreOf(grid, curve[0])[0], centreOf(grid, curve[1])[1]];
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
