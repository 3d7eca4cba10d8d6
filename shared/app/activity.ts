import type { ConnectionView } from '../client/connection';
import type { GuestClient } from '../client/guest';
import type { HallClient } from '../client/hall-client';
import type { SpectatorClient } from '../client/spectator';
import type { Address } from '../link/address';
import type { KeyCheck } from '../server/key-check';
import { MODE_RULES } from '../table/header';
import { isDeserted } from '../table/table';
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
