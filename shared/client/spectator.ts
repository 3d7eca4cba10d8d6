import type { Problem, Result } from '../base';
import { type Address, isLoopback } from '../link/address';
import type { Link } from '../link/link';
import { makeGreeting } from '../protocol/greeting';
import type { ServerMessage } from '../protocol/messages';
import { NOT_RESUMED, REFEREED_ELSEWHERE } from '../protocol/refusals';
import type { Action } from '../table/event';
import { gameRef, HOST } from '../table/header';
import { type ClientOptions, Connection, type Destination, type Visitor } from './connection';
import { TableClient } from './table-client';

/** Watches a direct game. Asked at the guest's address, it is sent on to the host's. */
export class SpectatorClient implements Visitor {
  readonly kind = 'spectator';
  readonly connection: Connection;
  readonly client: TableClient;
  private redirected = false;

  constructor(
    private readonly options: ClientOptions,
    destination: Destination,
  ) {
    this.connection = new Connection(options, destination, 'watch', this);
    this.client = new TableClient(options, this.connection.send);
  }

  act(action: Action): Result<null> {
    return this.client.request(action);
  }

  close(): void {
    this.connection.close();
  }

  greet(link: Link): void {
    const { table } = this.client;
    const { name } = this.options.profile.player;
    this.client.restart(name);
    link.send(makeGreeting({ verb: 'Watch', name, game: table ? gameRef(table.header) : undefined }));
  }

  receive(message: ServerMessage): void {
    if (message.verb === 'Elsewhere') this.redirect(message.referee);
    if (message.verb === 'Table') this.connection.pinAs(message.header.players[HOST].name);
    this.client.receive(message);
  }

  /** A game that its host has adjourned is waited for. */
  denied({ code }: Problem): 'retry' | 'give-up' {
    return code === NOT_RESUMED.code ? 'retry' : 'give-up';
  }

  /** A loopback address means that the host is on the guest's machine. A phone may not send us to an address. */
  private redirect({ id, address }: { id: string; address?: Address }): void {
    const { connection } = this;
    const guest = connection.link.address;
    if (this.redirected) return;
    this.redirected = true;
    const given = address &&
      !guest.browser && { host: isLoopback(address.host) ? guest.host : address.host, port: address.port };
    const addresses = given ? [given] : this.options.addressesOf(id);
    connection.farId = undefined;
    if (addresses.length > 0) connection.redial(addresses);
    else connection.giveUp(REFEREED_ELSEWHERE);
  }
}
