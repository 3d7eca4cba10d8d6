import { ok, type Result, refuse } from '../base';
import type { ConnectionView } from '../client/connection';
import type { GuestClient } from '../client/guest';
import type { HallClient } from '../client/hall-client';
import { waitingMove } from '../client/outbox';
import type { SpectatorClient } from '../client/spectator';
import type { Address } from '../link/address';
import type { KeyCheck } from '../server/key-check';
import { CLAIM_AFTER_MS, claimTarget, mayEverClaim } from '../table/absence';
import { MODE_RULES } from '../table/header';
import { GAME_OVER } from '../table/offers';
import { TOO_SOON_TO_CLAIM } from '../table/ruling';
import { awaits, isDeserted, isOver, othersIn, owingSeats } from '../table/table';
import type { HostedGame } from './hosted-game';
import type { OpenTable } from './open-table';

/** What the player is doing. Each has a `client` of the table on the screen, and can `act` and `close`. */
export type Activity = (HostedGame | OpenTable | GuestClient | SpectatorClient | HallClient) & {
  /** Brings a new nickname, or a change in whether others may watch, to the other players. */
  applyPreferences?(): void;
};

export function statusOf(activity: Activity): ConnectionView {
  if (activity.kind === 'hosted') return activity.status;
  if (activity.kind === 'open-table') return { link: 'connected' };
  const status = activity.connection.view();
  const { table } = activity.client;
  return table && isDeserted(table) ? { link: 'closed', fault: status.fault } : status;
}

/** The check that has a question for the player, if one has. */
export function keyCheckOf(activity: Activity): KeyCheck | undefined {
  const peers = activity.kind === 'hosted' ? activity.remotes : [activity.connection];
  return peers.find((peer) => peer?.keyCheck.question)?.keyCheck;
}

/** Whether the player may be taken elsewhere without interrupting anyone's game. A hall must always be left first. */
export function isInterruptible(activity: Activity): boolean {
  if (activity.kind === 'hall') return activity.connection.isOver;
  const { table, replica } = activity.client;
  if (!table) return activity.kind !== 'open-table' && (!replica.seating || statusOf(activity).link === 'closed');
  if (table.outcome) return true;
  return MODE_RULES[table.header.mode].local || statusOf(activity).link === 'closed';
}

/** The players, or the hall, that we are in touch with now. */
export function contactsOf(activity: Activity): { id: string; addresses: Address[] }[] {
  if (activity.kind === 'open-table') return [];
  if (activity.kind !== 'hosted') {
    const { farId, isConnected, link } = activity.connection;
    return farId && isConnected ? [{ id: farId, addresses: [link.address] }] : [];
  }
  const { players } = activity.host.table.header;
  return activity.controllers.flatMap(({ remote }, seat) =>
    remote?.link ? { id: players[seat].id, addresses: [remote.link.address] } : [],
  );
}

const WAS_AWAY = refuse(
  'no-claim',
  'You have been away from this game, so you cannot claim it before the other player has been back.',
  '你曾离开这盘棋，对方回来之前不能申请判胜。',
);

/** An absence that is noticed this soon after our own sleep or network failure is taken to have begun during it. */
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
  return claimWait(activity, presence) === 0 ? ok(null) : TOO_SOON_TO_CLAIM;
}
