/** How good a position is for the side to move. `LOGIT` more multiplies the odds of winning by e. */
export type Score = number;

export const LOGIT = 200;
/** A policy score higher by this much makes a move e times as likely to be the best. */
export const POLICY_LOGIT = 100;
export const MAX_ESTIMATE = 6000;
/** Five in a row, made n plies from the root, scores `WIN - n`. */
export const WIN = 30_000;
const MIN_WIN = WIN - 1000;

export const isWin = (score: Score): boolean => score >= MIN_WIN;
export const isLoss = (score: Score): boolean => score <= -MIN_WIN;
export const isDecided = (score: Score): boolean => isWin(score) || isLoss(score);

export const chanceOf = (score: Score): number => 1 / (1 + Math.exp(-score / LOGIT));

/** The same result, for the same side, counted from a root that is `plies` earlier. */
export function delayed(score: Score, plies: number): Score {
  if (isWin(score)) return score - plies;
  return isLoss(score) ? score + plies : score;
}
