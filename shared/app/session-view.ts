import { ok, type Problem, problem, type Result, refuse } from '../base/result';
import type { Cancel } from '../base/world';
import { Chat, type ChatEntry } from '../client/chat';
import type { LobbyView } from '../client/lobby';
import { Replica } from '../client/replica';
import { opposite, type Seat, type Viewer } from '../games/seat';
import type { Link } from '../link/link';
import type { Journal } from '../store/journal';
import { type LocalState, withOwnEnding } from '../store/local-state';
import type { Action, LeaveMode, TableEvent } from '../table/event';
import { type Header, MODE_RULES } from '../table/header';
import { CLAIM_AFTER_MS } from '../table/ruling';
import { isDeserted, type Table } from '../table/table';
import { type TableView, viewTable } from '../table/view';
import type { Context } from './engine';

export const NOT_WATCHABLE = problem(
  'not-watchable',
  'There is no game to watch there, or its players have turned watching off.',
  '那里没有可以观看的对局，或对局者关闭了观战。',
);

/** How things stand with whoever is at the other end. */
export interface Connection {
  link: 'waiting' | 'connected' | 'reconnecting' | 'closed';
  roundTripMs?: number;
  /** Why the other end will not or cannot play. */
  fault?: Problem | null;
  /** While waiting: whom we are calling, and whether their Wuzi has answered. */
  calling?: { addresses: string[]; answered: boolean; ms: number; purpose: 'play' | 'watch' | 'hall' };
  /** How long until the game may be claimed; absent when that is not in question. */
  claimInMs?: number;
}

export interface SessionView extends Connection {
  table: TableView | null;
  pending: string | null;
  hint: string | 'thinking' | null;
  chat: ChatEntry[];
  watchers: string[];
  spectatorsMuted: boolean;
  notes: Record<string, string>;
}

export const UNMET = refuse(
  'no-claim',
  'You adjourned this game, so you cannot claim it before the other player has been back.',
  '这盘棋是你封盘的，对方回来之前不能申请判胜。',
);

function claimInMs({ seat, over, header, awayMs }: TableView): number | undefined {
  const gone = seat === null || over || MODE_RULES[header.mode].local ? null : awayMs[opposite(seat)];
  return gone === null ? undefined : Math.max(0, CLAIM_AFTER_MS - gone);
}

/** The player's stay at a table, whoever referees it and whoever sits opposite. */
export abstract class Session {
  protected readonly replica: Replica;
  private spectatorsMuted = false;
  private readonly chat: Chat;
  private hint: { revision: number; move: string; cancel: Cancel } | null = null;

  constructor(protected readonly context: Context) {
    this.chat = new Chat(context.archive);
    this.replica = new Replica(context.world, {
      caughtUp: (...record) => this.keepRecord(...record),
      event: (event) => this.keepEvent(event),
      change: () => this.changed(),
      refused: context.report,
    });
  }

  abstract get journal(): Journal | null;
  abstract get connection(): Connection;
  abstract close(how: LeaveMode): void;

  /** These two save what the replica hears, where the referee's journal is on another machine. */
  protected keepRecord(_header: Header, _seat: Viewer, _events: TableEvent[]): void {}
  protected keepEvent(_event: TableEvent): void {}

  /** The replica whose player is at the screen. */
  protected get front(): Replica {
    return this.replica;
  }

  get table(): Table | null {
    return this.front.table && withOwnEnding(this.front.table, this.journal?.own);
  }

  /** Whether going elsewhere would keep nobody waiting. */
  get isFree(): boolean {
    const { table } = this;
    return !table || MODE_RULES[table.header.mode].local || isDeserted(table) || this.connection.link === 'closed';
  }

  /** Whether others may come here to watch. */
  get watchable(): boolean {
    return false;
  }

  admitSpectator(link: Link, _name: string): void {
    link.deny(NOT_WATCHABLE);
  }

  /** Acts on any change in whether the players let others watch. */
  enforceWatchable(): void {}

  lobbyView(): LobbyView | null {
    return null;
  }

  act(act: Action): Result<null> {
    return act.kind === 'claim' && this.journal?.own.unmet ? UNMET : this.front.request(act);
  }

  noteMeeting(): void {
    const together = this.connection.link === 'connected' && this.table?.away.every((since) => since === null);
    if (together && this.journal?.own.unmet) this.journal.note({ unmet: undefined });
  }

  /** Sets going again whatever a fault has stopped. */
  retry(): void {}

  note(notes: LocalState['notes']): void {
    this.journal?.note({ notes });
  }

  muteSpectators(muted: boolean): void {
    this.spectatorsMuted = muted;
  }

  clearChat(): void {
    this.chat.cleared = this.chat.entries.at(-1)?.order ?? 0;
    this.journal?.note({ cleared: this.chat.cleared });
  }

  askHint(ask: (view: TableView, seat: Seat, answer: (move: Result<string>) => void) => Cancel): Result<null> {
    const view = this.view().table;
    if (!view || view.seat === null || view.turn !== view.seat) {
      return refuse('no-hint', 'A hint is for your own turn.', '轮到你时才能使用提示。');
    }
    this.dropHint();
    const hint = { revision: view.revision, move: 'thinking', cancel: () => {} };
    this.hint = hint;
    hint.cancel = ask(view, view.seat, (move) => {
      if (move.ok) hint.move = move.value;
      else this.dropHint();
      if (!move.ok) this.context.report(move.problem);
      this.context.changed();
    });
    return ok(null);
  }

  dropHint(): void {
    this.hint?.cancel();
    this.hint = null;
  }

  view(): SessionView {
    const { table, front, spectatorsMuted, connection } = this;
    const cleared = this.journal?.own.cleared ?? this.chat.cleared;
    const muted = (entry: ChatEntry): boolean => spectatorsMuted && entry.kind === 'talk' && entry.seat === null;
    const view = table && viewTable(table, front.seat, front.tableTimeAt(this.frozenAt ?? this.context.world.now()));
    const absence = view && this.frozenAt === null ? claimInMs(view) : undefined;
    return {
      ...connection,
      claimInMs: this.journal?.own.unmet ? undefined : (connection.claimInMs ?? absence),
      table: view && (connection.link === 'connected' ? view : { ...view, running: null }),
      pending: front.pending?.text ?? null,
      hint: this.hint?.move ?? null,
      chat: this.chat.entries.filter((entry) => entry.order > cleared && !muted(entry)),
      watchers: front.watchers,
      spectatorsMuted,
      notes: this.journal?.own.notes ?? {},
    };
  }

  /** When we lost touch with the referee, whose clocks stop as of then. */
  protected get frozenAt(): number | null {
    return null;
  }

  protected changed(): void {
    const { table } = this.replica;
    if (table) this.chat.follow(table);
    if (this.hint && (this.hint.revision !== table?.revision || table.outcome)) this.dropHint();
    this.context.changed();
  }
}
