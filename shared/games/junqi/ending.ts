import { boardOf, type Station } from './board';
import { destinations, mayMove, stationsOf } from './movement';
import { enemyOf, FLAG, SIDES, type Side } from './piece';
import { type Ending, fallenIn, flagShown, type JunqiState } from './state';

export const QUIET_LIMIT = 70;
export const TIMEOUT_LIMIT = 5;

/** null: it depends on a rank that this state does not know. */
type Truth = boolean | null;

function flagTaken(state: JunqiState, side: Side): Truth {
  const last = state.moves.at(-1);
  const fallen = last && fallenIn(last).find((piece) => piece.side === side);
  if (!fallen) return false;
  if (fallen.kind) return fallen.kind === FLAG;
  return boardOf(state.board).headquarters.has(fallen.id) && !flagShown(state, side) ? null : false;
}

/** Whether no piece of this side is `able`. An unknown piece that is still where it started may be a mine. */
function noneOf({ pieces }: JunqiState, side: Side, able: (station: Station) => boolean): Truth {
  const stations = stationsOf(pieces, side);
  if (stations.some((station) => (pieces[station].kind || pieces[station].id !== station) && able(station)))
    return false;
  return stations.some(able) ? null : true;
}

/** In the order in which the rules look for them. */
function conditions(state: JunqiState): [Ending, Truth][] {
  const { pieces, toMove } = state;
  const board = boardOf(state.board);
  const loss = (reason: Ending['reason'], side: Side): Ending => ({ reason, winner: enemyOf(side) });
  const either = (reason: Ending['reason'], holds: (side: Side) => Truth) =>
    SIDES.map((side): [Ending, Truth] => [loss(reason, side), holds(side)]);
  const immobile = (side: Side) => noneOf(state, side, (station) => mayMove(board, station, pieces[station]));
  const [south, north] = SIDES.map(immobile);
  return [
    ...either('timeouts', (side) => state.timeouts[side] >= TIMEOUT_LIMIT),
    ...either('flag', (side) => flagTaken(state, side)),
    [{ reason: 'immobile', winner: null }, south === false || north === false ? false : south && north],
    ...either('immobile', (side) => !immobile(enemyOf(side)) && immobile(side)),
    [loss('no-move', toMove), noneOf(state, toMove, (station) => destinations(board, pieces, station).length > 0)],
    [{ reason: 'quiet', winner: null }, state.quiet >= QUIET_LIMIT],
  ];
}

/** Every way the game may stand after a turn, null being "it goes on": exactly one when all ranks are known. */
export function possibleEndings(state: JunqiState): (Ending | null)[] {
  const possible: Ending[] = [];
  for (const [ending, truth] of conditions(state)) {
    if (truth !== false) possible.push(ending);
    if (truth) return possible;
  }
  return [...possible, null];
}
