import { DONE, ok, type Problem, parseValue, type Result, refuse, type World } from '../base';
import { gameOf } from '../games/registry';
import type { Viewer } from '../games/seat';
import type { Message } from '../link/message';
import { makeClientMessage, makeRequest, type ServerMessage } from '../protocol/messages';
import type { SeatAction } from '../protocol/seating';
import type { Archive } from '../store/archive';
import type { Journal } from '../store/journal';
import { type Display, type SavedRequest, withOfflineEnding } from '../store/local-state';
import { applyEvent, MOVE_PENDING, mayMove, SPECTATOR } from '../table/apply';
import { Action, isPlay, type LeaveMode, type TableEvent } from '../table/event';
import { gameId, HOST, MODE_RULES } from '../table/header';
import { DESERTED } from '../table/offers';
import { checkChat, STALE } from '../table/ruling';
import { awaits, isDeserted, moveUnderWay, orderOf, type Table } from '../table/table';
import { Chat, type ChatEntry } from './chat';
import { FairPlayClient, RECORD_CHANGED } from './fair-play';
import { Outbox } from './outbox';
import type { JournalKeeper } from './recorder';
import { Replica, type ReplicaUpdate } from './replica';
import type { TableOutbox } from './table-outbox';
import {
  addRequest,
  confirmRequest,
  isLasting,
  isOutdated,
  isWithheld,
  refuseRequest,
  waitingMove,
} from './table-outbox';

export const NO_TABLE = refuse('no-game', 'The game has not started yet.', '对局还没有开始。');
export const NOT_SEATING = refuse(
  'not-seating',
  'Seats can be changed only before the game.',
  '只有开局前才能调整座位。',
);
const NO_SUCH_MOVE = refuse('no-such-move', 'That is not a move.', '这不是一步棋。');

export interface TableClientOptions {
  world: World;
  archive: Archive;
  profile: { secret: string };
  changed(): void;
  /** A request has been refused after it was accepted for sending. */
  refused(reason: Problem, action?: Action): void;
}

