import type { JunqiBoard, Station } from './board';
import { ENGINEER, marches, type Piece, type Side } from './piece';
import type { Pieces } from './state';

/** Each station on the rails that an engineer can get to, nearest first, with the station it comes from. */
function railTree(board: JunqiBoard, pieces: Pieces, from: Station): Map<Station, Station> {
  const previous = new Map([[from, from]]);
  for (const station of previous.keys()) {
    if (station !== from && pieces[station]) continue;
    for (const next of board.byRail[station]) if (!previous.has(next)) previous.set(next, station);
  }
  previous.delete(from);
  return previous;
}

/** A ray as far as its first piece, inclusive. */
function unblocked(pieces: Pieces, ray: Station[]): Station[] {
  const first = ray.findIndex((station) => pieces[station]);
  return first < 0 ? ray : ray.slice(0, first + 1);
}

/** The stations one move away, whatever stands on them. `turning` allows corners on the rails, as for an engineer. */
export function reach(board: JunqiBoard, pieces: Pieces, from: Station, turning: boolean): Station[] {
  const found = new Set(board.byRoad[from]);
  const runs = turning ? [railTree(board, pieces, from).keys()] : board.rays[from].map((ray) => unblocked(pieces, ray));
  for (const run of runs) for (const station of run) found.add(station);
  return [...found];
}

/** The route to a station within reach, both ends included. It turns only if there is no road or straight rail. */
export function routeOf(board: JunqiBoard, pieces: Pieces, from: Station, to: Station): Station[] {
  if (board.byRoad[from].includes(to)) return [from, to];
  const straight = board.rays[from].find((ray) => unblocked(pieces, ray).includes(to));
  if (straight) return [from, ...straight.slice(0, straight.indexOf(to) + 1)];
  const previous = railTree(board, pieces, from);
  const route: Station[] = [];
  for (let station: Station | undefined = to; station; station = previous.get(station)) route.unshift(station);
  return route;
}

/** An unknown piece is assumed to be able to move, here and in `destinations`. */
export const mayMove = (board: JunqiBoard, station: Station, { kind }: Piece): boolean =>
  !board.headquarters.has(station) && (kind === null || marches(kind));

export function destinations(board: JunqiBoard, pieces: Pieces, from: Station): Station[] {
  const piece = pieces[from];
  if (!mayMove(board, from, piece)) return [];
  return reach(board, pieces, from, piece.kind === null || piece.kind === ENGINEER).filter(
    (to) => !pieces[to] || (pieces[to].side !== piece.side && !board.camps.has(to)),
  );
}

export const stationsOf = (pieces: Pieces, side: Side): Station[] =>
  Object.keys(pieces).filter((station) => pieces[station].side === side);

export const movesOf = (board: JunqiBoard, pieces: Pieces, side: Side): [from: Station, to: Station][] =>
  stationsOf(pieces, side).flatMap((from) =>
    destinations(board, pieces, from).map((to): [Station, Station] => [from, to]),
  );
