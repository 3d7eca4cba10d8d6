import type { Context } from '../app/engine';
import type { Connection } from '../app/session-view';
import type { Problem } from '../base/result';
import type { Cancel } from '../base/world';
import { Replica } from '../client/replica';
import type { Bot } from '../games/bot';
import type { Attendee, Referee } from '../server/referee';
import type { Action } from '../table/event';
import { GUEST, HOST } from '../table/match';
import { awaits, type Table } from '../table/table';
import type { Opponent } from './host';

const THINK_MS = 1500;
/** An instant reply feels like a glitch, and hides the player's own move. */
const PAUSE_MS = 350;
const MOVES_AHEAD = 20;

function timeToThink({ clocks, game, header }: Table): number {
  const control = game.timeControl(header.settings);
  if (!clocks || !control) return THINK_MS;
  return Math.min(THINK_MS, clocks[GUEST] / 4, clocks[GUEST] / MOVES_AHEAD + control.incrementMs / 2);
}

/** The computer. It holds a replica like any player, and so knows only what its seat may. */
export class ComputerOpponent implements Opponent {
  readonly watchable = false;
  private readonly replica: Replica;
  private attendee: Attendee | null = null;
  /** The thought in progress, and the position that it is about. */
  private thought: { revision: number; cancel: Cancel } | null = null;
  private fault: Problem | null = null;

  constructor(
    private readonly context: Context,
    private readonly referee: Referee,
    private readonly bot: Bot,
  ) {
    this.replica = new Replica(context.world, { change: () => this.react(), refused: (reason) => this.stall(reason) });
    this.retry();
  }

  get connection(): Connection {
    return { link: 'connected', fault: this.fault };
  }

  /** A stalled computer is away from the table, and must come back to answer. */
  intercept({ kind }: Action): null {
    if (this.fault && kind === 'offer') this.retry();
    return null;
  }

  retry(): void {
    this.close();
    this.fault = null;
    this.attendee = this.replica.join(this.referee, GUEST, '');
  }

  close(): void {
    this.stopThinking();
    this.attendee?.dismiss();
  }

  private react(): void {
    const { table, pending } = this.replica;
    if (!table || this.fault) return;
    const due = awaits(table, GUEST) && !pending;
    if (!due || this.thought?.revision !== table.revision) this.stopThinking();
    if (table.offer?.from === HOST) {
      this.replica.request({ kind: table.offer.kind === 'draw' ? 'decline' : 'accept', offer: table.offer.kind });
    } else if (due && !this.thought) {
      this.think(table);
    }
  }

  private think(table: Table): void {
    const { world, engine } = this.context;
    const { settings, first } = table.header;
    const ms = timeToThink(table);
    const notBefore = world.now() + Math.min(PAUSE_MS, ms);
    const job = { settings, first, steps: table.plies.map(({ step }) => step), seat: GUEST, bot: this.bot, ms };
    const thought = { revision: table.revision, cancel: () => {} };
    this.thought = thought;
    thought.cancel = engine.move(job, (move) => {
      thought.cancel = world.after(Math.max(0, notBefore - world.now()), () => {
        this.thought = null;
        const played = move.ok ? this.replica.request({ kind: 'move', text: move.value }) : move;
        if (!played.ok) this.stall(played.problem);
      });
    });
  }

  private stopThinking(): void {
    this.thought?.cancel();
    this.thought = null;
  }

  /** Stepping away from the table stops the clocks, and keeps the game as it is. */
  private stall(reason: Problem): void {
    this.fault = reason;
    this.close();
    this.context.changed();
  }
}
