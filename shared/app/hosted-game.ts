import type { AwakeWorld } from '../base/awake';
import type { Result } from '../base/result';
import type { ConnectionView } from '../client/connection';
import type { TableClient, TableClientOptions } from '../client/table-client';
import type { DirectHost } from '../server/direct-host';
import { TableHost } from '../server/table-host';
import type { Journal } from '../store/journal';
import type { Action, LeaveMode } from '../table/event';
import { GUEST, HOST } from '../table/match';
import { localClient, type Opponent } from './opponents/opponent';
import { RemoteOpponent } from './opponents/remote';

/** A game that this machine referees. Our own player is a client like any other, and sees only what their seat may. */
export class HostedGame {
  readonly kind = 'hosted';
  readonly host: TableHost;
  readonly opponent: Opponent;
  private readonly ownClient: TableClient;

  constructor(
    world: AwakeWorld,
    options: TableClientOptions,
    journal: Journal,
    seatOpponent: (host: TableHost) => Opponent,
  ) {
    this.host = new TableHost(world, options.archive, journal, {
      changed: options.changed,
      isPrivate: () => this.direct?.isWatchable === false,
    });
    this.ownClient = localClient(options, this.host, HOST).client;
    this.opponent = seatOpponent(this.host);
  }

  /** The client of whoever is at the screen. */
  get client(): TableClient {
    return this.opponent.clientAtScreen ?? this.ownClient;
  }

  /** Its guest and spectators, if it is a direct game. */
  get direct(): DirectHost | null {
    return this.opponent instanceof RemoteOpponent ? this.opponent.direct : null;
  }

  get status(): ConnectionView {
    return this.ownClient.table?.left[GUEST] ? { link: 'closed' } : this.opponent.status;
  }

  act(action: Action): Result<null> {
    return this.opponent.intercept?.(action) ?? this.client.request(action);
  }

  close(mode: LeaveMode): void {
    const { host } = this;
    host.impose({ kind: mode }, HOST);
    host.journal.transition(mode);
    this.opponent.close();
    host.close();
  }
}
