import { DONE, type Result, refuse, SILENT_MS } from '../base';
import { waitingMove } from '../client/table-outbox';
import { CLAIM_AFTER_MS, claimTarget, mayEverClaim } from '../table/absence';
import { GAME_OVER } from '../table/offers';
import { TOO_SOON_TO_CLAIM } from '../table/ruling';
import { awaits, isOver, othersIn, owingSeats } from '../table/table';
import { type Activity, statusOf } from './activity';

/* Whether, and when, our player may claim a game from an opponent who is away. */

const WAS_AWAY = refuse(
  'no-claim',
  'You have been away from this game, so you cannot claim it before the other player has been back.',
  '你曾离开这盘棋，对方回来之前不能申请判胜。',
);

/** An absence that is noticed this soon after our own sleep or network failure is taken to have begun during it. */
const NOTICED_WITHIN_MS = SILENT_MS;

/** The monotonic time now, and the last at which this machine was asleep or had no network. */
export interface OwnPresence {
  now: number;
  interruptedAt: number;
}

/** The monotonic time since which the opponent has been absent, by the referee's record or by our own link. */
function absentSince(activity: Activity, now: number): number | null {
  const { table, seat, replica } = activity.client;
  if (!table || seat === null || !mayEverClaim(table, seat)) return null;
  const lostSince = activity.connection?.lostSince ?? null;
  // In a direct game for two the referee is the opponent. Elsewhere nothing can be claimed without the referee.
  if (lostSince !== null) return activity.kind === 'guest' && table.seats.length === 2 ? lostSince : null;
  const since = table.away[claimTarget(table, seat) ?? seat];
  return since === null ? null : now + since - replica.tableTimeAt(now);
}

/** The monotonic time since which the game has needed the opponent: to move, or to referee our move. */
function neededSince(activity: Activity, now: number): number | null {
  const { table, seat, replica, outbox } = activity.client;
  if (!table || seat === null) return null;
  const turnBeganAt = now + table.turnBeganAt - replica.tableTimeAt(now);
  const takesNoMove = statusOf(activity).link === 'closed';
  const isSettling = owingSeats(table).length > 0;
  if (othersIn(table, seat).some((other) => awaits(table, other)) || takesNoMove || isSettling) return turnBeganAt;
  return waitingMove(outbox, table)?.madeAt ?? null;
}

/** Whether we were away after we last met the opponent. They may have stopped waiting, so we cannot claim. */
function wasAwayLast(activity: Activity, { now, interruptedAt }: OwnPresence): boolean {
  if (activity.client.table?.seats.length !== 2) return false;
  const local = activity.client.journal?.local;
  const hasResumedSince = !!local && 'unmet' in local && local.unmet === true;
  const wasInterruptedSince = (absentSince(activity, now) ?? Infinity) <= interruptedAt + NOTICED_WITHIN_MS;
  return hasResumedSince || wasInterruptedSince;
}

/** How long until the player may claim: `after-move` on their own turn, and undefined if no claim is possible. */
export function claimWait(activity: Activity, presence: OwnPresence): number | 'after-move' | undefined {
  const { now } = presence;
  const absent = absentSince(activity, now);
  if (absent === null || wasAwayLast(activity, presence)) return undefined;
  const needed = neededSince(activity, now);
  if (needed === null) return 'after-move';
  // Time in which we could reach nobody is not their absence.
  return Math.max(0, Math.max(absent, needed, presence.interruptedAt) + CLAIM_AFTER_MS - now);
}

export function checkClaim(activity: Activity, presence: OwnPresence): Result<null> {
  const { table } = activity.client;
  if (table && isOver(table)) return GAME_OVER;
  if (wasAwayLast(activity, presence)) return WAS_AWAY;
  return claimWait(activity, presence) === 0 ? DONE : TOO_SOON_TO_CLAIM;
}
