import type { ConnectionView } from '../../client/connection';
import type { TableClient, TableClientOptions } from '../../client/table-client';
import type { TableHost } from '../../server/table-host';
import { GUEST, HOST } from '../../table/match';
import { awaits } from '../../table/table';
import { localClient, type Opponent } from './opponent';

/** The second person at one screen. The screen shows whoever is to move. */
export class ScreenOpponent implements Opponent {
  readonly status: ConnectionView = { link: 'connected' };
  private readonly client: TableClient;

  constructor(options: TableClientOptions, host: TableHost) {
    this.client = localClient(options, host, GUEST).client;
  }

  /** While both set up, the one who opens goes first. */
  get clientAtScreen(): TableClient | null {
    const { table } = this.client;
    if (!table || !awaits(table, GUEST)) return null;
    const hostGoesFirst = awaits(table, HOST) && table.header.first === HOST;
    return hostGoesFirst ? null : this.client;
  }

  close(): void {}
}
