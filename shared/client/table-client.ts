import { ok, type Problem, problem, type Result, refuse } from '../base/result';
import { parseValue } from '../base/schema';
import { clip } from '../base/text';
import type { Time } from '../base/world';
import type { Viewer } from '../games/seat';
import type { Message } from '../link/message';
import { makeClientMessage, type ServerMessage } from '../protocol/messages';
import { makeRequest } from '../protocol/table';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import { type Display, withOfflineEnding } from '../store/local-state';
import { mayMove, SPECTATOR } from '../table/apply';
import { Action, type LeaveMode, type TableEvent } from '../table/event';
import { MODE_RULES } from '../table/header';
import { DESERTED } from '../table/offers';
import { checkChat, STALE, TOO_FAST } from '../table/ruling';
import { isDeserted, orderOf, type Table } from '../table/table';
import { Chat, type ChatEntry } from './chat';
import { NOT_CONNECTED } from './connection';
import { Outbox } from './outbox';
import type { JournalKeeper } from './recorder';
import { Replica, type ReplicaUpdate } from './replica';

const MAX_WAITING = 100;
const QUOTED_CHARACTERS = 30;

export const NO_TABLE = refuse('no-game', 'The game has not started yet.', '对局还没有开始。');
const MOVE_PENDING = refuse('pending', 'Your last move is still on its way.', '上一步还在发送中。');
const NO_SUCH_MOVE = refuse('no-such-move', 'That is not a move.', '这不是一步棋。');

export function notDelivered(action: Action): Problem {
  if (action.kind !== 'talk') {
    return problem(
      'not-delivered',
      'Your last action may not have reached the other side.',
      '你的上一个操作可能没有送达对方。',
    );
  }
  const line = clip(action.text, QUOTED_CHARACTERS);
  return problem(
    'not-delivered',
    `Your line “${line}” may not have been delivered.`,
    `你的消息“${line}”可能没有送达。`,
  );
}

export interface TableClientOptions {
  time: Time;
  archive: Archive;
  changed(): void;
  /** A request has been refused after it was accepted for sending. */
  refused(reason: Problem, action?: Action): void;
}

/** One viewer at one table, whoever referees it: their replica, their journal, the chat, and their waiting requests. */
export class TableClient {
  replica: Replica;
  readonly outbox = new Outbox();
  private readonly chat: Chat;
  /** A spectator has no seat to tell their own lines by, and no journal to keep their display in. */
  private readonly ownLines = new Set<number>();
  private spectatorDisplay: Display = {};
  /** The name under which a spectator's lines are recorded. */
  private name: string | undefined;
  private abandoned = false;

  constructor(
    private readonly options: TableClientOptions,
    private readonly send: (message: Message) => void,
    private readonly keeper: JournalKeeper = { journal: null },
  ) {
    this.replica = new Replica(options.time);
    this.chat = new Chat(options.archive);
  }

  get journal(): Journal | null {
    return this.keeper.journal;
  }

  get seat(): Viewer {
    return this.replica.seat;
  }

  /** With any ending of our own that the referee has yet to hear of. */
  get table(): Table | null {
    const { table } = this.replica;
    const { journal } = this;
    return table && journal ? withOfflineEnding(table, journal.local) : table;
  }

  get display(): Display {
    const local = this.journal?.local;
    return local && local.role !== 'hall' ? local : this.spectatorDisplay;
  }

  get chatEntries(): ChatEntry[] {
    const { cleared = 0, muted } = this.display;
    return this.chat.entries.flatMap((entry) => {
      if (entry.order <= cleared) return [];
      if (entry.kind !== 'talk') return entry;
      const mine = entry.seat === null ? this.ownLines.has(entry.order) : entry.seat === this.seat;
      const isMuted = muted && entry.seat === null && !mine;
      return isMuted ? [] : { ...entry, mine };
    });
  }

  /** Shows a saved game until the referee is heard. */
  restore(table: Table, seat: Viewer): void {
    this.replica.restore(table, seat);
    this.chat.follow(table);
  }

  /** Takes up a game that another machine referees, with the requests that were waiting when it was put down. */
  resume({ table, local }: Journal): void {
    this.restore(table, local.seat);
    if ('waiting' in local) this.outbox.restore(local.waiting ?? [], this.options.time.now());
  }

  /** The link is new: the referee will tell the game again, and has had none of our waiting requests on it. */
  restart(name: string): void {
    this.name = name;
    this.replica.restart();
    this.outbox.restart();
  }

