import type { Random } from '../base';
import { LEVELS, type MoveJob } from './bot';
import type { Helpers } from './gomoku/engine/helpers';
import { chooseMove as chooseGomokuMove } from './gomoku/engine/player';
import type { GomokuState } from './gomoku/gomoku';
import { type Brain, parseBrain } from './junqi/engine/brain';
import { chooseMove as chooseJunqiMove } from './junqi/engine/player';
import weights from './junqi/engine/weights.json';
import type { JunqiState } from './junqi/state';
import { type GameName, type GameSettings, gameOf } from './registry';
import { ReplayCache } from './replay';

/* Each game's computer player. Only a worker imports this, which keeps the players and their weights out of start-up. */

/** What the worker of a computer or a phone gives its players. */
interface PlayerResources {
  now(): number;
  random: Random;
  helpers?: Helpers;
  tableBytes?: number;
}

/** A job that names an external engine comes here only for the opening, which is played at full strength. */
const gomokuMove = (state: GomokuState, { bot, ms }: MoveJob, resources: PlayerResources): string =>
  chooseGomokuMove(state, { level: bot.engine ? LEVELS : bot.level, ms, ...resources });

/** The share of a job's time that the search may take. The rest is for its last round, and for the answer to travel. */
const SEARCH_SHARE = 0.95;

let brain: Brain | undefined;

function junqiMove(state: JunqiState, { seat, bot, ms }: MoveJob, { now, random }: PlayerResources): string {
  const deadline = now() + SEARCH_SHARE * ms;
  brain ??= parseBrain(weights);
  return chooseJunqiMove(state, seat, { brain, level: bot.level, random, hasTime: () => now() < deadline });
}

const PLAYERS: Record<GameName, (state: never, job: MoveJob, resources: PlayerResources) => string> = {
  gomoku: gomokuMove,
  junqi: junqiMove,
  flip: junqiMove,
  junqi4: junqiMove,
};

/** A worker is kept between moves, so each job applies only the steps since the last. */
export function moveTask(resources: PlayerResources): (job: MoveJob) => string {
  const replayCache = new ReplayCache<GameSettings, unknown>();
  return (job) => {
    const state = replayCache.stateOf(gameOf(job.settings), job);
    return PLAYERS[job.settings.game](state as never, job, resources);
  };
}
