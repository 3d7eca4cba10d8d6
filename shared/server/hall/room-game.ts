import { GAMES } from '../../games/registry';
import type { RoomGame } from '../../protocol/room-game';
import { resultOf } from '../../protocol/tournament';
import { isOver, runningClock, type Table, turnOf } from '../../table/table';

/** Made from a spectator's table, like everything else that leaves one. `origin` is the hall's time at table time 0. */
export function describeGame(table: Table, origin = 0): RoomGame {
  const { header, game, state, outcome, clocks } = table;
  const running = runningClock(table);
  return {
    first: header.first,
    moves: game.moves(state).length,
    over: isOver(table),
    sketch: GAMES[header.settings.game].textView.sketch(state),
    sides: table.seats.map((seat) => game.sideOf(state, seat)),
    turn: turnOf(table) ?? undefined,
    winners: outcome?.winners,
    ...(resultOf(outcome) === 'none' && { bothLose: true }),
    clocks: clocks ?? undefined,
    ...(running !== null && { running, at: Math.round(origin + table.at) }),
  };
}
