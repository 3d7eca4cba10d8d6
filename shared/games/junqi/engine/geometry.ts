import { type BoardName, boardOf, CAMP_SLOTS, rowOf, SLOTS, type Station } from '../board';
import { SIDES, type Side } from '../piece';

/* A board as tables of numbers. Sides are numbered in the order of play, so a side's team is its lowest bit. */

export const NONE = -1;

/** A side's pieces are numbered by the slots that they start in. */
export const POST_SLOTS = SLOTS.filter((slot) => !CAMP_SLOTS.includes(slot));
export const ARMY = POST_SLOTS.length;
export const HEADQUARTERS_POSTS = [21, 23];

/** A territory's stations, with left and right alike. */
const TERRITORY_ZONES = 18;
/** For one side: its own territory, the next enemy's, the other enemy's, its partner's, an empty one, and the centre. */
export const ZONES = 5 * TERRITORY_ZONES + 3;

export interface Geometry {
  stations: Station[];
  size: number;
  sides: readonly Side[];
  numberOf: Map<Station, number>;
  isCamp: Uint8Array;
  isHeadquarters: Uint8Array;
  /** By station. A road counts as a ray of one station. */
  rays: Uint8Array[][];
  rails: Uint8Array[];
  neighbours: Uint8Array[];
  /** By piece. */
  start: Uint8Array;
  /** By station: the side whose territory it is in, if that side plays. */
  owner: Int8Array;
  /** By side, then station. */
  zone: Uint8Array;
  /** Between two stations of the empty board: in moves that turn no corner, and in steps to a neighbour. */
  moves: Uint8Array;
  steps: Uint8Array;
}

function distancesBy(size: number, next: (station: number) => Iterable<number>): Uint8Array {
  const table = new Uint8Array(size * size);
  const links = Array.from({ length: size }, (_, station) => [...next(station)]);
  for (let from = 0; from < size; from++) {
    const found = new Map([[from, 0]]);
    for (const [station, distance] of found) {
      table[from * size + station] = distance;
      for (const other of links[station]) if (!found.has(other)) found.set(other, distance + 1);
    }
  }
  return table;
}

function zoneOf(name: BoardName, sides: readonly Side[], side: Side, station: Station): number {
  const { territory, byRail } = boardOf(name);
  const owner = SIDES.find((each) => territory[each].includes(station));
  if (!owner) return 5 * TERRITORY_ZONES + byRail[station].filter((next) => /^[gik](7|9|11)$/.test(next)).length - 2;
  const slot = territory[owner].indexOf(station);
  const turnsLater = (sides.indexOf(owner) - sides.indexOf(side) + sides.length) % sides.length;
  const whose = sides.includes(owner) ? [0, 1, 3, 2][turnsLater] : 4;
  return whose * TERRITORY_ZONES + (rowOf(slot) - 1) * 3 + Math.abs((slot % 5) - 2);
}

function build(name: BoardName, sides: readonly Side[]): Geometry {
  const board = boardOf(name);
  const { stations } = board;
  const numberOf = new Map(stations.map((station, number) => [station, number]));
  const numbered = (list: Station[]): Uint8Array => Uint8Array.from(list, (station) => numberOf.get(station) ?? 0);
  const rays = stations.map((station) =>
    [...board.rays[station].filter((ray) => ray.length > 0), ...board.byRoad[station].map((next) => [next])].map(
      numbered,
    ),
  );
  const neighbours = stations.map((station) => numbered([...board.byRoad[station], ...board.byRail[station]]));
  return {
    stations,
    size: stations.length,
    sides,
    numberOf,
    isCamp: Uint8Array.from(stations, (station) => Number(board.camps.has(station))),
    isHeadquarters: Uint8Array.from(stations, (station) => Number(board.headquarters.has(station))),
    rays,
    rails: stations.map((station) => numbered(board.byRail[station])),
    neighbours,
    start: numbered(sides.flatMap((side) => POST_SLOTS.map((slot) => board.territory[side][slot]))),
    owner: Int8Array.from(stations, (station) => sides.findIndex((side) => board.territory[side].includes(station))),
    zone: Uint8Array.from(sides.flatMap((side) => stations.map((station) => zoneOf(name, sides, side, station)))),
    moves: distancesBy(stations.length, (station) => rays[station].flatMap((ray) => [...ray])),
    steps: distancesBy(stations.length, (station) => neighbours[station]),
  };
}

const built = new Map<string, Geometry>();

export function geometryOf(name: BoardName, sides: readonly Side[]): Geometry {
  const key = `${name} ${sides.length}`;
  const geometry = built.get(key) ?? build(name, sides);
  built.set(key, geometry);
  return geometry;
}

/** Finds where one piece can get to. Each search replaces the last one's answer. */
export class Reach {
  /** The stations found: empty ones, and the first piece in each direction. Those that need a corner come last. */
  readonly stations: Uint8Array;
  count = 0;
  straightCount = 0;
  private readonly foundBy: Uint32Array;
  private readonly walkedBy: Uint32Array;
  private readonly queue: Uint8Array;
  private search = 0;

  constructor(private readonly geometry: Geometry) {
    this.stations = new Uint8Array(geometry.size);
    this.queue = new Uint8Array(geometry.size);
    this.foundBy = new Uint32Array(geometry.size);
    this.walkedBy = new Uint32Array(geometry.size);
  }

  /** `at` is `NONE` for an empty station. */
  find(at: Int8Array, from: number, turning: boolean): number {
    const { stations, foundBy } = this;
    const search = ++this.search;
    const rays = this.geometry.rays[from];
    let count = 0;
    for (let index = 0; index < rays.length; index++) {
      const ray = rays[index];
      for (let step = 0; step < ray.length; step++) {
        const station = ray[step];
        if (foundBy[station] !== search) stations[count++] = station;
        foundBy[station] = search;
        if (at[station] !== NONE) break;
      }
    }
    this.straightCount = count;
    this.count = count;
    if (turning) this.walkRails(at, from);
    return this.count;
  }

  private walkRails(at: Int8Array, from: number): void {
    const { queue, walkedBy, foundBy, search } = this;
    queue[0] = from;
    walkedBy[from] = search;
    for (let head = 0, tail = 1; head < tail; head++) {
      const rails = this.geometry.rails[queue[head]];
      for (let index = 0; index < rails.length; index++) {
        const station = rails[index];
        if (walkedBy[station] === search) continue;
        walkedBy[station] = search;
        if (foundBy[station] !== search) this.stations[this.count++] = station;
        if (at[station] === NONE) queue[tail++] = station;
      }
    }
  }
}