/** One viewer at one table, whoever referees it: their replica, their journal, the chat, and their waiting requests. */
export class TableClient {
  replica: Replica;
  readonly outbox: TableOutbox;
  private readonly chat: Chat;
  private readonly fairPlay: FairPlayClient;
  /** Names the point in the record that we have replied to on this link. */
  private repliedTo = '';
  /** The set-up that the player confirmed while the seats were filling. */
  prepared: Action | null = null;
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
    this.fairPlay = new FairPlayClient(options.world, options.profile);
    this.outbox = new Outbox(options.refused);
  }

  get journal(): Journal | null {
    return this.keeper.journal;
  }

  get seat(): Viewer {
    return this.replica.seat;
  }

  /** With the steps as we may know them, and any ending of our own that the referee has yet to hear of. */
  get table(): Table | null {
    const { replica, journal } = this;
    const table = replica.table && this.fairPlay.unveil(replica.table, replica.seat);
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
    this.repliedTo = '';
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
    if (!table) return typed.kind === 'move' ? this.prepare(typed) : NO_TABLE;
    const action = this.check(typed, table);
    if (!action.ok) return action;
    const added = addRequest(this.outbox, action.value, table, this.options.world.now());
    if (!added.ok) return added;
    this.saveWaiting();
    this.sendDue();
    this.options.changed();
    return DONE;
  }

  /** Asks for a change to the seats, before the game. */
  requestSeat(action: SeatAction): Result<null> {
    if (!this.replica.seating) return NOT_SEATING;
    if (action.kind === 'ready' && !action.ready) this.prepared = null;
    this.send(makeClientMessage({ verb: 'Seat', action }));
    return DONE;
  }

  receive(message: ServerMessage): void {
    if (message.verb === 'Refuse')
      this.options.refused(message.problem, refuseRequest(this.outbox, message.about)?.action);
    const wasDecided = !!this.replica.table?.outcome;
    const update = this.replica.receive(message);
    if (update && this.accepts(update)) this.follow(update, wasDecided);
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

  /** Tells the referee that the player is going, and if that ends the game, discloses their secret first. */
  announceLeaving(mode: LeaveMode): void {
    const { table, seat } = this.replica;
    if (!table || seat === null) return;
    const { revision, at } = table;
    const after = applyEvent(table, { kind: mode, seat, at });
    const text = after.ok && after.value.outcome && this.fairPlay.reply(after.value, seat);
    if (text) this.send(makeRequest({ action: { kind: 'reply', text }, revision }, table));
    this.send(makeRequest({ action: { kind: mode }, revision }, table));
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

  /** Says that the player is ready. Their set-up is played once the game begins. */
  private prepare(setUp: Action): Result<null> {
    const { seating } = this.replica;
    if (!seating) return NO_TABLE;
    const game = gameOf(seating.settings);
    const judged = game.judge(
      game.start(seating.settings, 0),
      seating.seat,
      'text' in setUp ? setUp.text : '',
      () => 0,
    );
    if (!judged.ok) return judged;
    this.prepared = setUp;
    return this.requestSeat({ kind: 'ready', ready: true });
  }

  /** Stops at a record that takes back a saved step or forges one of ours, and goes on showing our own. */
  private accepts(update: ReplicaUpdate): boolean {
    const { replica } = this;
    const { header } = update.table;
    const isRemote = update.kind === 'caught-up' && header.host === HOST && this.keeper.save !== undefined;
    const saved = isRemote ? this.options.archive.open(gameId(header)) : null;
    const isChanged = isRemote && saved?.refuses(header, update.events);
    replica.fault = isChanged ? RECORD_CHANGED : this.fairPlay.findForgery(update.table, replica.seat);
    if (replica.fault && this.journal && this.keeper.save) replica.restore(this.journal.table, this.journal.local.seat);
    return !replica.fault;
  }

  private check(action: Action, table: Table): Result<Action> {
    const { seat, watchers } = this.replica;
    if (action.kind === 'talk') {
      const nobodyListens = isDeserted(table) && watchers.length === 0 && !MODE_RULES[table.header.mode].local;
      const line = nobodyListens ? DESERTED : checkChat(action.text);
      return line.ok ? ok({ kind: 'talk', text: line.value }) : line;
    }
    if (seat === null) return SPECTATOR;
    if (action.kind !== 'move') return action.kind === 'reply' ? NO_SUCH_MOVE : ok(action);
    const allowed = mayMove(table, seat);
    if (!allowed.ok) return allowed;
    if (waitingMove(this.outbox, table) || moveUnderWay(table)) return MOVE_PENDING;
    return parseValue(Action, action) ? ok(action) : NO_SUCH_MOVE;
  }

  private follow(update: ReplicaUpdate, wasDecided: boolean): void {
    const { table } = update;
    this.keeper.save?.(update);
    this.chat.follow(table);
    const events = update.kind === 'event' ? [update.event] : update.events;
    const earlier = table.eventCount - events.length;
    for (const [index, event] of events.entries())
      this.confirm(event, orderOf(table.header, earlier + index + 1), table);
    const isNewMove = update.kind === 'event' && isPlay(update.event);
    const hasJustWon = isNewMove && !wasDecided && table.outcome?.winners.some((seat) => seat === this.seat);
    if (hasJustWon) this.send(makeClientMessage({ verb: 'Lose', blank: '' }));
    this.sendDue();
    this.reply(table);
    this.playUnasked(table);
  }

  /** A reply leaves only once what it answers is saved, so that not even a crash makes us answer two questions for one step. */
  private reply(table: Table): void {
    if (!table.fair) return;
    const { header, revision } = table;
    const point = `${gameId(header)} ${revision} ${table.fair.messages.length} ${!!table.outcome}`;
    const text = point !== this.repliedTo && this.fairPlay.reply(table, this.seat);
    if (!text) return;
    this.repliedTo = point;
    this.journal?.whenSynced(() => {
      if (this.repliedTo === point) this.send(makeRequest({ action: { kind: 'reply', text }, revision }, table));
    });
  }

  /** Plays the set-up that was prepared, or a move that the rules force. */
  private playUnasked(table: Table): void {
    const { seat, prepared } = this;
    this.prepared = null;
    if (seat === null || !awaits(table, seat)) return;
    const forced = table.game.forcedMove?.(this.fairPlay.ownState(table, seat), seat);
    const action: Action | null = forced ? { kind: 'move', text: forced } : prepared;
    if (action) this.request(action);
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
    for (const due of outbox.takeDue((request) => !isWithheld(request, table, seat))) {
      const { action, revision } = due;
      const sealed = action.kind === 'move' ? this.fairPlay.seal(table, seat, action.text) : null;
      if (sealed?.ok === false) this.options.refused(sealed.problem, outbox.take((request) => request === due)?.action);
      else this.send(makeRequest({ action: sealed ? { kind: 'move', text: sealed.value } : action, revision }, table));
    }
  }
}
