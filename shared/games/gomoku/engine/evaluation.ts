import { BLACK } from './grid';
import { MAX_ESTIMATE, type Score } from './score';
import type { SearchBoard } from './search-board';
import { THREATS, Threat } from './shapes';
import { THREAT_COUNT, WEIGHT_SCALE } from './weights';

/** The value of a threat is not linear in how many points offer it, so each count up to this has its own weight. */
const MAX_THREAT_COUNT = 7;

export const THREAT_COUNT_TERMS = 2 * THREATS * (MAX_THREAT_COUNT + 1);

/** `whose` is 0 for the side to move and 1 for the other. */
export const threatCountTerm = (board: SearchBoard, whose: number, threat: Threat): number =>
  (whose * THREATS + threat) * (MAX_THREAT_COUNT + 1) +
  Math.min(board.count(board.side ^ whose, threat), MAX_THREAT_COUNT);

/** An estimate for a position in which neither side can make five. */
export function evaluate(board: SearchBoard): Score {
  let sum = (board.side === BLACK ? board.worth : -board.worth) + board.tempo;
  for (let threat = Threat.TwoLeads; threat < Threat.Five; threat++) {
    sum += THREAT_COUNT[threatCountTerm(board, 0, threat)] + THREAT_COUNT[threatCountTerm(board, 1, threat)];
  }
  return Math.max(-MAX_ESTIMATE, Math.min(MAX_ESTIMATE, (sum / WEIGHT_SCALE) | 0));
}
