import type { Context } from '../app/engine';
import { type Connection, NOT_WATCHABLE, Session } from '../app/session-view';
import { problem, type Result } from '../base/result';
import type { Replica } from '../client/replica';
import type { Link } from '../link/link';
import { type Attendee, Referee } from '../server/referee';
import type { Journal } from '../store/journal';
import type { Action, LeaveMode } from '../table/event';
import { GUEST, HOST } from '../table/match';

const MAX_SPECTATORS = 32;

/** Whoever or whatever sits opposite the host. */
export interface Opponent {
  readonly connection: Connection;
  /** Whether they let others watch. */
  readonly watchable: boolean;
  /** Their replica, while it is they who are at this screen. */
  readonly atScreen?: Replica | null;
  /** Takes an act of the person at the screen that is not simply the host's own request. */
  intercept?(act: Action, host: Replica): Result<null> | null;
  retry?(): void;
  close(): void;
}

/** Keeps a link's far end at the table for as long as the link lasts. */
export function seatLink(link: Link, attendee: Attendee, changed: () => void): void {
  link.listener = {
    message: attendee.receive,
    change: () => {
      attendee.refresh();
      changed();
    },
    closed: () => {
      attendee.dismiss();
      changed();
    },
  };
}

/** A game refereed here. Our own player is at the table like any other, and sees only what their seat may. */
export class HostSession extends Session {
  private readonly referee: Referee;
  readonly opponent: Opponent;
  private readonly spectators = new Set<Link>();

  constructor(context: Context, journal: Journal, seatOpponent: (referee: Referee) => Opponent) {
    super(context);
    journal.reopen();
    this.referee = new Referee(context.world, context.archive, journal);
    this.replica.join(this.referee, HOST, journal.header.players[HOST].name);
    this.opponent = seatOpponent(this.referee);
  }

  get journal(): Journal {
    return this.referee.journal;
  }

  get connection(): Connection {
    const { connection } = this.opponent;
    return this.referee.table.left[GUEST] ? { link: 'closed' } : connection;
  }

  override get watchable(): boolean {
    return this.context.watchable() && this.opponent.watchable;
  }

  protected override get front(): Replica {
    return this.opponent.atScreen ?? this.replica;
  }

  override act(act: Action): Result<null> {
    return this.opponent.intercept?.(act, this.replica) ?? super.act(act);
  }

  override retry(): void {
    this.opponent.retry?.();
  }

  override admitSpectator(link: Link, name: string): void {
    if (!this.watchable) {
      link.deny(NOT_WATCHABLE);
    } else if (this.spectators.size >= MAX_SPECTATORS) {
      link.deny(problem('full', 'That game is full of spectators.', '该对局的观众已满。'));
    } else {
      this.spectators.add(link);
      seatLink(
        link,
        this.referee.admit(link, null, name),
        () => link.phase === 'closed' && this.spectators.delete(link),
      );
    }
  }

  override enforceWatchable(): void {
    if (!this.watchable) for (const link of this.spectators) link.deny(NOT_WATCHABLE);
  }

  close(how: LeaveMode): void {
    this.referee.impose({ kind: how }, HOST);
    this.journal.note({ status: how === 'leave' ? 'closed' : 'adjourned' });
    this.opponent.close();
    for (const link of this.spectators) link.close();
    this.referee.close();
  }
}
