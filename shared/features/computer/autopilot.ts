import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { whole } from '../../base';
import type { TableClient } from '../../client/table-client';
import { type EngineClient, LEVELS, MAX_THINK_MS } from '../../games/bot';
import { GAMES } from '../../games/registry';
import { awaits, isOver, turnOf } from '../../table/table';
import { Mover } from './mover';

/** `setUp` is a layout to use in place of its own. */
export const AutoPlay = v.object({
  level: whole(1, LEVELS),
  ms: v.optional(whole(1, MAX_THINK_MS)),
  setUp: v.optional(v.string()),
});
export type AutoPlay = v.InferOutput<typeof AutoPlay>;

/** Plays our own seat at whatever table we come to. It makes no move until the table has recorded that it is the computer. */
export class Autopilot {
  private readonly mover: Mover;
  /** After a failure it waits to be told to try again. */
  private hasFailed = false;

  constructor(
    private readonly app: Needs<'world' | 'sessions' | 'refused'>,
    engine: EngineClient,
    private readonly plan: AutoPlay,
  ) {
    this.mover = new Mover({
      time: app.world,
      engine,
      bot: { level: plan.level },
      ms: plan.ms,
      failed: (reason) => {
        this.hasFailed = true;
        app.refused(reason);
      },
    });
  }

  retry(): void {
    this.hasFailed = false;
  }

  follow(): void {
    const client = this.app.sessions.current?.client;
    this.mover.follow(client && !this.hasFailed && this.prepare(client) ? client : undefined);
  }

  /** Does what comes before moving. Gives whether that is all done. */
  private prepare(client: TableClient): boolean {
    const { table, seat, outbox } = client;
    const { seating } = client.replica;
    if (seating?.seats[seating.seat]?.ready === false) client.requestSeat({ kind: 'ready', ready: true });
    if (!table || seat === null || isOver(table) || outbox.waiting.some(({ action }) => action.kind === 'auto'))
      return false;
    if (!table.automated[seat]) {
      client.request({ kind: 'auto' });
      return false;
    }
    const { setUp } = this.plan;
    const { setUpMove } = GAMES[table.header.settings.game];
    if (!setUp || !setUpMove || turnOf(table) !== null) return true;
    if (awaits(table, seat) && outbox.waiting.length === 0)
      client.request({ kind: 'move', text: setUpMove({ saved: setUp, salt: this.app.world.token(16) }) });
    return false;
  }
}
