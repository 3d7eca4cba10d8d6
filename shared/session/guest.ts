import type { Context } from '../app/engine';
import { type Connection, UNMET } from '../app/session-view';
import { ok, type Problem, type Result } from '../base/result';
import { hex, parseValue } from '../base/schema';
import type { GameSettings } from '../games/registry';
import type { Viewer } from '../games/seat';
import { type Address, sameAddress } from '../link/address';
import type { Link } from '../link/link';
import type { Message } from '../link/message';
import { makeGreeting } from '../protocol/greeting';
import type { Journal } from '../store/journal';
import type { LocalState } from '../store/local-state';
import type { Action, LeaveMode, TableEvent } from '../table/event';
import type { Header } from '../table/header';
import { HOST, type Wish } from '../table/match';
import { CLAIM_AFTER_MS, TOO_SOON_TO_CLAIM } from '../table/ruling';
import { isOver } from '../table/table';
import { NOT_RESUMED } from './remote';
import { Visit } from './visit';

export interface Proposal {
  settings: GameSettings;
  wish: Wish;
}

/** The dialling side of a direct game: first it invites, and once welcomed it always resumes. */
export class GuestSession extends Visit {
  readonly proposal: Proposal;
  private secret: string | undefined;
  private toldWatchable = false;

  constructor(context: Context, addresses: Address[], start: Proposal | Journal) {
    super(context, addresses, 'play');
    this.proposal = 'wish' in start ? start : { settings: start.header.settings, wish: 'either' };
    if ('wish' in start) return;
    this.secret = start.own.secret;
    this.restore(start);
  }

  get link(): Link {
    return this.tether.link;
  }

  /** Still inviting: nobody has accepted, refused or been given up on. */
  get isCalling(): boolean {
    return !this.secret && !this.fault && !this.closed;
  }

  override get connection(): Connection {
    const connection = super.connection;
    const { table, frozenAt } = this;
    if (connection.link !== 'reconnecting' || !table || isOver(table) || frozenAt === null) return connection;
    return { ...connection, claimInMs: Math.max(0, frozenAt + CLAIM_AFTER_MS - this.context.world.now()) };
  }

  /** With the referee out of reach, the guest notes its claim, and tells it when they next meet. */
  override act(act: Action): Result<null> {
    if (act.kind !== 'claim') return super.act(act);
    if (this.kept?.own.unmet) return UNMET;
    if (this.connection.claimInMs !== 0) return TOO_SOON_TO_CLAIM;
    this.kept?.note({ ended: 'claim' });
    this.tether.redial();
    return ok(null);
  }

  override close(how: LeaveMode): void {
    // An acceptance may be on its way, and the host should not be left waiting.
    if (!this.table) this.link.send(['Exit', '0']);
    super.close(how);
  }

  /** The host has called from here, and has no link to us. */
  recalled(from: Address): void {
    this.addresses = [from];
    if (this.link.phase === 'open' && !this.link.isUp) this.tether.redial();
    else this.link.check();
  }

  override get watchable(): boolean {
    return this.context.watchable();
  }

  /** Spectators sit at the host's table, and are sent there. */
  override admitSpectator(link: Link, name: string): void {
    if (!this.table) {
      super.admitSpectator(link, name);
      return;
    }
    link.send(['Elsewhere', JSON.stringify(this.link.address)]);
    link.close();
  }

  override enforceWatchable(): void {
    if (this.toldWatchable === this.watchable) return;
    this.toldWatchable = !this.toldWatchable;
    this.link.send(['Watchable', this.toldWatchable ? '1' : '0']);
  }

  protected greeting(): Message {
    const { context, kept, secret, watchable } = this;
    this.toldWatchable = watchable;
    if (!kept || !secret) {
      return makeGreeting({
        verb: 'Invite',
        player: context.me(),
        node: context.endpoint.node,
        ...this.proposal,
        watchable,
      });
    }
    const { match, number } = kept.header;
    return makeGreeting({ verb: 'Resume', match, number, secret, watchable, ended: kept.own.ended });
  }

  protected override wayBack(): Partial<LocalState> {
    return { secret: this.secret, address: this.link.address, origin: this.kept?.own.origin ?? this.context.origin };
  }

  /** A host who never heard us leave answers a new invitation with the same game, which is then on again. */
  protected override keepRecord(header: Header, seat: Viewer, events: TableEvent[]): void {
    const invited = !this.kept;
    super.keepRecord(header, seat, events);
    if (invited && !this.closed) this.journal?.note({ ended: undefined, ...this.wayBack() });
  }

  protected override elsewhere(): Address[] {
    return this.kept ? this.context.neighbours.addressesOf(this.kept.header.players[HOST].id) : [];
  }

  /** A game is not given up on a refusal: the host's old address may have a new owner. */
  protected override denied(reason: Problem): void {
    if (!this.kept) {
      super.denied(reason);
      return;
    }
    const seen = this.elsewhere();
    const moved = seen.length > 0 && !seen.some((address) => sameAddress(address, this.link.address));
    if (moved) this.addresses = seen;
    this.fault = moved || reason.code === NOT_RESUMED.code ? null : reason;
    this.changed();
  }

  protected override receive(message: Message): void {
    if (this.kept) this.fault = null;
    if (message[0] === 'Welcome') this.secret = parseValue(hex(16), message[1]) ?? undefined;
    else super.receive(message);
  }
}
