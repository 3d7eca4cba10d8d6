import { ok, type Result, refuse } from '../base/result';
import { CLAIM_AFTER_MS, claimableAt, mayEverClaim } from '../table/absence';
import { GAME_OVER } from '../table/offers';
import { TOO_SOON_TO_CLAIM } from '../table/ruling';
import { isOver } from '../table/table';
import { type Activity, refereeLostSince } from './activity';

const UNMET = refuse(
  'no-claim',
  'You have been away from this game, so you cannot claim it before the other player has been back.',
  '你曾离开这盘棋，对方回来之前不能申请判胜。',
);

function isUnmet({ client }: Activity): boolean {
  const local = client.journal?.local;
  return !!local && 'unmet' in local && local.unmet === true;
}

/** The monotonic time from which the opponent's absence is long enough, by the referee's record or by our own link. */
function absentEnoughAt(activity: Activity, now: number): number | null {
  const { table, seat, replica } = activity.client;
  if (!table || seat === null || !mayEverClaim(table, seat)) return null;
  const lostSince = refereeLostSince(activity);
  // Only a guest loses its opponent together with its referee.
  if (lostSince !== null) return activity.kind === 'guest' ? lostSince + CLAIM_AFTER_MS : null;
  const at = claimableAt(table, seat);
  return at === null ? null : now + at - replica.tableTimeAt(now);
}

/**
 * How long until the player may claim the game, or undefined when that is not in question. Time counts only since
 * `offlineAt`, when this machine last had no network of its own.
 */
export function claimInMs(activity: Activity, now: number, offlineAt: number): number | undefined {
  const at = isUnmet(activity) ? null : absentEnoughAt(activity, now);
  return at === null ? undefined : Math.max(0, at - now, offlineAt + CLAIM_AFTER_MS - now);
}

export function checkClaim(activity: Activity, now: number, offlineAt: number): Result<null> {
  const { table } = activity.client;
  if (table && isOver(table)) return GAME_OVER;
  if (isUnmet(activity)) return UNMET;
  return claimInMs(activity, now, offlineAt) === 0 ? ok(null) : TOO_SOON_TO_CLAIM;
}
