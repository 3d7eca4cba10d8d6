import { ok, type Result, refuse } from '../base/result';
import { CLAIM_AFTER_MS, claimTarget, mayEverClaim } from '../table/absence';
import { GAME_OVER } from '../table/offers';
import { TOO_SOON_TO_CLAIM } from '../table/ruling';
import { awaits, isOver, othersIn } from '../table/table';
import { type Activity, refereeLostSince, statusOf } from './activity';

const UNMET = refuse(
  'no-claim',
  'You have been away from this game, so you cannot claim it before the other player has been back.',
  '你曾离开这盘棋，对方回来之前不能申请判胜。',
);

/** A peer's absence that is first noticed this soon after our own interruption began during it. */
const NOTICED_WITHIN_MS = 3500;

/** The monotonic time now, and the last at which this machine was asleep or had no network. */
export interface OwnPresence {
  now: number;
  interruptedAt: number;
}

/** The monotonic time since which the opponent has been absent, by the referee's record or by our own link. */
function absentSince(activity: Activity, now: number): number | null {
  const { table, seat, replica } = activity.client;
  if (!table || seat === null || !mayEverClaim(table, seat)) return null;
  const lostSince = refereeLostSince(activity);
  // Only a guest loses its opponent together with its referee.
  if (lostSince !== null) return activity.kind === 'guest' ? lostSince : null;
  const since = table.away[claimTarget(table, seat) ?? seat];
  return since === null ? null : now + since - replica.tableTimeAt(now);
}

/** The monotonic time since which the game has needed the opponent: to move, or to referee our move. */
function neededSince(activity: Activity, now: number): number | null {
  const { table, seat, replica, outbox } = activity.client;
  if (!table || seat === null) return null;
  const turnBeganAt = now + table.turnBeganAt - replica.tableTimeAt(now);
  const takesNoMove = statusOf(activity).link === 'closed';
  if (othersIn(table, seat).some((other) => awaits(table, other)) || takesNoMove) return turnBeganAt;
  return outbox.moveRequest(table)?.madeAt ?? null;
}

/** Whether we have been away ourselves since we last had the opponent with us. They may have stopped waiting. */
function isUnmet(activity: Activity, { now, interruptedAt }: OwnPresence): boolean {
  const local = activity.client.journal?.local;
  const hasResumedSince = !!local && 'unmet' in local && local.unmet === true;
  const wasInterruptedSince = (absentSince(activity, now) ?? Infinity) <= interruptedAt + NOTICED_WITHIN_MS;
  return hasResumedSince || wasInterruptedSince;
}

/** How long until the player may claim the game: `after-move` on their own turn, and undefined if it is not in question. */
export function claimWait(activity: Activity, presence: OwnPresence): number | 'after-move' | undefined {
  const { now } = presence;
  const absent = absentSince(activity, now);
  if (absent === null || isUnmet(activity, presence)) return undefined;
  const needed = neededSince(activity, now);
  return needed === null ? 'after-move' : Math.max(0, Math.max(absent, needed) + CLAIM_AFTER_MS - now);
}

export function checkClaim(activity: Activity, presence: OwnPresence): Result<null> {
  const { table } = activity.client;
  if (table && isOver(table)) return GAME_OVER;
  if (isUnmet(activity, presence)) return UNMET;
  return claimWait(activity, presence) === 0 ? ok(null) : TOO_SOON_TO_CLAIM;
}
