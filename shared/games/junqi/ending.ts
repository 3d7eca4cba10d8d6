import { boardOf, type Station } from './board';
import { destinations, mayMove, stationsOf } from './movement';
import { enemyOf, FLAG, SIDES, type Side } from './piece';
import { fallenIn, flagShown, type JunqiEnding, type JunqiState } from './state';

export const QUIET_LIMIT = 70;
export const TIMEOUT_LIMIT = 5;

/** null: it depends on a rank that this state does not know. */
type MaybeKnown = boolean | null;

function flagTaken(state: JunqiState, side: Side): MaybeKnown {
  const last = state.moves.at(-1);
  const fallen = last && fallenIn(last).find((piece) => piece.side === side);
  if (!fallen) return false;
  if (fallen.kind) return fallen.kind === FLAG;
  return boardOf(state.board).headquarters.has(fallen.id) && !flagShown(state, side) ? null : false;
}

/** Whether no piece of this side is `able`. An unknown piece that is still where it started may be a mine. */
function noneOf({ pieces }: JunqiState, side: Side, able: (station: Station) => boolean): MaybeKnown {
  const stations = stationsOf(pieces, side);
  const isCertain = (station: Station): boolean => pieces[station].kind !== null || pieces[station].id !== station;
  if (stations.some((station) => isCertain(station) && able(station))) return false;
  return stations.some(able) ? null : true;
}

/** In the order in which the rules look for them. */
function conditions(state: JunqiState): [JunqiEnding, MaybeKnown][] {
  const { pieces, toMove } = state;
  const board = boardOf(state.board);
  const loss = (reason: JunqiEnding['reason'], side: Side): JunqiEnding => ({ reason, winner: enemyOf(side) });
  const either = (reason: JunqiEnding['reason'], holds: (side: Side) => MaybeKnown) =>
    SIDES.map((side): [JunqiEnding, MaybeKnown] => [loss(reason, side), holds(side)]);
  const immobile = (side: Side) => noneOf(state, side, (station) => mayMove(board, station, pieces[station]));
  const [south, north] = SIDES.map(immobile);
  const bothImmobile = south === false || north === false ? false : south && north;
  return [
    ...either('timeouts', (side) => state.timeouts[side] >= TIMEOUT_LIMIT),
    ...either('flag', (side) => flagTaken(state, side)),
    [{ reason: 'immobile', winner: null }, bothImmobile],
    ...either('immobile', (side) => !immobile(enemyOf(side)) && immobile(side)),
    [loss('no-move', toMove), noneOf(state, toMove, (station) => destinations(board, pieces, station).length > 0)],
    [{ reason: 'quiet', winner: null }, state.quiet >= QUIET_LIMIT],
  ];
}

/** Every way the game may stand after a turn, null being "it goes on": exactly one when all ranks are known. */
export function possibleEndings(state: JunqiState): (JunqiEnding | null)[] {
  const possible: JunqiEnding[] = [];
  for (const [ending, truth] of conditions(state)) {
    if (truth !== false) possible.push(ending);
    if (truth) return possible;
  }
  return [...possible, null];
}
