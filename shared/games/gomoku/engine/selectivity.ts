import { Threat } from './patterns';
import type { Score } from './score';

/* How deeply the search follows each move, and when it stops. The numbers were tuned together in self-play, by SPSA. */

/** Depth is counted in eighths of a ply, so that forcing moves can cost less than quiet ones. */
export const PLY = 8;

/** The depth that a move uses up. Stopping a four costs nothing. */
export function costOf(threat: Threat, defending: boolean): number {
  if (threat >= Threat.Four) return threat === Threat.Four ? 7 : 5;
  if (defending) return 4;
  return threat >= Threat.Three ? 6 : 9;
}

/** The likeliest move costs this much less. */
export const FIRST_MOVE_DISCOUNT = 2;

/** The depth at which the search stops. It goes on a little further to see an open three answered. */
export const horizonOf = (defending: boolean): number => (defending ? -6 : 0);

/** How far above the window an estimate must be for a search of this depth to be taken as won. */
export const reverseFutilityMargin = (depth: number, isImproving: boolean): Score => 8 * depth + (isImproving ? 0 : 44);

/** How far below it the estimate must be for the search to be given up. */
export const futilityMargin = (depth: number): Score => 115 + 19 * depth;

/** A deep search with no move to start from is wasteful; a shallower one leaves a move for next time. */
export const unguidedReduction = (depth: number): number => (depth > 3 * PLY ? 6 : 0);

/** Whether to skip the remaining moves. `gap` is how far the next one ranks below the best. */
export const isLate = (depth: number, tried: number, gap: number): boolean =>
  tried > 1.6 + (depth * (depth + 2 * PLY)) / 155 || gap > 205 + 12 * depth;

/** A shallow search tries few moves, so it need not rank the points where neither side has a lead. */
export const skipsDullMoves = (depth: number): boolean => depth < 4 * PLY;

const LOG = Float64Array.from({ length: 512 }, (_, n) => Math.log(Math.max(1, n)));

/**
 * How much less deeply a move after the first is searched, unless it beats alpha. `lag` is how far the position's
 * estimate is below the window, and `principal` says that the position is on the principal variation.
 */
export function reductionOf(depth: number, tried: number, gap: number, lag: Score, principal: boolean): number {
  if (depth < 22) return 0;
  const lateness = 2.8 * LOG[Math.floor(depth / PLY)] * LOG[tried + 1];
  const doubt = 0.053 * gap + 0.013 * Math.max(-200, Math.min(200, lag));
  return Math.max(0, (lateness + doubt - (principal ? 12 : 3)) | 0);
}

// What is added to a move's policy score, from what this search has seen so far.

/** For the move that last refuted the same move of the opponent's. */
export const COUNTERMOVE_BONUS = 80;

/** A move's history stays within ±2048. */
export const historyBonus = (history: number, defending: boolean): number => history >> (defending ? 4 : 3);

export const historyCredit = (depth: number): number => Math.max(0, Math.min(400, 7 * depth));
