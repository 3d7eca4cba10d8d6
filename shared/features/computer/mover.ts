import type { Cancel, Problem, Result, Time } from '../../base';
import type { TableClient } from '../../client/table-client';
import { waitingMove } from '../../client/table-outbox';
import type { Bot, EngineClient } from '../../games/bot';
import { GAMES } from '../../games/registry';
import type { Seat } from '../../games/seat';
import { gameId } from '../../table/header';
import { awaits, historyOf, moveUnderWay, type Table } from '../../table/table';

const THINK_MS = 1500;
const MOVES_AHEAD = 20;

function timeToThink({ clocks, game, header }: Table, seat: Seat, mostMs: number): number {
  const control = game.timeControl(header.settings);
  if (!clocks || !control) return mostMs;
  return Math.min(mostMs, clocks[seat] / 4, clocks[seat] / MOVES_AHEAD + control.incrementMs / 2);
}

interface MoverOptions {
  time: Time;
  engine: EngineClient;
  bot: Bot;
  /** The most time for a move. */
  ms?: number;
  failed(reason: Problem): void;
}

/** Has the engine make a client's moves. It is given only that client's steps, and so knows only what the seat may. */
export class Mover {
  /** The search in progress, and the position that it is about. */
  private search: { position: string; cancel: Cancel } | null = null;

  constructor(private readonly options: MoverOptions) {}

  /** Starts or stops thinking, as the client's table now needs. */
  follow(client: TableClient | undefined): void {
    const [table, seat] = [client?.table, client?.seat ?? null];
    if (!client || !table || seat === null) {
      this.stop();
      return;
    }
    const position = `${gameId(table.header)} ${table.revision} ${seat}`;
    const isDue = awaits(table, seat) && !waitingMove(client.outbox, table) && !moveUnderWay(table);
    if (!isDue || this.search?.position !== position) this.stop();
    if (isDue && !this.search) this.start(client, table, seat, position);
  }

  stop(): void {
    this.search?.cancel();
    this.search = null;
  }

  private start(client: TableClient, table: Table, seat: Seat, position: string): void {
    const { time, engine, bot, failed } = this.options;
    const ms = timeToThink(table, seat, this.options.ms ?? THINK_MS);
    // An instant reply feels like a glitch, and hides the last move.
    const notBefore = time.now() + Math.min(GAMES[table.header.settings.game].moveShowsMs, ms);
    const play = (move: Result<string>): void => {
      this.search = null;
      const played = move.ok ? client.request({ kind: 'move', text: move.value }) : move;
      if (!played.ok) failed(played.problem);
    };
    const search = { position, cancel: () => {} };
    this.search = search;
    search.cancel = engine.move({ ...historyOf(table), seat, bot, ms }, (move) => {
      search.cancel = time.after(Math.max(0, notBefore - time.now()), () => play(move));
    });
  }
}
