import * as v from 'valibot';
import { ok, type Problem, problem, type Result, refuse } from '../base/result';
import { Name, parseJson, parseValue } from '../base/schema';
import type { Time } from '../base/world';
import { opposite, type Viewer } from '../games/seat';
import { type Message, parseCount, parseProblem } from '../link/message';
import { makeRequest, parseEvent, parseViewer } from '../protocol/table';
import type { Attendee, Referee } from '../server/referee';
import { applyEvent, mayMove, SPECTATOR } from '../table/apply';
import { Action, type TableEvent } from '../table/event';
import { Header, MODE_RULES } from '../table/header';
import { checkChat } from '../table/ruling';
import { awaits, startTable, stepsBy, type Table } from '../table/table';

const MAX_EVENTS = 200_000;
const LONGEST_DELAY_MS = 2000;

export const NO_TABLE = refuse('no-game', 'The game has not started yet.', '对局还没有开始。');

const DISAGREEMENT = problem(
  'disagreement',
  'The other side sent something that the rules do not allow, so the game cannot go on.',
  '对方发来了不符合规则的内容，对局无法继续。',
);

export interface ReplicaListener {
  /** The whole game so far has arrived. Called before it is shown, as `event` is. */
  caughtUp?(header: Header, seat: Viewer, events: TableEvent[]): void;
  event?(event: TableEvent): void;
  change(): void;
  refused(reason: Problem): void;
}

/** One viewer's copy of a table, built from what the referee tells it and checked against the rules. */
export class Replica {
  table: Table | null = null;
  seat: Viewer = null;
  watchers: string[] = [];
  /** Our move, until the referee confirms or refuses it. */
  pending: { text: string; revision: number; ownSteps: number; sent: boolean } | null = null;
  /** The table is the referee's present one, and events are arriving as they happen. */
  live = false;
  /** Set when the referee has broken the rules; nothing more is believed. */
  fault: Problem | null = null;
  send: (message: Message) => void = () => {};
  private arriving: { table: Table; seat: Viewer; events: TableEvent[] } | null = null;
  /** Table time less our monotonic time. */
  private offset = 0;

  constructor(
    private readonly time: Time,
    private readonly listener: ReplicaListener,
  ) {}

  /** Sits at a table in this process. */
  join(referee: Referee, seat: Viewer, name: string): Attendee {
    const early: Message[] = [];
    this.send = (message) => early.push(message);
    const outlet = { send: (message: Message) => this.receive(message), hasRoom: true, lostSince: null };
    const attendee = referee.admit(outlet, seat, name);
    this.send = attendee.receive;
    early.forEach(attendee.receive);
    return attendee;
  }

  /** Shows a saved game until the referee is heard. */
  restore(table: Table, seat: Viewer): void {
    [this.table, this.seat, this.offset] = [table, seat, table.at - this.time.now()];
  }

  clear(): void {
    [this.table, this.seat, this.pending, this.arriving, this.live] = [null, null, null, null, false];
    this.watchers = [];
  }

  tableTimeAt(now: number): number {
    return now + this.offset;
  }

  request(act: Action): Result<null> {
    const { table, seat } = this;
    if (!table) return NO_TABLE;
    if (act.kind === 'talk') {
      const line = checkChat(act.text);
      if (!line.ok) return line;
    } else if (seat === null) {
      return SPECTATOR;
    } else if (act.kind === 'move') {
      const allowed = mayMove(table, seat);
      if (!allowed.ok) return allowed;
      if (this.pending) return refuse('pending', 'Your last move is still on its way.', '上一步还在发送中。');
      if (!parseValue(Action, act)) return refuse('no-such-move', 'That is not a move.', '这不是一步棋。');
      this.pending = { text: act.text, revision: table.revision, ownSteps: stepsBy(table, seat), sent: false };
      this.update();
      return ok(null);
    }
    this.send(makeRequest(act, table));
    return ok(null);
  }

  receive(message: Message): void {
    if (this.fault) return;
    const [verb, first, second] = message;
    if (verb === 'Table') this.begin(parseJson(Header, first), parseViewer(second));
    else if (verb === 'Live') this.catchUp(parseCount(first) ?? 0);
    else if (verb === 'Watching') this.watchers = parseJson(v.array(Name), first) ?? [];
    else if (verb === 'Refuse') this.receiveRefusal(message);
    else this.receiveEvent(message);
    if (!this.arriving || this.fault) this.update();
  }

  private begin(header: Header | null, seat: Viewer): void {
    if (!header) this.fault = DISAGREEMENT;
    this.arriving = header && { table: startTable(header), seat, events: [] };
    this.live = false;
  }

  private catchUp(at: number): void {
    if (!this.arriving) return;
    const { table, seat, events } = this.arriving;
    this.arriving = null;
    this.listener.caughtUp?.(table.header, seat, events);
    const sameMatch = table.header.match === this.table?.header.match;
    this.pending = this.pending && sameMatch ? { ...this.pending, sent: false } : null;
    [this.table, this.seat, this.offset, this.live] = [table, seat, at - this.time.now(), true];
  }

  private receiveRefusal(message: Message): void {
    if (message[4] === 'move') this.pending = null;
    this.listener.refused(parseProblem(message));
  }

  private receiveEvent(message: Message): void {
    const before = this.arriving?.table ?? (this.live ? this.table : null);
    const event = before && parseEvent(message, before);
    if (!before || !event) return;
    const after = applyEvent(before, event);
    if (!after.ok || before.eventCount >= MAX_EVENTS) {
      this.fault = DISAGREEMENT;
    } else if (this.arriving) {
      this.arriving.table = after.value;
      this.arriving.events.push(event);
    } else {
      this.table = after.value;
      if (event.kind !== 'away') this.followTime(event.at);
      this.listener.event?.(event);
      const won = this.seat !== null && after.value.outcome?.winner === this.seat;
      if (won && event.kind === 'move') this.send(['Lose', '']);
    }
  }

  /** Delay on the way makes the referee's time look a little earlier. Much earlier, and its clock has slept. */
  private followTime(at: number): void {
    const offset = at - this.time.now();
    if (offset > this.offset || offset < this.offset - LONGEST_DELAY_MS) this.offset = offset;
  }

  /** Drops a pending move that has landed or gone stale, and sends one that may now go. */
  private update(): void {
    const { table, seat, pending } = this;
    if (table && pending && seat !== null) {
      const refereedByOpponent = table.header.host === opposite(seat) && !MODE_RULES[table.header.mode].oneScreen;
      const withheld = refereedByOpponent && table.game.withholds?.(table.state, seat, pending.text);
      const landed = stepsBy(table, seat) !== pending.ownSteps;
      if (landed || pending.revision !== table.revision || !awaits(table, seat)) {
        this.pending = null;
      } else if (this.live && !pending.sent && !withheld) {
        pending.sent = true;
        this.send(makeRequest({ kind: 'move', text: pending.text }, table));
      }
    }
    this.listener.change();
  }
}
