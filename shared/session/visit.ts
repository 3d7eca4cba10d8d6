import type { Context } from '../app/engine';
import { type Connection, Session } from '../app/session-view';
import { type Problem, problem, type Result, refuse } from '../base/result';
import type { Cancel } from '../base/world';
import type { Viewer } from '../games/seat';
import { type Address, makeAddress } from '../link/address';
import type { Link } from '../link/link';
import type { Message } from '../link/message';
import { ReconnectingLink } from '../link/reconnecting-link';
import type { Journal } from '../store/journal';
import type { LocalState } from '../store/local-state';
import type { Action, LeaveMode, TableEvent } from '../table/event';
import { gameId, type Header } from '../table/header';
import { isDeserted } from '../table/table';

export const NOT_CONNECTED = refuse(
  'not-connected',
  'That needs the connection, which is down.',
  '连接已中断，暂时无法操作。',
);

/** A player who has not answered by then is not there. A hall is waited for without end, as it may open late. */
const CALL_MS = 120_000;

const NO_ANSWER = problem(
  'no-answer',
  'Nobody answered for two minutes. Check the address, the port and the firewall.',
  '两分钟内无人回应。请检查地址、端口和防火墙。',
);

/** A stay at a table that another machine referees: as a guest, a spectator, or in a hall. */
export abstract class Visit extends Session {
  protected readonly tether: ReconnectingLink;
  protected fault: Problem | null = null;
  protected kept: Journal | null = null;
  /** How we went, once we have. */
  protected closed: LeaveMode | null = null;
  private readonly began: number;
  private readonly stopCalling: Cancel;
  private downSince: number | null;

  constructor(
    context: Context,
    /** Where the referee may be, the likeliest first. */
    public addresses: Address[],
    private readonly purpose: 'play' | 'watch' | 'hall',
  ) {
    super(context);
    this.began = this.downSince = context.world.now();
    this.replica.send = (message) => this.tether.link.send(message);
    this.tether = new ReconnectingLink(context.world, context.endpoint, {
      addresses: () => [...this.addresses, ...this.elsewhere()],
      greeting: (link) => {
        this.replica.live = false;
        return this.greeting(link);
      },
      message: (message) => this.receive(message),
      change: () => this.changed(),
      denied: (reason) => this.denied(reason),
    });
    this.stopCalling = context.world.after(CALL_MS, () => {
      const { calling } = this.connection;
      if (calling && !calling.answered && purpose !== 'hall') this.denied(NO_ANSWER);
    });
  }

  protected abstract greeting(link: Link): Message;

  /** What the journal needs in order to come back to this table. */
  protected wayBack(): Partial<LocalState> {
    return {};
  }

  /** Where discovery has seen the referee. */
  protected elsewhere(): Address[] {
    return [];
  }

  get journal(): Journal | null {
    return this.kept;
  }

  /** The far end has let us in on the present link. */
  protected get isIn(): boolean {
    return this.replica.live;
  }

  get connection(): Connection {
    const { link } = this.tether;
    const { table } = this;
    const fault = this.fault ?? this.replica.fault;
    if (fault || (table && isDeserted(table))) return { link: 'closed', fault };
    if (table)
      return this.downSince === null ? { link: 'connected', roundTripMs: link.roundTripMs } : { link: 'reconnecting' };
    const addresses = this.addresses.map(makeAddress);
    const ms = this.context.world.now() - this.began;
    return { link: 'waiting', calling: { addresses, answered: link.isUp, ms, purpose: this.purpose } };
  }

  protected override get frozenAt(): number | null {
    return this.downSince;
  }

  /** A move waits for the connection to return. Anything else would be lost or stale by then. */
  override act(act: Action): Result<null> {
    return this.table && this.downSince !== null && act.kind !== 'move' ? NOT_CONNECTED : super.act(act);
  }

  close(how: LeaveMode): void {
    this.closed = how;
    this.stopCalling();
    if (this.replica.seat !== null) this.replica.request({ kind: how });
    this.kept?.note(this.standing(this.kept.own));
    this.tether.close();
  }

  protected restore(journal: Journal): void {
    this.kept = journal;
    journal.reopen();
    this.replica.restore(journal.table, journal.own.seat);
    this.downSince = this.context.world.now();
    this.changed();
  }

  protected receive(message: Message): void {
    this.replica.receive(message);
  }

  protected denied(reason: Problem): void {
    this.fault = reason;
    this.tether.close();
    this.changed();
  }

  protected override changed(): void {
    const { link } = this.tether;
    if (link.isUp && this.isIn) {
      this.downSince = null;
      this.addresses = [link.address];
      if (!this.closed) this.kept?.note({ address: link.address });
    } else {
      if (link.phase !== 'open' && !this.closed) this.replica.live = false;
      this.downSince ??= link.lostSince ?? this.context.world.now();
    }
    if (this.replica.fault || this.isFinished) this.tether.close();
    super.changed();
  }

  /** There is nothing more to hear from the far end. */
  protected get isFinished(): boolean {
    return this.replica.table !== null && isDeserted(this.replica.table) && this.tether.link.phase !== 'open';
  }

  protected override keepRecord(header: Header, seat: Viewer, events: TableEvent[]): void {
    const { archive, origin } = this.context;
    const before = this.kept;
    const id = gameId(header);
    if (before?.id !== id) {
      const cleared = before?.header.match === header.match ? before.own.cleared : undefined;
      const own: LocalState = { seat, origin, cleared, ...this.standing(), ...this.wayBack() };
      this.kept = seat === null ? null : (archive.open(id) ?? archive.create(header, own));
      this.kept?.note({ status: own.status });
      before?.note({ status: 'closed' });
    }
    this.kept?.adopt(header, events);
    // The referee heard our claim in the greeting, and its record is the answer.
    if (this.kept?.own.ended === 'claim' && !this.closed) this.kept.note({ ended: undefined });
  }

  /** A link that is closing and its successor may both bring an event to one journal. */
  protected override keepEvent(event: TableEvent): void {
    const { kept, replica } = this;
    if (kept && kept.events.length + 1 === replica.table?.eventCount) kept.append(event);
  }

  /** Our leaving is noted in case it never arrives. */
  private standing(own?: LocalState): Pick<LocalState, 'status' | 'ended'> {
    if (this.closed === 'leave') return { status: 'closed', ended: own?.ended ?? 'leave' };
    return { status: this.closed ? 'adjourned' : 'open' };
  }
}
