import { boardOf, type JunqiBoard, type Station } from './board';
import { ENGINEER, FLAG, fight, isMobile, MINE, PIECES, type Piece, type Side } from './piece';
import { type JunqiPosition, lossesOf, type Pieces, teamOf } from './state';

/** Whatever stands in the way, by station. */
type Occupants = Record<Station, Piece | 'face-down'>;

export const occupantsOf = ({ pieces, faceDown }: Pick<JunqiPosition, 'pieces' | 'faceDown'>): Occupants =>
  faceDown.length > 0 ? { ...pieces, ...Object.fromEntries(faceDown.map((each) => [each, 'face-down'])) } : pieces;

/** Each station on the rails that an engineer can get to, nearest first, with the station it comes from. */
function railTree(board: JunqiBoard, pieces: Occupants, from: Station): Map<Station, Station> {
  const previous = new Map([[from, from]]);
  for (const station of previous.keys()) {
    if (station !== from && pieces[station]) continue;
    for (const next of board.byRail[station]) if (!previous.has(next)) previous.set(next, station);
  }
  previous.delete(from);
  return previous;
}

/** A ray as far as its first piece, inclusive. */
function unblocked(pieces: Occupants, ray: Station[]): Station[] {
  const first = ray.findIndex((station) => pieces[station]);
  return first < 0 ? ray : ray.slice(0, first + 1);
}

/** The stations one move away, whatever stands on them. `turning` allows corners on the rails, as for an engineer. */
export function reach(board: JunqiBoard, pieces: Occupants, from: Station, turning: boolean): Station[] {
  const found = new Set(board.byRoad[from]);
  const runs = turning ? [railTree(board, pieces, from).keys()] : board.rays[from].map((ray) => unblocked(pieces, ray));
  for (const run of runs) for (const station of run) found.add(station);
  return [...found];
}

/** The route to a station within reach, both ends included. It turns only if there is no road or straight rail. */
export function routeOf(board: JunqiBoard, pieces: Occupants, from: Station, to: Station): Station[] {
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
  !board.headquarters.has(station) && (kind === null || isMobile(kind));

/** What keeps a piece from ending its move on a station. The last three are the flip game's. */
export type Obstacle = 'own' | 'partner' | 'in-camp' | 'face-down' | 'guarded' | 'too-weak';

const hasMines = (position: JunqiPosition, side: Side): boolean =>
  lossesOf(position, side).filter(({ kind }) => kind === MINE).length < PIECES[MINE].count;

export function obstacleOn(position: JunqiPosition, { side, kind }: Piece, to: Station): Obstacle | null {
  const other = position.pieces[to];
  if (!other) return position.faceDown.includes(to) ? 'face-down' : null;
  if (teamOf(position, side).includes(other.side)) return other.side === side ? 'own' : 'partner';
  if (boardOf(position.board).camps.has(to)) return 'in-camp';
  if (position.game !== 'flip' || !kind || !other.kind) return null;
  if (other.kind === FLAG && hasMines(position, other.side)) return 'guarded';
  return fight(kind, other.kind) === 'lose' ? 'too-weak' : null;
}

const reachOf = (position: JunqiPosition, { kind }: Piece, from: Station): Station[] =>
  reach(boardOf(position.board), occupantsOf(position), from, kind === null || kind === ENGINEER);

export const isWithinReach = (position: JunqiPosition, piece: Piece, from: Station, to: Station): boolean =>
  reachOf(position, piece, from).includes(to);

export function destinations(position: JunqiPosition, from: Station): Station[] {
  const piece = position.pieces[from];
  if (!mayMove(boardOf(position.board), from, piece)) return [];
  return reachOf(position, piece, from).filter((to) => !obstacleOn(position, piece, to));
}

export const stationsOf = (pieces: Pieces, side: Side): Station[] =>
  Object.keys(pieces).filter((station) => pieces[station].side === side);

export const movesOf = (position: JunqiPosition, side: Side): [from: Station, to: Station][] =>
  stationsOf(position.pieces, side).flatMap((from) =>
    destinations(position, from).map((to): [Station, Station] => [from, to]),
  );

/** Whether a route leaves every straight line, as only an engineer's may. */
export const routeTurns = (board: JunqiBoard, [from, ...onward]: Station[]): boolean =>
  onward.length > 1 && !board.rays[from].some((ray) => onward.every((station, index) => ray[index] === station));
