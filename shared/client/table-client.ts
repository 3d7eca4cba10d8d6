import { ok, type Problem, parseValue, type Result, refuse, type World } from '../base';
import type { Viewer } from '../games/seat';
import type { Message } from '../link/message';
import { makeClientMessage, makeRequest, type ServerMessage } from '../protocol/messages';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import { type Display, type SavedRequest, withOfflineEnding } from '../store/local-state';
import { KEPT_CHAT, mayMove, SPECTATOR } from '../table/apply';
import { Action, type LeaveMode, type TableEvent } from '../table/event';
import { gameId, type Header, MODE_RULES } from '../table/header';
import { DESERTED } from '../table/offers';
import { checkChat, STALE } from '../table/ruling';
import { type ChatEvent, isDeserted, orderOf, type Table } from '../table/table';
import type { TableOutbox } from './outbox';
import {
  addRequest,
  confirmRequest,
  isLasting,
  isOutdated,
  isWithheld,
  Outbox,
  refuseRequest,
  waitingMove,
} from './outbox';
import type { JournalKeeper } from './recorder';
import { Replica, type ReplicaUpdate } from './replica';

/** `mine` marks a line that this viewer wrote. */
export type ChatEntry =
  (ChatEvent & { mine?: boolean }) | ({ kind: 'start'; order: number } & Pick<Header, 'number' | 'first' | 'byLot'>);

/** How many games back a resumed match looks for its chat. */
const GAMES_RECALLED = 10;

function entriesOf({ header, chat }: Table): ChatEntry[] {
  const { number, first, byLot } = header;
  return [{ kind: 'start', order: orderOf(header, 0), number, first, byLot }, ...chat];
}

/** The chat of a match, which runs on from game to game. */
class Chat {
  private earlier: ChatEntry[] = [];
  private table: Table | null = null;

  constructor(private readonly archive: Archive) {}

  get entries(): ChatEntry[] {
    return this.table ? [...this.earlier, ...entriesOf(this.table)].slice(-KEPT_CHAT) : [];
  }

  follow(table: Table): void {
    const { match, number } = table.header;
    if (match !== this.table?.header.match) this.earlier = this.readEarlierGames(table.header);
    else if (number > this.table.header.number) this.earlier = this.entries;
    this.table = table;
  }

  private readEarlierGames({ match, number }: Header): ChatEntry[] {
    const count = Math.min(GAMES_RECALLED, number - 1);
    const numbers = Array.from({ length: count }, (_, index) => number - count + index);
    return numbers.flatMap((earlier) => {
      const journal = this.archive.open(gameId({ match, number: earlier }));
      return journal ? entriesOf(journal.table) : [];
    });
  }
}

export const NO_TABLE = refuse('no-game', 'The game has not started yet.', '对局还没有开始。');
const MOVE_PENDING = refuse('pending', 'Your last move is still on its way.', '上一步还在发送中。');
const NO_SUCH_MOVE = refuse('no-such-move', 'That is not a move.', '这不是一步棋。');

export interface TableClientOptions {
  world: World;
  archive: Archive;
  changed(): void;
  /** A request has been refused after it was accepted for sending. */
  refused(reason: Problem, action?: Action): void;
}

/** One viewer at one table, whoever referees it: their replica, their journal, the chat, and their waiting requests. */
export class TableClient {
  replica: Replica;
  readonly outbox: TableOutbox;
  private readonly chat: Chat;
  /** Kept here for a spectator, who has no seat to mark their own lines and no journal for their display. */
  private readonly ownLines = new Set<number>();
  private spectatorDisplay: Display = {};
  /** The name under which a spectator's lines are recorded. */
  private name: string | undefined;

  constructor(
    private readonly options: TableClientOptions,
    private readonly send: (message: Message) => void,
    private readonly keeper: JournalKeeper = { journal: null },
  ) {
    this.replica = new Replica(options.world);
    this.chat = new Chat(options.archive);
    this.outbox = new Outbox(options.refused);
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
  resume(journal: Journal): void {
    this.keeper.resume?.(journal);
    const { table, local } = journal;
    const waiting = 'waiting' in local ? local.waiting : undefined;
    this.restore(table, local.seat);
    for (const request of waiting ?? []) this.outbox.add({ ...request, madeAt: this.options.world.now() });
  }

  /** The link is new: the referee will tell the game again, and has had none of our waiting requests on it. */
  restart(name: string): void {
    this.name = name;
    this.replica.restart();
    this.outbox.restart();
  }

  /** Takes the table off the screen, as it may be gone. If it is told again, our waiting requests still go to it. */
  forgetTable(): void {
    this.replica = new Replica(this.options.world);
  }

  /** Accepts an action for sending. It then ends as an event, or as a call of `refused`. */
  request(typed: Action): Result<null> {
    const { table } = this;
    if (!table) return NO_TABLE;
    const action = this.check(typed, table);
    if (!action.ok) return action;
    const added = addRequest(this.outbox, action.value, table, this.options.world.now());
    if (!added.ok) return added;
    this.saveWaiting();
    this.sendDue();
    this.options.changed();
    return ok(null);
  }

  receive(message: ServerMessage): void {
    if (message.verb === 'Refuse')
      this.options.refused(message.problem, refuseRequest(this.outbox, message.about)?.action);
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

  /** Reports each waiting request as undelivered, except those that an adjourned game's journal keeps. */
  abandonRequests(): void {
    if (this.outbox.isAbandoned) return;
    const isAdjourned = this.journal?.local.status === 'adjourned';
    this.outbox.abandon(({ action }) => isAdjourned && isLasting(action));
    this.keeper.saveWaiting?.(this.lastingRequests);
  }

  /** As a journal keeps them. */
  private get lastingRequests(): SavedRequest[] {
    const lasting = this.outbox.waiting.filter(({ action }) => isLasting(action));
    return lasting.map(({ action, revision, game, afterOrder }) => ({ action, revision, game, afterOrder }));
  }

  private saveWaiting(): void {
    if (!this.outbox.isAbandoned) this.keeper.saveWaiting?.(this.lastingRequests);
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
    if (waitingMove(this.outbox, table)) return MOVE_PENDING;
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
    const isNewMove = update.kind === 'event' && update.event.kind === 'move';
    const hasJustWon = isNewMove && table.outcome?.winners.some((seat) => seat === this.seat);
    if (hasJustWon) this.send(makeClientMessage({ verb: 'Lose', blank: '' }));
    this.sendDue();
  }

  private confirm(event: TableEvent, order: number, table: Table): void {
    const isOthersLine = event.kind === 'talk' && event.seat === null && event.name !== this.name;
    if (event.seat !== this.seat || isOthersLine || this.outbox.waiting.length === 0) return;
    const confirmed = confirmRequest(this.outbox, event, order, table);
    if (confirmed && event.seat === null) this.ownLines.add(order);
  }

  /** After a rematch is agreed nothing is sent, as the next game's record may already hold our requests. */
  private sendDue(): void {
    const { table, seat, live } = this.replica;
    if (!table || !live || table.superseded) return;
    const { outbox } = this;
    for (const outdated of outbox.waiting.filter((request) => !request.sent && isOutdated(request, table))) {
      outbox.take((request) => request === outdated);
      this.options.refused(STALE.problem, outdated.action);
    }
    for (const due of outbox.takeDue((request) => !isWithheld(request, table, seat)))
      this.send(makeRequest(due, table));
  }
}
