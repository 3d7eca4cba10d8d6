import type { Problem, Result } from '../base/result';
import { type Address, isLoopback } from '../link/address';
import type { Link } from '../link/link';
import { makeGreeting } from '../protocol/greeting';
import type { ServerMessage } from '../protocol/messages';
import { NOT_RESUMED } from '../protocol/refusals';
import type { Action } from '../table/event';
import { gameRef, type Player } from '../table/header';
import { HOST } from '../table/match';
import { isDeserted } from '../table/table';
import { Connection, type Destination, type Dialler } from './connection';
import { TableClient, type TableClientOptions } from './table-client';

/** Watches a direct game. Asked at the guest's address, it is sent on to the host's. */
export class SpectatorClient {
  readonly kind = 'spectator';
  readonly connection: Connection;
  readonly client: TableClient;
  private redirected = false;

  constructor(
    dialler: Dialler,
    private readonly options: TableClientOptions,
    private readonly me: () => Player,
    destination: Destination,
  ) {
    this.client = new TableClient(options, (message) => this.connection.send(message));
    this.connection = new Connection(dialler, destination, 'watch', {
      greet: (link) => this.greet(link),
      receive: (message) => this.receive(message),
      denied: (reason) => this.denied(reason),
      changed: () => this.followConnection(),
    });
  }

  act(action: Action): Result<null> {
    return this.client.request(action);
  }

  close(): void {
    this.connection.close();
  }

  private greet(link: Link): void {
    const { table } = this.client;
    const { name } = this.me();
    this.client.restart(name);
    link.send(makeGreeting({ verb: 'Watch', name, game: table ? gameRef(table.header) : undefined }));
  }

  private receive(message: ServerMessage): void {
    const { client, connection } = this;
    if (message.verb === 'Elsewhere') this.redirect(message.address);
    if (message.verb === 'Table') connection.pinAs(message.header.players[HOST].name);
    client.receive(message);
    if (client.replica.fault) connection.giveUp(client.replica.fault);
    else if (message.verb === 'Live') connection.admit();
  }

  /** To the guest, a host on its own machine is at a loopback address. */
  private redirect({ host, port }: Address): void {
    if (this.redirected) return;
    this.redirected = true;
    this.connection.farId = undefined;
    this.connection.redial([{ host: isLoopback(host) ? this.connection.link.address.host : host, port }]);
  }

  /** A game that its host has adjourned is waited for. */
  private denied(reason: Problem): void {
    if (reason.code === NOT_RESUMED.code) this.connection.retryLater(null);
    else this.connection.giveUp(reason);
  }

  private followConnection(): void {
    const { client, connection } = this;
    if (client.table && isDeserted(client.table)) connection.closeIfHungUp();
    if (connection.isFinished) client.abandonRequests();
    this.options.changed();
  }
}
