import { type BoardName, boardOf, placeOf, type Station, stationAt } from '../../../shared/games/junqi/board';
import type { Side } from '../../../shared/games/junqi/piece';

export type Spot = [x: number, y: number];

/** A rectangle about its centre. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A column or a row: its middle, and the room that it has. */
interface Lane {
  middle: number;
  room: number;
}

/** Where a board falls on a canvas, in whole device pixels. */
export interface Grid {
  name: BoardName;
  bottom: Side;
  width: number;
  height: number;
  /** By the board's own x and y, less one. */
  columns: Lane[];
  rows: Lane[];
  /** A tenth of an army’s row: what lines and marks are measured in. */
  unit: number;
}

const repeat = (count: number, share: number): number[] => Array(count).fill(share);
const mirrored = (outer: number[], gap: number, inner: number[]): number[] => [
  ...outer,
  -gap,
  ...inner,
  -gap,
  ...outer,
];

/**
 * The shares of the width and the height that each column and row gets; a negative one is a gap. The cross gives its
 * width to the two armies' columns, so that names fit, and pieces on the narrow wings stand on end.
 */
const SHARES: Record<BoardName, { columns: number[]; rows: number[]; filled: Spot }> = {
  standard: { columns: repeat(5, 1), rows: mirrored(repeat(6, 1), 0.45, []), filled: [0.7, 0.74] },
  cross: {
    columns: mirrored(repeat(6, 0.37), 0.1, repeat(5, 1)),
    rows: mirrored(repeat(6, 1), 0.1, repeat(5, 1.2)),
    filled: [0.9, 0.85],
  },
};

function lanesOf(shares: number[], start: number, end: number): Lane[] {
  const scale = (end - start) / shares.reduce((total, share) => total + Math.abs(share), 0);
  let edge = start;
  return shares.flatMap((share) => {
    const room = Math.abs(share) * scale;
    edge += room;
    return share < 0 ? [] : { middle: Math.round(edge - room / 2), room };
  });
}

/** A `bare` board leaves no room for coordinates. */
export function gridFor(name: BoardName, bottom: Side, width: number, height: number, bare = false): Grid {
  const [margin, lettered] = bare ? [height * 0.03, height * 0.03] : [height * 0.014, height * 0.032];
  const columns = lanesOf(SHARES[name].columns, lettered, width - margin);
  const rows = lanesOf(SHARES[name].rows, margin, height - lettered);
  if (bottom === 'north') for (const lanes of [columns, rows]) lanes.reverse();
  return { name, bottom, width, height, columns, rows, unit: rows[0].room / 10 };
}

export function centreOf({ columns, rows }: Grid, station: Station): Spot {
  const { x, y } = placeOf(station);
  return [columns[x - 1].middle, rows[y - 1].middle];
}

/** Where a piece on this station lies. */
export function boxOf(grid: Grid, station: Station): Box {
  const { columns, rows, name } = grid;
  const { x, y } = placeOf(station);
  const [column, row] = [columns[x - 1], rows[y - 1]];
  const [across, down] = SHARES[name].filled;
  const even = (length: number): number => 2 * Math.round(length / 2);
  const height = column.room < row.room ? row.room * 0.88 : rows[0].room * down;
  return { x: column.middle, y: row.middle, width: even(column.room * across), height: even(height) };
}

export function stationNear({ columns, rows, name }: Grid, [x, y]: Spot): Station | null {
  const within = (lanes: Lane[], pixel: number): number =>
    1 + lanes.findIndex(({ middle, room }) => Math.abs(pixel - middle) <= room / 2 + 1);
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

export const between = ([x, y]: Spot, [toX, toY]: Spot, part: number): Spot => [
  x + (toX - x) * part,
  y + (toY - y) * part,
];

/** The line through these stations, bending where the rails do. */
export function trackOf(grid: Grid, route: Station[]): Spot[] {
  return route.flatMap((station, index) => {
    const end = centreOf(grid, station);
    const curve = boardOf(grid.name).curves.find((edge) => edge.includes(station) && edge.includes(route[index - 1]));
    if (!curve) return [end];
    const start = centreOf(grid, route[index - 1]);
    const corner: Spot = [centreOf(grid, curve[0])[0], centreOf(grid, curve[1])[1]];
    const pull = between(between(start, end, 0.5), corner, 0.35);
    return repeat(CURVE_STEPS, 1 / CURVE_STEPS).map((step, count) => {
      const part = step * (count + 1);
      return between(between(start, pull, part), between(pull, end, part), part);
    });
  });
}

/** The spot at this part of a track's length. */
export function along(track: Spot[], part: number): Spot {
  const lengths = track.slice(1).map(([x, y], index) => Math.hypot(x - track[index][0], y - track[index][1]));
  let left = part * lengths.reduce((total, length) => total + length, 0);
  for (const [index, length] of lengths.entries()) {
    if (left < length) return between(track[index], track[index + 1], left / length);
    left -= length;
  }
  return track[track.length - 1];
}
