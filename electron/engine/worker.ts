import { serveTasks } from '../../shared/base/threads';
import type { MoveJob } from '../../shared/games/bot';
import { type GameName, type GameSettings, gameOf } from '../../shared/games/registry';
import { ReplayCache } from '../../shared/games/replay';
import { GOMOKU_TASKS, gomokuAnalysis, gomokuMove } from '../games/gomoku/worker-tasks';
import { junqiMove } from '../games/junqi/worker-tasks';
import { ownerPort } from '../node-workers';
import type { EngineTasks } from './client';

/* The engine's worker. Only it imports the computer players, which keeps them and their weights out of start-up. */

const PLAYERS: Record<GameName, (state: never, job: MoveJob) => string> = {
  gomoku: gomokuMove,
  junqi: junqiMove,
  flip: junqiMove,
  junqi4: junqiMove,
};

/** A worker is kept between moves, so each job applies only the steps since the last. */
const replayCache = new ReplayCache<GameSettings, unknown>();

function move(job: MoveJob): string {
  const state = replayCache.stateOf(gameOf(job.settings), job);
  return PLAYERS[job.settings.game](state as never, job);
}

serveTasks<EngineTasks>(ownerPort, { move, analyse: gomokuAnalysis, ...GOMOKU_TASKS });
