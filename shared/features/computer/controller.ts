import { type Controller, localClient } from '../../app/hosted-game';
import { type Cancel, coalesced, type Problem, type Result } from '../../base';
import type { ConnectionView } from '../../client/connection';
import { waitingMove } from '../../client/outbox';
import type { TableClient, TableClientOptions } from '../../client/table-client';
import type { Bot, EngineClient } from '../../games/bot';
import { GAMES } from '../../games/registry';
import type { Seat } from '../../games/seat';
import type { Channel } from '../../link/channel';
import type { TableHost } from '../../server/table-host';
import { claimableAt } from '../../table/absence';
import type { Action } from '../../table/event';
import { MODE_RULES } from '../../table/header';
import { unanswered } from '../../table/offers';
import { awaits, historyOf, moveUnderWay, type Table } from '../../table/table';

const THINK_MS = 1500;
const MOVES_AHEAD = 20;
const OVERTAKEN = ['stale', 'game-over'];

function timeToThink({ clocks, game, header }: Table, seat: Seat): number {
  const control = game.timeControl(header.settings);
  if (!clocks || !control) return THINK_MS;
  return Math.min(THINK_MS, clocks[seat] / 4, clocks[seat] / MOVES_AHEAD + control.incrementMs / 2);
}

/** The computer. It holds a replica like any player, and so knows only what its seat may. */
export class ComputerController implements Controller {
  /** null while a fault keeps it from the table. */
  private seated: { client: TableClient; channel: Channel } | null = null;
  /** The search in progress, and the position that it is about. */
  private search: { revision: number; cancel: Cancel } | null = null;
  private fault: Problem | null = null;

  constructor(
    private readonly options: TableClientOptions,
    private readonly host: TableHost,
    private readonly seat: Seat,
    private readonly engine: EngineClient,
    private readonly bot: Bot,
  ) {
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
    this.stopSearch();
    this.seated?.channel.close();
    this.seated = null;
  }

  private react(): void {
    const client = this.seated?.client;
    const table = client?.table;
    if (!client || !table) return;
    const isDue = awaits(table, this.seat) && !waitingMove(client.outbox, table) && !moveUnderWay(table);
    if (!isDue || this.search?.revision !== table.revision) this.stopSearch();
    if (isDue && !this.search) this.startSearch(client, table);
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

  private startSearch(client: TableClient, table: Table): void {
    const { seat, options, bot } = this;
    const { world } = options;
    const ms = timeToThink(table, seat);
    // An instant reply feels like a glitch, and hides the last move.
    const notBefore = world.now() + Math.min(GAMES[table.header.settings.game].moveShowsMs, ms);
    const job = { ...historyOf(table), seat, bot, ms };
    const play = (move: Result<string>): void => {
      this.search = null;
      const played = move.ok ? client.request({ kind: 'move', text: move.value }) : move;
      if (!played.ok) this.fail(played.problem);
    };
    const search = { revision: table.revision, cancel: () => {} };
    this.search = search;
    search.cancel = this.engine.move(job, (move) => {
      search.cancel = world.after(Math.max(0, notBefore - world.now()), () => play(move));
    });
  }

  private stopSearch(): void {
    this.search?.cancel();
    this.search = null;
  }

  /** A failed computer leaves its seat, which stops the clocks. A move that an undo made stale is no failure. */
  private fail(reason: Problem): void {
    if (OVERTAKEN.includes(reason.code)) return;
    this.fault = reason;
    this.close();
    this.options.changed();
  }
}
