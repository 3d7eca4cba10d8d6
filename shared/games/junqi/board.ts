import type { Side } from './piece';

export const BOARD_NAMES = ['standard', 'cross'] as const;
/** The flip game's board is the standard one with no headquarters. */
export type BoardName = (typeof BOARD_NAMES)[number] | 'flip';

/** A letter for x and a number for y, both from 1 at the top left: `h17`. South is at the bottom. */
export type Station = string;
type Edge = [Station, Station];

export const stationAt = (x: number, y: number): Station => `${String.fromCharCode(96 + x)}${y}`;

export const placeOf = (station: Station): { x: number; y: number } => ({
  x: station.charCodeAt(0) - 96,
  y: Number(station.slice(1)),
});

/** A territory's 30 slots are numbered as its owner reads them: the front row first, each row from the left. */
export const SLOTS = Array.from({ length: 30 }, (_, slot) => slot);
export const CAMP_SLOTS = [6, 8, 12, 16, 18];
export const HEADQUARTERS_SLOTS = [26, 28];

/** From 1 at the front to 6 at the back. */
export const rowOf = (slot: number): number => Math.floor(slot / 5) + 1;
const columnOf = (slot: number): number => (slot % 5) + 1;

export interface JunqiBoard {
  width: number;
  height: number;
  stations: Station[];
  camps: Set<Station>;
  headquarters: Set<Station>;
  roads: Edge[];
  /** The curves included. */
  rails: Edge[];
  /** The rail edges that bend round a corner of the cross, each from its northern or southern end. */
  curves: Edge[];
  /** The runs of rail that count as straight. */
  lines: Station[][];
  /** The station of each slot. Only the cross has East's and West's. */
  territory: Record<Side, Station[]>;
  byRoad: Record<Station, Station[]>;
  byRail: Record<Station, Station[]>;
  /** From each station, the stations that follow it along each line, nearest first. */
  rays: Record<Station, Station[][]>;
}

const territoryOf = (at: (row: number, column: number) => Station): Station[] =>
  SLOTS.map((slot) => at(rowOf(slot), columnOf(slot)));

const edgesOf = (line: Station[]): Edge[] => line.slice(1).map((station, index) => [line[index], station]);

const keyOf = (edge: Edge): string => [...edge].sort().join('-');

function linksWithin(territory: Station[]): Edge[] {
  const joined = (a: number, b: number): boolean => {
    const [down, across] = [rowOf(b) - rowOf(a), Math.abs(columnOf(b) - columnOf(a))];
    const isDiagonal = down === 1 && across === 1;
    const touchesCamp = CAMP_SLOTS.includes(a) || CAMP_SLOTS.includes(b);
    return down + across === 1 || (isDiagonal && touchesCamp);
  };
  return SLOTS.flatMap((a) =>
    SLOTS.filter((b) => a < b && joined(a, b)).map((b): Edge => [territory[a], territory[b]]),
  );
}

interface BoardPlan extends Pick<JunqiBoard, 'width' | 'height' | 'territory' | 'curves'> {
  /** The lines that leave a territory. */
  trunks: Station[][];
}

function build({ trunks, ...plan }: BoardPlan): JunqiBoard {
  const { south, north, west, east } = plan.territory;
  const territories = [south, north, west, east].filter((each) => each.length > 0);
  const lines = [...territories.flatMap((each) => [each.slice(0, 5), each.slice(20, 25)]), ...trunks];
  const railsByKey = new Map(lines.flatMap(edgesOf).map((edge) => [keyOf(edge), edge]));
  const rails = [...railsByKey.values()];
  const roads = territories.flatMap(linksWithin).filter((edge) => !railsByKey.has(keyOf(edge)));
  const stations = [...new Set([...territories, ...lines].flat())];

  const inSlots = (slots: number[]) => new Set(territories.flatMap((each) => slots.map((slot) => each[slot])));
  const byStation = <T>(make: (station: Station) => T) =>
    Object.fromEntries(stations.map((each) => [each, make(each)]));
  const neighbours = (edges: Edge[]) =>
    byStation((station) => edges.filter((edge) => edge.includes(station)).map(([a, b]) => (a === station ? b : a)));
  const bothWays = lines.flatMap((line) => [line, [...line].reverse()]);
  return {
    ...plan,
    stations,
    camps: inSlots(CAMP_SLOTS),
    headquarters: inSlots(HEADQUARTERS_SLOTS),
    roads,
    rails,
    lines,
    byRoad: neighbours(roads),
    byRail: neighbours(rails),
    rays: byStation((station) =>
      bothWays.filter((line) => line.includes(station)).map((line) => line.slice(line.indexOf(station) + 1)),
    ),
  };
}

/** The rail down a territory's left or right side, from the front. */
const left = (territory: Station[]): Station[] => [0, 5, 10, 15, 20].map((slot) => territory[slot]);
const right = (territory: Station[]): Station[] => [4, 9, 14, 19, 24].map((slot) => territory[slot]);

/** Up one side rail and down another. */
const through = (up: Station[], down: Station[], between: Station[] = []): Station[] => [
  ...[...up].reverse(),
  ...between,
  ...down,
];

function standard(): JunqiBoard {
  const south = territoryOf((row, column) => stationAt(column, 6 + row));
  const north = territoryOf((row, column) => stationAt(6 - column, 7 - row));
  const trunks = [through(right(north), left(south)), through(left(north), right(south)), ['c6', 'c7']];
  return build({ width: 5, height: 12, territory: { south, north, east: [], west: [] }, curves: [], trunks });
}

function cross(): JunqiBoard {
  const south = territoryOf((row, column) => stationAt(6 + column, 11 + row));
  const north = territoryOf((row, column) => stationAt(12 - column, 7 - row));
  const west = territoryOf((row, column) => stationAt(7 - row, 6 + column));
  const east = territoryOf((row, column) => stationAt(11 + row, 12 - column));
  const corners = [
    [right(north), left(west)],
    [left(north), right(east)],
    [left(south), right(west)],
    [right(south), left(east)],
  ];
  const trunks = [
    through(right(north), left(south), ['g7', 'g9', 'g11']),
    through(left(north), right(south), ['k7', 'k9', 'k11']),
    through(left(west), right(east), ['g7', 'i7', 'k7']),
    through(right(west), left(east), ['g11', 'i11', 'k11']),
    ['i6', 'i7', 'i9', 'i11', 'i12'],
    ['f9', 'g9', 'i9', 'k9', 'l9'],
    ...corners.map(([up, down]) => through(up, down)),
  ];
  const curves = corners.map(([up, down]): Edge => [up[0], down[0]]);
  return build({ width: 17, height: 17, territory: { south, north, east, west }, curves, trunks });
}

const flip = (): JunqiBoard => ({ ...boardOf('standard'), headquarters: new Set() });

const BUILDERS: Record<BoardName, () => JunqiBoard> = { standard, cross, flip };
const built: Partial<Record<BoardName, JunqiBoard>> = {};

/** Built at its first use, as building takes long enough to delay the app's start. */
export function boardOf(name: BoardName): JunqiBoard {
  built[name] ??= BUILDERS[name]();
  return built[name];
}
