import type { ConnectionView } from '../client/connection';
import type { GuestClient } from '../client/guest';
import type { HallClient } from '../client/hall-client';
import type { SpectatorClient } from '../client/spectator';
import type { Address } from '../link/address';
import type { KeyQuestion } from '../server/key-check';
import { MODE_RULES } from '../table/header';
import { GUEST } from '../table/match';
import { isDeserted, isOver } from '../table/table';
import type { HostedGame } from './hosted-game';

/** What the player is doing. Each has a `client` of the table on the screen, and can `act` and `close`. */
export type Activity = HostedGame | GuestClient | SpectatorClient | HallClient;

export function statusOf(activity: Activity): ConnectionView {
  if (activity.kind === 'hosted') return activity.status;
  const status = activity.connection.view();
  const { table } = activity.client;
  return table && isDeserted(table) ? { link: 'closed', fault: status.fault } : status;
}

export const keyQuestionOf = (activity: Activity): KeyQuestion | null =>
  (activity.kind === 'hosted' ? activity.direct : activity.connection)?.keyCheck.question ?? null;

/** When the referee was last within reach, if it is not now. Its clocks stop as of then. */
export const refereeLostSince = (activity: Activity): number | null =>
  activity.kind === 'hosted' ? null : activity.connection.lostSince;

/** Whether going elsewhere would interrupt no game with another person. Even a hall's lobby is a place to be left first. */
export function isInterruptible(activity: Activity): boolean {
  if (activity.kind === 'hall') return activity.connection.isOver;
  const { table } = activity.client;
  if (!table || table.outcome) return true;
  return MODE_RULES[table.header.mode].local || statusOf(activity).link === 'closed';
}

/** Whether we are playing someone now, so that help from the engine would be cheating. */
export function isNetworkGame({ client: { table, journal } }: Activity): boolean {
  return !!table && !!journal && !MODE_RULES[table.header.mode].local && !isOver(table);
}

export function isWatchable(activity: Activity): boolean {
  if (activity.kind === 'hosted') return activity.direct?.isWatchable ?? false;
  return activity.kind === 'guest' && activity.isWatchable;
}

/** The player or hall that we are in touch with now. */
export function contactOf(activity: Activity): { id: string; address: Address } | null {
  const players = activity.client.table?.header.players;
  if (activity.kind === 'hosted') {
    const link = activity.direct?.guestLink;
    return link && players ? { id: players[GUEST].id, address: link.address } : null;
  }
  const id = activity.connection.farId;
  return id && activity.connection.isConnected ? { id, address: activity.connection.link.address } : null;
}
