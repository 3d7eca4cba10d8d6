import type { Result } from '../base/result';
import type { Act } from '../table/event';
import { GUEST, HOST } from '../table/match';
import type { Referee } from '../table/referee';
import { Replica } from '../table/replica';
import { awaits } from '../table/table';
import type { Context } from './context';
import type { Opponent } from './host';
import type { Connection } from './session';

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

  intercept(act: Act, host: Replica): Result<null> | null {
    if (act.kind !== 'offer') return null;
    const asked = host.request(act);
    return this.referee.table.offer ? this.replica.request({ kind: 'accept', offer: act.offer }) : asked;
  }

  close(): void {}
}