  /** Takes the table off the screen, as it may be gone. If it is told again, our waiting requests still go to it. */
  forgetTable(): void {
    this.replica = new Replica(this.options.time);
  }

  /** Accepts an action for sending. Its fate is then an event, or a call of `refused`. */
  request(typed: Action): Result<null> {
    const { table } = this;
    if (!table) return NO_TABLE;
    const action = this.check(typed, table);
    if (!action.ok) return action;
    if (this.abandoned) return NOT_CONNECTED;
    if (this.outbox.waiting.length >= MAX_WAITING) return TOO_FAST;
    this.outbox.add(action.value, table, this.options.time.now());
    this.saveWaiting();
    this.sendDue();
    this.options.changed();
    return ok(null);
  }

  receive(message: ServerMessage): void {
    if (message.verb === 'Refuse') this.options.refused(message.problem, this.outbox.refuse(message.about)?.action);
    const update = this.replica.receive(message);
    if (update) this.follow(update);
    this.saveWaiting();
    this.options.changed();
  }

  setDisplay(display: Display): void {
    if (this.journal) this.journal.update(display);
    else this.spectatorDisplay = { ...this.spectatorDisplay, ...display };
  }

  clearChat(): void {
    this.setDisplay({ cleared: this.chat.entries.at(-1)?.order ?? 0 });
  }

  /** Tells the referee that the player is going. */
  announceLeaving(mode: LeaveMode): void {
    const { table, seat } = this.replica;
    if (table && seat !== null) this.send(makeRequest({ action: { kind: mode }, revision: table.revision }, table));
  }

  /** Takes no more requests. Gives up, and says so, on each that does not wait in an adjourned game's journal. */
  abandonRequests(): void {
    const isAdjourned = this.journal?.local.status === 'adjourned';
    for (const { action } of this.outbox.takeAll(isAdjourned)) this.options.refused(notDelivered(action), action);
    this.saveWaiting();
    this.abandoned = true;
  }

  private saveWaiting(): void {
    if (!this.abandoned) this.keeper.saveWaiting?.(this.outbox.saved);
  }

  private check(action: Action, table: Table): Result<Action> {
    const { seat, watchers } = this.replica;
    if (action.kind === 'talk') {
      const nobodyListens = isDeserted(table) && watchers.length === 0 && !MODE_RULES[table.header.mode].local;
      const line = nobodyListens ? DESERTED : checkChat(action.text);
      return line.ok ? ok({ kind: 'talk', text: line.value }) : line;
    }
    if (seat === null) return SPECTATOR;
    if (action.kind !== 'move') return ok(action);
    const allowed = mayMove(table, seat);
    if (!allowed.ok) return allowed;
    if (this.outbox.moveFor(table) !== null) return MOVE_PENDING;
    return parseValue(Action, action) ? ok(action) : NO_SUCH_MOVE;
  }

  private follow(update: ReplicaUpdate): void {
    const { table } = update;
    this.keeper.save?.(update);
    this.chat.follow(table);
    const events = update.kind === 'event' ? [update.event] : update.events;
    const earlier = table.eventCount - events.length;
    for (const [index, event] of events.entries())
      this.confirm(event, orderOf(table.header, earlier + index + 1), table);
    const hasJustWon =
      update.kind === 'event' &&
      update.event.kind === 'move' &&
      table.outcome?.winners.some((seat) => seat === this.seat);
    if (hasJustWon) this.send(makeClientMessage({ verb: 'Lose', blank: '' }));
    this.sendDue();
  }

  private confirm(event: TableEvent, order: number, table: Table): void {
    const isOthersLine = event.kind === 'talk' && event.seat === null && event.name !== this.name;
    if (event.seat !== this.seat || isOthersLine || this.outbox.waiting.length === 0) return;
    const confirmed = this.outbox.confirm(event, order, table);
    if (confirmed && event.seat === null) this.ownLines.add(order);
  }

  /** After a rematch is agreed nothing is sent, as the next game's record may already hold our requests. */
  private sendDue(): void {
    const { table, seat, live } = this.replica;
    if (!table || !live || table.superseded) return;
    for (const { action } of this.outbox.takeStale(table)) this.options.refused(STALE.problem, action);
    for (const request of this.outbox.takeDue(table, seat)) this.send(makeRequest(request, table));
  }
}
