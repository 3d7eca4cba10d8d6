import type { AwakeWorld, Result } from '../base';
import type { ClientOptions, ConnectionView } from '../client/connection';
import { TableClient, type TableClientOptions } from '../client/table-client';
import type { Keyring } from '../games/fair-play';
import type { BySeat, Seat } from '../games/seat';
import { type Channel, localChannels } from '../link/channel';
import type { Link } from '../link/link';
import { CAPABILITIES } from '../protocol/capabilities';
import { parseServerMessage, type ServerMessage } from '../protocol/messages';
import type { KeyCheck } from '../server/key-check';
import { Peer } from '../server/peer';
import { TableHost } from '../server/table-host';
import type { Journal } from '../store/journal';
import type { Action, LeaveMode } from '../table/event';
import { keyringOf } from '../table/fair-play';
import { type Header, HOST } from '../table/header';
import { awaits, isDeserted, isOver } from '../table/table';
import { Spectators } from './spectators';

/** Whoever or whatever plays from one seat of a table that this machine referees. */
export interface Controller {
  /** The seat's client, if its player is at this screen. */
  readonly client?: TableClient;
  /** How things stand with its player. Without it, they are always there. */
  readonly status?: ConnectionView;
  /** For a player on another machine: their link while it is up, their key, any question about it, and their consent to spectators. */
  readonly remote?: { link: Link | null; key?: string; keyCheck: KeyCheck; isWatchable: boolean };
  /** Handles an action of the person at the screen that is not simply a request to the referee. */
  intercept?(action: Action): Result<null> | null;
  /** The game is taken up from its journal. */
  resume?(): void;
  applyPreferences?(): void;
  close?(): void;
}

export type HostOptions = ClientOptions & { world: AwakeWorld };

export type MakeController = (host: TableHost, seat: Seat) => Controller;

/** Takes a seat over a channel within this process, and so is told just what a player elsewhere would be. */
export function seatLocally(host: TableHost, seat: Seat, receive: (message: ServerMessage) => void): Channel {
  const [near, far] = localChannels(CAPABILITIES);
  near.listener = { ...near.listener, message: (message) => receive(parseServerMessage(message)) };
  host.seat(new Peer(far), seat);
  return near;
}

/** A table client in that seat, which shows the saved game at once. It is the controller of a seat at this screen. */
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

/** For every seat of a table. Only those of the seats that this machine plays open anything. */
export const keyringsOf =
  ({ world, profile }: HostOptions) =>
  (header: Header): Keyring[] =>
    header.players.map((_, seat) => keyringOf(world, profile.secret, header, seat));

/** A game that this machine referees. Our own player is a client like any other, and sees only what their seat may. */
export class HostedGame {
  readonly kind = 'hosted';
  readonly connection = null;
  readonly host: TableHost;
  readonly controllers: BySeat<Controller>;
  readonly spectators: Spectators;
  private readonly own: TableClient;

  /** Our own player has the seat `HOST`, and `control` fills each other one. */
  constructor(
    private readonly options: HostOptions,
    journal: Journal,
    control: MakeController,
  ) {
    this.host = new TableHost(options.world, options.archive, journal, {
      changed: options.changed,
      isPrivate: () => this.remotes.some(({ isWatchable }) => !isWatchable),
      keys: () => this.controllers.map(({ remote }) => remote?.key ?? options.endpoint.key),
      keyrings: keyringsOf(options),
    });
    this.spectators = new Spectators(this.host, () => this.isWatchable);
    const own = localClient(options, this.host, HOST);
    this.own = own.client;
    this.controllers = this.host.table.seats.map((seat) => (seat === HOST ? own : control(this.host, seat)));
  }

  /** Of those at this screen, the client of the one who is to move. While all set up, the opener goes first. */
  get client(): TableClient {
    const { table } = this.own;
    if (!table) return this.own;
    const awaited = [table.header.first, ...table.seats].filter((seat) => awaits(table, seat));
    return awaited.map((seat) => this.controllers[seat].client).find(Boolean) ?? this.own;
  }

  get remotes(): NonNullable<Controller['remote']>[] {
    return this.controllers.flatMap(({ remote }) => remote ?? []);
  }

  get isWatchable(): boolean {
    return this.remotes.length > 0 && this.remotes.every(({ isWatchable }) => isWatchable);
  }

  /** That of the first seat that is in trouble, if one is. A table for more than two goes on while a guest is away. */
  get status(): ConnectionView {
    if (this.own.table && isDeserted(this.own.table)) return { link: 'closed' };
    const { fault } = this.own.replica;
    if (fault) return { link: 'closed', fault };
    const vital = this.controllers.filter(({ remote }) => !remote || this.controllers.length === 2);
    const statuses = vital.flatMap(({ status }) => status ?? []);
    return statuses.find(({ link, fault }) => link !== 'connected' || fault) ?? statuses[0] ?? { link: 'connected' };
  }

  act(action: Action): Result<null> {
    const intercepted = this.controllers.map((controller) => controller.intercept?.(action)).find(Boolean);
    return intercepted ?? this.client.request(action);
  }

  applyPreferences(): void {
    this.host.rename(HOST, this.options.profile.player.name);
    for (const controller of this.controllers) controller.applyPreferences?.();
    this.spectators.applyPreferences();
  }

  close(mode: LeaveMode): void {
    const { host } = this;
    host.impose({ kind: mode }, HOST);
    // The others cannot play on without their referee.
    if (mode === 'leave' && !isOver(host.table)) host.impose({ kind: mode }, null);
    host.journal.transition(mode);
    for (const controller of this.controllers) controller.close?.();
    this.spectators.close();
    host.close();
  }
}
