import { type Problem, problem, type Time } from '../base';
import type { Viewer } from '../games/seat';
import { YOURS_TOO_OLD } from '../protocol/capabilities';
import { type EventMessage, eventAt, type ServerMessage } from '../protocol/messages';
import type { Seating } from '../protocol/seating';
import { applyEvent } from '../table/apply';
import { isPlay, type TableEvent } from '../table/event';
import { startTable, type Table } from '../table/table';

const MAX_EVENTS = 200_000;
const LONGEST_DELAY_MS = 2000;

const DISAGREEMENT = problem(
  'disagreement',
  'The other side sent something that the rules do not allow, so the game cannot go on.',
  '对方发来了不符合规则的内容，对局无法继续。',
);

/** A game as its referee has told it to one viewer. */
export interface GameRecording {
  table: Table;
  seat: Viewer;
  events: TableEvent[];
}

/** What a message did to the replica: brought a whole game so far, or one more event. */
export type ReplicaUpdate =
  ({ kind: 'caught-up' } & GameRecording) | { kind: 'event'; event: TableEvent; table: Table };

/** One viewer's copy of a table, built from what the referee tells it and checked against the rules. */
export class Replica {
  table: Table | null = null;
  seat: Viewer = null;
  /** The seats of a game for more than two, until its table is told. */
  seating: Seating | null = null;
  watchers: string[] = [];
  /** The table is the referee's present one, and events are arriving as they happen. */
  live = false;
  /** Set when the referee sends something illegal or unreadable. All later messages are ignored. */
  fault: Problem | null = null;
  /** The game that is being told from its start. It is not shown before `Live`. */
  private arriving: GameRecording | null = null;
  /** Table time less our monotonic time. */
  private offset = 0;

  constructor(private readonly time: Time) {}

  /** Shows a saved game until the referee is heard. */
  restore(table: Table, seat: Viewer): void {
    this.table = table;
    this.seat = seat;
    this.offset = table.at - this.time.now();
  }

  /** The link is new, and the referee will tell the game again. */
  restart(): void {
    this.live = false;
    this.arriving = null;
  }

  tableTimeAt(now: number): number {
    return now + this.offset;
  }

  receive(message: ServerMessage): ReplicaUpdate | null {
    if (this.fault) return null;
    if (message.verb === 'Event') return this.receiveEvent(message);
    if (message.verb === 'Live') return this.catchUp(message.at);
    if (message.verb === 'Table') this.beginGame(startTable(message.header), message.seat);
    if (message.verb === 'Seating') this.takeSeating(message.seating);
    if (message.verb === 'Watching') this.watchers = message.names;
    if (message.verb === 'Unreadable' && message.sentAs === 'Table') this.fault = YOURS_TOO_OLD;
    return null;
  }

  private takeSeating(seating: Seating | null): void {
    this.seating = seating;
    if (seating) this.table = null;
  }

  /** Whoever is given a seat that the table lacks is a spectator. */
  private beginGame(table: Table, given: Viewer): void {
    this.live = false;
    this.arriving = { table, seat: table.seats.find((seat) => seat === given) ?? null, events: [] };
  }

  private catchUp(at: number): ReplicaUpdate | null {
    const { arriving } = this;
    if (!arriving) return null;
    this.arriving = null;
    this.seating = null;
    this.table = arriving.table;
    this.seat = arriving.seat;
    this.offset = at - this.time.now();
    this.live = true;
    return { kind: 'caught-up', ...arriving };
  }

  private receiveEvent(message: EventMessage): ReplicaUpdate | null {
    const { arriving } = this;
    const before = arriving?.table ?? (this.live ? this.table : null);
    const event = before && eventAt(before, message);
    if (!before || !event) return null;
    const after = applyEvent(before, event);
    if (!after.ok || before.eventCount >= MAX_EVENTS) {
      this.fault = DISAGREEMENT;
      return null;
    }
    if (arriving) {
      arriving.table = after.value;
      arriving.events.push(event);
      return null;
    }
    this.table = after.value;
    this.followTime(event);
    return { kind: 'event', event, table: after.value };
  }

  /**
   * A move starts a clock, so its time is taken as it is. Other events may be backdated, and move our estimate back only
   * if they are so much earlier that the referee's clock must have slept.
   */
  private followTime({ kind, at }: TableEvent): void {
    if (kind === 'away') return;
    const offset = at - this.time.now();
    const refereeSlept = offset < this.offset - LONGEST_DELAY_MS;
    if (isPlay({ kind }) || offset > this.offset || refereeSlept) this.offset = offset;
  }
}
