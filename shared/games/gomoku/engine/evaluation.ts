import { BLACK } from './grid';
import type { SearchBoard } from './position';
import { MOST_ESTIMATE, type Score } from './score';
import { THREATS, Threat } from './shapes';
import { GRAIN, STOCK } from './weights';

/** The first chance to make a threat is worth more than the next, so each number of them up to this has a weight. */
const MOST_STOCK = 7;

export const STOCK_TERMS = 2 * THREATS * (MOST_STOCK + 1);

/** `whose` is 0 for the side to move and 1 for the other. */
export const stockTerm = (board: SearchBoard, whose: number, threat: Threat): number =>
  (whose * THREATS + threat) * (MOST_STOCK + 1) + Math.min(board.count(board.side ^ whose, threat), MOST_STOCK);

/** An estimate for a position in which neither side can make five. */
export function evaluate(board: SearchBoard): Score {
  let sum = (board.side === BLACK ? board.worth : -board.worth) + board.tempo;
  for (let threat = Threat.TwoLeads; threat < Threat.Five; threat++) {
    sum += STOCK[stockTerm(board, 0, threat)] + STOCK[stockTerm(board, 1, threat)];
  }
  return Math.max(-MOST_ESTIMATE, Math.min(MOST_ESTIMATE, (sum / GRAIN) | 0));
}
