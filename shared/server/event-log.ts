import { ok, type Result } from '../base/result';
import type { Viewer } from '../games/seat';
import type { Message } from '../link/message';
import { makeEvent, makeViewer } from '../protocol/table';
import type { Journal } from '../store/journal';
import { applyEvent } from '../table/apply';
import type { TableEvent } from '../table/event';
import { eventFor, VIEWERS } from '../table/secrets';
import { startTable, type Table } from '../table/table';

/** The referee's copy of one game, and its story as each viewer may hear it. */
export class EventLog {
  table: Table;
  /** The rematch, once there is one. */
  next: EventLog | null = null;
  private readonly stories = new Map<Viewer, Message[]>(VIEWERS.map((viewer) => [viewer, []]));
  /** The monotonic time at which table time was 0. */
  origin: number;

  constructor(
    readonly journal: Journal,
    now: number,
  ) {
    this.table = startTable(journal.header);
    for (const event of journal.events) this.absorb(event);
    this.origin = now - this.table.at;
  }

  storyFor(viewer: Viewer): readonly Message[] {
    return this.stories.get(viewer) ?? [];
  }

  /** Saves the event if it is legal. Nobody hears of it before that, as feeds are flushed afterwards. */
  commit(event: TableEvent): Result<null> {
    const absorbed = this.absorb(event);
    if (absorbed.ok) this.journal.append(event);
    return absorbed;
  }

  private absorb(event: TableEvent): Result<null> {
    const before = this.table;
    const after = applyEvent(before, event);
    if (!after.ok) return after;
    this.table = after.value;
    const whole = makeEvent(event, before);
    for (const [viewer, story] of this.stories) {
      const told = eventFor(viewer, event, after.value);
      story.push(told === event ? whole : makeEvent(told, before));
    }
    return ok(null);
  }
}

/** The way to one viewer: a link, or a replica in this process. */
export interface Outlet {
  send(message: Message): void;
  readonly hasRoom: boolean;
  /** The monotonic time since which the viewer has been out of touch, if it is. */
  readonly lostSince: number | null;
  /** For a viewer on another machine: when it last answered, and a way to ask it now. */
  readonly answeredAt?: number;
  check?(): void;
}

/**
 * Tells one viewer the game from its start: `Table`, the events so far, `Live`, then each event as it comes. It holds
 * only its place in the story, so a viewer who is slow to listen costs no memory.
 */
export class Feed {
  private told = -1;
  private live = false;
  private toldWatchers = '[]';

  constructor(
    private round: EventLog,
    readonly viewer: Viewer,
    readonly outlet: Outlet,
  ) {}

  flush(now: number, watchers: () => string): void {
    while (this.outlet.hasRoom) {
      const message = this.nextMessage(now, watchers());
      if (!message) return;
      this.outlet.send(message);
    }
  }

  private nextMessage(now: number, watchers: string): Message | null {
    const { journal, next, origin } = this.round;
    const story = this.round.storyFor(this.viewer);
    if (this.told < 0) {
      this.told = 0;
      return ['Table', JSON.stringify(journal.header), makeViewer(this.viewer)];
    }
    if (this.told < story.length) return story[this.told++];
    if (!this.live) {
      this.live = true;
      return ['Live', String(Math.floor(now - origin))];
    }
    if (next) {
      [this.round, this.told, this.live] = [next, -1, false];
      return this.nextMessage(now, watchers);
    }
    if (watchers === this.toldWatchers) return null;
    this.toldWatchers = watchers;
    return ['Watching', watchers];
  }
}
