// How the search spends its depth. The numbers were chosen by self-play.
import type { Score } from './score';
import { Threat } from './shapes';

/** Depth is counted in eighths of a ply, so that forcing moves can cost less than quiet ones. */
export const PLY = 8;

/** The depth that a move uses up. Stopping a four costs nothing. */
export function costOf(threat: Threat, defending: boolean): number {
  if (threat >= Threat.Four) return threat === Threat.Four ? 6 : 5;
  if (defending) return 3;
  return threat >= Threat.Three ? 6 : PLY;
}

/** How far above the window an estimate must be for a search of this depth to be taken as won. */
export const reverseFutilityMargin = (depth: number): Score => 8 * depth;

/** How far below it the estimate must be for the search to be given up. */
export const futilityMargin = (depth: number): Score => 160 + 20 * depth;

/** Whether to skip the remaining moves. `gap` is how far the next one ranks below the best. */
export const isLate = (depth: number, tried: number, gap: number): boolean =>
  tried > 1 + Math.floor((depth * (depth + 2 * PLY)) / 142) || 2 * gap > 300 + 25 * depth;

const LOG = Float64Array.from({ length: 512 }, (_, n) => Math.log(Math.max(1, n)));

/**
 * How much less deeply a move after the first is searched, unless it beats alpha. `lag` is how far the position's
 * estimate is below the window, and `principal` says that the position is on the principal variation.
 */
export function reductionOf(depth: number, tried: number, gap: number, lag: Score, principal: boolean): number {
  if (depth < 2 * PLY) return 0;
  const lateness = 5.8 * LOG[Math.floor(depth / PLY)] * LOG[tried + 1];
  const doubt = 0.045 * gap + 0.016 * Math.max(-200, Math.min(200, lag));
  return Math.max(0, (lateness + doubt - (principal ? 10 : 0)) | 0);
}
