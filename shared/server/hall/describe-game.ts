import { BOTH_LOSE } from '../../games/game';
import { TEXT_VIEWS } from '../../games/text-views';
import type { RoomGame } from '../../protocol/room-game';
import { isOver, runningClock, type Table, turnOf } from '../../table/table';

/** `table` must be a spectator's, so that nothing hidden is posted. `origin` is the hall's time at table time 0. */
export function describeGame(table: Table, origin = 0): RoomGame {
  const { header, game, state, outcome, clocks } = table;
  const running = runningClock(table);
  return {
    first: header.first,
    moves: game.moves(state).length,
    over: isOver(table),
    sketch: TEXT_VIEWS[header.settings.game].sketch(state),
    sides: table.seats.map((seat) => game.sideOf(state, seat)),
    turn: turnOf(table) ?? undefined,
    winner: outcome ? (outcome.winners.at(0) ?? null) : undefined,
    ...(outcome?.reason === BOTH_LOSE.reason && { bothLose: true }),
    clocks: clocks ?? undefined,
    ...(running !== null && { running, at: Math.round(origin + table.at) }),
  };
}
