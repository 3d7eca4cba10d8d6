import type { MoveJob } from '../../shared/app/engine';
import { chooseMove as junqiMove } from '../../shared/games/junqi/bot';
import { type GameName, gameOf, stateOf } from '../../shared/games/registry';
import { gomokuMove, review } from './gomoku/worker-tasks';

/* The registry's other half. Only the worker imports it, which keeps the engine and its weights out of start-up. */

const PLAYERS: Record<GameName, (state: never, job: MoveJob) => string> = {
  gomoku: gomokuMove,
  junqi: (state, { seat }) => junqiMove(state, seat, Math.random),
};

function move(job: MoveJob): string {
  const state = stateOf(gameOf(job.settings), job);
  return PLAYERS[job.settings.game](state as never, job);
}

/** Each takes its input and a function for partial results, and returns the final result. */
export const WORKER_TASKS = { move, review };
