import { type Controller, localClient } from '../../app/hosted-game';
import { coalesced, type Problem } from '../../base';
import type { ConnectionView } from '../../client/connection';
import type { TableClient, TableClientOptions } from '../../client/table-client';
import type { Bot, EngineClient } from '../../games/bot';
import type { Seat } from '../../games/seat';
import type { Channel } from '../../link/channel';
import type { TableHost } from '../../server/table-host';
import { claimableAt } from '../../table/absence';
import type { Action } from '../../table/event';
import { MODE_RULES } from '../../table/header';
import { unanswered } from '../../table/offers';
import type { Table } from '../../table/table';
import { Mover } from './mover';

const OVERTAKEN = ['stale', 'game-over'];

/** The computer. It holds a replica like any player, and so knows only what its seat may. */
export class ComputerController implements Controller {
  /** null while a fault keeps it from the table. */
  private seated: { client: TableClient; channel: Channel } | null = null;
  private readonly mover: Mover;
  private fault: Problem | null = null;

  constructor(
    private readonly options: TableClientOptions,
    private readonly host: TableHost,
    private readonly seat: Seat,
    engine: EngineClient,
    bot: Bot,
  ) {
    this.mover = new Mover({ time: options.world, engine, bot, failed: (reason) => this.fail(reason) });
    this.retry();
  }

  get status(): ConnectionView {
    return { link: 'connected', fault: this.fault };
  }

  /** After an undo or a new game, a computer that failed has another try. */
  intercept({ kind }: Action): null {
    if (this.fault && kind === 'offer') this.retry();
    return null;
  }

  retry(): void {
    this.close();
    this.fault = null;
    const refused = (reason: Problem, action?: Action): unknown => action?.kind === 'move' && this.fail(reason);
    const listener = { changed: coalesced(() => this.react()), refused };
    this.seated = localClient({ ...this.options, ...listener }, this.host, this.seat);
  }

  close(): void {
    this.mover.stop();
    this.seated?.channel.close();
    this.seated = null;
  }

  private react(): void {
    const client = this.seated?.client;
    const table = client?.table;
    if (!client || !table) return;
    this.mover.follow(client);
    const consent = this.consentAt(table);
    if (consent && !client.outbox.waiting.some(({ action }) => action.kind === consent.kind)) client.request(consent);
  }

  /** At a table of people, it goes along with whatever they ask of each other. In a local game nobody is asked. */
  private consentAt(table: Table): Action | null {
    const { seat } = this;
    const { offer, claimants, header } = table;
    if (MODE_RULES[header.mode].local) return null;
    if (offer && unanswered(table, offer).includes(seat)) return { kind: 'accept', offer: offer.kind };
    const isAsked = claimants.length > 0 && !claimants.includes(seat) && claimableAt(table, seat) <= this.host.at;
    return isAsked ? { kind: 'claim' } : null;
  }

  /** A failed computer leaves its seat, which stops the clocks. A move that an undo made stale is no failure. */
  private fail(reason: Problem): void {
    if (OVERTAKEN.includes(reason.code)) return;
    this.fault = reason;
    this.close();
    this.options.changed();
  }
}
