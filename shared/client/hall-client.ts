import type { Context } from '../app/engine';
import type { Connection } from '../app/session-view';
import { hash } from '../base/hash';
import { ok, type Problem, type Result } from '../base/result';
import { parseJson } from '../base/schema';
import type { Address } from '../link/address';
import type { Link } from '../link/link';
import type { Message } from '../link/message';
import { Admission, Post, RoomPlace, type Wanted } from '../protocol/hall';
import { IMPOSTOR, PASSWORD_NEEDED, REGISTRATION_NEEDED, STOPPED } from '../protocol/refusals';
import { newVerifier } from '../protocol/scram';
import { UNKNOWN_GAME } from '../session/remote';
import { NOT_CONNECTED, Visit } from '../session/visit';
import type { Journal } from '../store/journal';
import type { LocalState } from '../store/local-state';
import type { LeaveMode } from '../table/event';
import { checkChat } from '../table/ruling';
import { isDeserted } from '../table/table';
import { Lobby, type LobbyView } from './lobby';
import { SignIn } from './sign-in';

export interface HallPlan {
  /** The profile's lasting secret, from which its key to each hall is made. */
  secret: string;
  /** Signs in to a registered nickname, or registers a free one. It stays in memory only. */
  password?: string;
  wanted?: Wanted;
  resuming?: Journal;
}

/** A stay in a hall: in its lobby, and at its tables. */
export class HallVisit extends Visit {
  hallId: string | undefined;
  private lobby: Lobby | null = null;
  private password: string | undefined;
  private wanted: Wanted | undefined;
  private signIn: SignIn | null = null;

  constructor(
    context: Context,
    addresses: Address[],
    private readonly plan: HallPlan,
  ) {
    super(context, addresses, 'hall');
    [this.password, this.wanted, this.hallId] = [plan.password, plan.wanted, plan.resuming?.own.hall];
    if (plan.resuming) this.restore(plan.resuming);
  }

  override get connection(): Connection {
    const connection = super.connection;
    if (connection.link !== 'waiting' || !this.lobby) return connection;
    return this.frozenAt === null
      ? { link: 'connected', roundTripMs: this.tether.link.roundTripMs }
      : { link: 'reconnecting' };
  }

  /** Even the lobby is a place to be left first. */
  override get isFree(): boolean {
    return this.connection.fault != null;
  }

  override lobbyView(): LobbyView | null {
    return this.lobby?.view() ?? null;
  }

  go(wanted: Wanted): Result<null> {
    return this.ask(['Go', JSON.stringify(wanted)], () => {
      this.wanted = wanted;
    });
  }

  /** Back to the lobby, giving up any seat. */
  stand(): Result<null> {
    return this.ask(['Stand'], () => {
      this.wanted = undefined;
    });
  }

  say(typed: string): Result<null> {
    const line = checkChat(typed);
    return line.ok ? this.ask(['Say', line.value]) : line;
  }

  /** Registers our nickname, or changes its password. */
  async register(password: string): Promise<Result<null>> {
    const verifier = await newVerifier(this.context.world, password);
    if (!verifier.ok) return verifier;
    this.password = password;
    this.tether.link.send(['Register', JSON.stringify(verifier.value)]);
    return this.tether.link.isUp ? ok(null) : NOT_CONNECTED;
  }

  override close(how: LeaveMode): void {
    if (how === 'leave') this.stand();
    super.close(how);
  }

  protected override get isIn(): boolean {
    return this.signIn?.link === this.tether.link && this.signIn.admitted && (this.replica.live || !this.replica.table);
  }

  /** The hall goes on when a table ends. */
  protected override get isFinished(): boolean {
    return false;
  }

  protected greeting(link: Link): Message {
    const { context } = this;
    this.hallId = link.peer ?? undefined;
    const unfinished = context.archive.current.find(({ journal }) => journal.own.hall === this.hallId)?.journal;
    if (unfinished && !this.kept) this.restore(unfinished);
    const key = hash(`${this.plan.secret} ${this.hallId}`);
    const header = this.kept?.own.status === 'closed' ? undefined : this.kept?.header;
    const game = header && { match: header.match, number: header.number };
    const entry = { player: context.me(), key, nonce: context.world.token(16), game, wanted: this.wanted };
    this.signIn = new SignIn(context.world, link, entry);
    return ['Enter', JSON.stringify(entry)];
  }

  protected override wayBack(): Partial<LocalState> {
    return { hall: this.hallId, address: this.tether.link.address };
  }

  protected override elsewhere(): Address[] {
    return this.hallId ? this.context.neighbours.addressesOf(this.hallId) : [];
  }

  protected override denied(reason: Problem): void {
    if (reason.code === STOPPED.code) this.context.report(reason);
    else super.denied(reason);
  }

  protected override receive(message: Message): void {
    const [verb, first = '', second = ''] = message;
    const post = verb === 'Post' && parseJson(Post, first);
    if (post) this.lobby?.add(post);
    else if (verb === 'Challenge') this.prove(first, second);
    else if (verb === 'Enrol') void this.enrol();
    else if (verb === 'Entered') this.receiveAdmission(first);
    else if (verb === 'Registered' && this.lobby) this.lobby.registered = true;
    else if (verb === 'Place') this.receivePlace(parseJson(RoomPlace, first));
    else {
      super.receive(message);
      this.followTable();
    }
    this.changed();
  }

  private ask(message: Message, note = (): void => {}): Result<null> {
    if (this.frozenAt !== null) return NOT_CONNECTED;
    note();
    this.tether.link.send(message);
    return ok(null);
  }

  private prove(salt: string, nonce: string): void {
    const { signIn, password } = this;
    if (!signIn || signIn.challenged) return;
    if (password) void signIn.prove(password, salt, nonce);
    else this.denied(PASSWORD_NEEDED);
  }

  private async enrol(): Promise<void> {
    if (!this.password) return this.denied(REGISTRATION_NEEDED);
    const sent = await this.register(this.password);
    if (!sent.ok) this.denied(sent.problem);
  }

  private receiveAdmission(json: string): void {
    const admission = parseJson(Admission, json);
    if (!admission || !this.signIn) return;
    if (!this.signIn.trusts(admission.signature)) {
      this.denied(IMPOSTOR);
      return;
    }
    this.signIn.admitted = true;
    this.context.retract(STOPPED);
    // A table that we only looked at may be gone by now. If it is not, it is told again.
    if (!this.signIn.entry.game) this.leaveTable();
    this.lobby = Object.assign(new Lobby(admission.name, admission.registered), { place: this.lobby?.place ?? null });
    if (this.password && !admission.registered) void this.enrol();
  }

  private receivePlace(place: RoomPlace): void {
    const { lobby, replica, kept } = this;
    if (!lobby) return;
    const moved = !place || (lobby.place !== null && lobby.place.room !== place.room);
    const satDownAgain = place?.seat != null && replica.table !== null && isDeserted(replica.table);
    lobby.place = place;
    if (!moved && !satDownAgain) return;
    if (kept && replica.table && !isDeserted(replica.table)) this.context.report(UNKNOWN_GAME);
    this.leaveTable();
  }

  private leaveTable(): void {
    this.kept?.note({ status: 'closed' });
    this.kept = null;
    this.replica.clear();
  }

  private followTable(): void {
    const { table, seat, live } = this.replica;
    if (!table || seat === null || !live) return;
    // From here on the hall keeps our seat, and we do not sit down afresh on coming back.
    this.wanted = undefined;
    if (isDeserted(table)) this.kept?.note({ status: 'closed' });
    else if (this.kept?.own.ended) this.stand();
  }
}
