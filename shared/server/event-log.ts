import { DONE, type Result } from '../base';
import type { BySeat, Viewer } from '../games/seat';
import type { Message } from '../link/message';
import { makeEvent } from '../protocol/messages';
import type { Journal } from '../store/journal';
import { applyEvent } from '../table/apply';
import type { TableEvent } from '../table/event';
import { eventFor } from '../table/secrets';
import { startTable, type Table } from '../table/table';

/** The referee's copy of one game, and its events as each viewer may be told them. */
export class EventLog {
  /** With nothing hidden. */
  table: Table;
  /** The rematch, once there is one. */
  next: EventLog | null = null;
  /** The monotonic time at which table time was 0. */
  origin: number;
  /** The monotonic time since which table time has stood still, if it does. */
  pausedAt: number | null = null;
  /** The network delay that each player has been given back. */
  readonly creditedMs: BySeat<number>;
  private readonly messages: Map<Viewer, Message[]>;
  private spectators: Table;

  constructor(
    readonly journal: Journal,
    now: number,
  ) {
    this.table = startTable(journal.header);
    this.spectators = this.table;
    this.creditedMs = this.table.seats.map(() => 0);
    this.messages = new Map([...this.table.seats, null].map((viewer) => [viewer, []]));
    for (const event of journal.events) this.apply(event);
    this.origin = now - this.table.at;
  }

  /** The table as a spectator's replica has it. */
  get publicTable(): Table {
    return this.spectators;
  }

  timeAt(now: number): number {
    return Math.floor((this.pausedAt ?? now) - this.origin);
  }

  messagesFor(viewer: Viewer): readonly Message[] {
    return this.messages.get(viewer) ?? [];
  }

  /** Applies the event and appends it to the journal, if it is legal. */
  commit(event: TableEvent): Result<null> {
    const applied = this.apply(event);
    if (applied.ok) this.journal.append(event);
    return applied;
  }

  private apply(event: TableEvent): Result<null> {
    const before = this.table;
    const after = applyEvent(before, event);
    if (!after.ok) return after;
    this.table = after.value;
    const unconcealed = makeEvent(event, before);
    for (const [viewer, messages] of this.messages) {
      const told = eventFor(viewer, event, after.value);
      messages.push(told === event ? unconcealed : makeEvent(told, before));
    }
    const toldSpectators = eventFor(null, event, after.value);
    const hasHadNoSecrets = toldSpectators === event && this.spectators === before;
    const seen = hasHadNoSecrets ? after : applyEvent(this.spectators, toldSpectators);
    if (seen.ok) this.spectators = seen.value;
    return DONE;
  }
}
