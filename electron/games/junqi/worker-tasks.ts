import type { MoveJob } from '../../../shared/games/bot';
import { type Brain, parseBrain } from '../../../shared/games/junqi/engine/brain';
import { chooseMove } from '../../../shared/games/junqi/engine/player';
import weights from '../../../shared/games/junqi/engine/weights.json';
import type { JunqiState } from '../../../shared/games/junqi/state';

/** The share of a job's time that the search may take. The rest is for its last round, and for the answer to travel. */
const SEARCH_SHARE = 0.95;

let brain: Brain | undefined;

export function junqiMove(state: JunqiState, { seat, bot, ms }: MoveJob): string {
  const deadline = performance.now() + SEARCH_SHARE * ms;
  brain ??= parseBrain(weights);
  return chooseMove(state, seat, {
    brain,
    level: bot.level,
    random: Math.random,
    hasTime: () => performance.now() < deadline,
  });
}
