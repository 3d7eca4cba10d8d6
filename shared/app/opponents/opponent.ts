import type { Result } from '../../base/result';
import type { ConnectionView } from '../../client/connection';
import { TableClient, type TableClientOptions } from '../../client/table-client';
import type { Seat } from '../../games/seat';
import { type Channel, localChannels } from '../../link/channel';
import { CAPABILITIES } from '../../protocol/capabilities';
import { parseServerMessage, type ServerMessage } from '../../protocol/messages';
import { Peer } from '../../server/peer';
import type { TableHost } from '../../server/table-host';
import type { Action } from '../../table/event';

/** Whoever or whatever sits opposite the player in a game that this machine referees. */
export interface Opponent {
  readonly status: ConnectionView;
  /** Their client, while it is they who are at this screen. */
  readonly clientAtScreen?: TableClient | null;
  /** Handles an action of the person at the screen that is not simply a request to the referee. */
  intercept?(action: Action): Result<null> | null;
  /** Sets going again whatever a fault has stopped. */
  retry?(): void;
  close(): void;
}

/** Takes a seat over a channel within this process, and so is told just what a player elsewhere would be. */
export function seatLocally(host: TableHost, seat: Seat, receive: (message: ServerMessage) => void): Channel {
  const [near, far] = localChannels(CAPABILITIES);
  near.listener = { ...near.listener, message: (message) => receive(parseServerMessage(message)) };
  host.seat(new Peer(far), seat);
  return near;
}

/** A table client in that seat, which shows the saved game at once. */
export function localClient(
  options: TableClientOptions,
  host: TableHost,
  seat: Seat,
): { client: TableClient; channel: Channel } {
  const channel = seatLocally(host, seat, (message) => client.receive(message));
  const client = new TableClient(options, (message) => channel.send(message), host);
  client.restore(host.journal.tableFor(seat), seat);
  return { client, channel };
}
