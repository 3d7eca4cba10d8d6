import type { Context } from '../app/engine';
import type { Connection } from '../app/session-view';
import type { Result } from '../base/result';
import { Replica } from '../client/replica';
import type { Referee } from '../server/referee';
import type { Action } from '../table/event';
import { GUEST, HOST } from '../table/match';
import { awaits } from '../table/table';
import type { Opponent } from './host';

/** The second person at one screen. The screen shows whoever is to move, and the two agree to everything. */
export class ScreenOpponent implements Opponent {
  readonly connection: Connection = { link: 'connected' };
  readonly watchable = false;
  private readonly replica: Replica;

  constructor(
    context: Context,
    private readonly referee: Referee,
  ) {
    this.replica = new Replica(context.world, { change: context.changed, refused: context.report });
    this.replica.join(referee, GUEST, referee.table.header.players[GUEST].name);
  }

  get atScreen(): Replica | null {
    const { table } = this.referee;
    const hostsTurn = awaits(table, HOST) && (table.header.first === HOST || !awaits(table, GUEST));
    return awaits(table, GUEST) && !hostsTurn ? this.replica : null;
  }

  intercept(act: Action, host: Replica): Result<null> | null {
    if (act.kind !== 'offer') return null;
    const asked = host.request(act);
    return this.referee.table.offer ? this.replica.request({ kind: 'accept', offer: act.offer }) : asked;
  }

  close(): void {}
}
