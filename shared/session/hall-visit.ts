import { hash } from '../base/hash';
import { ok, type Problem, type Result } from '../base/result';
import { parseJson } from '../base/schema';
import { Admission, type Entry, Place, Post, type Wanted } from '../hall/protocol';
import { IMPOSTOR, PASSWORD_NEEDED, REGISTRATION_NEEDED, STOPPED } from '../hall/refusals';
import { checkPassword, exchangeOf, hallSignature, makeProof, makeVerifier } from '../hall/scram';
import type { Address } from '../link/address';
import type { Link } from '../link/link';
import type { Journal } from '../store/journal';
import type { Own } from '../store/own';
import { checkChat } from '../table/ruling';
import { isDeserted } from '../table/table';
import type { Message } from '../wire/message';
import type { Context } from './context';
import { Lobby } from './lobby';
import { UNKNOWN_GAME } from './remote';
import type { Connection } from './session';
import { NOT_CONNECTED, Visit } from './visit';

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
  lobby: Lobby | null = null;
  hallId: string | undefined;
  private password: string | undefined;
  private wanted: Wanted | undefined;
  /** Of the present link: what we said, and how far we have got in. */
  private entry: { link: Link; sent: Entry; signature?: string; admitted: boolean } | null = null;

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
    const checked = checkPassword(password);
    if (!checked.ok) return checked;
    const salt = this.context.world.token(16);
    const verifier = makeVerifier(await this.context.world.stretch(password, salt), salt);
    this.password = password;
    this.tether.link.send(['Register', JSON.stringify(verifier)]);
    return this.tether.link.isUp ? ok(null) : NOT_CONNECTED;
  }

  override close(how: 'leave' | 'adjourn'): void {
    if (how === 'leave') this.stand();
    super.close(how);
  }

  protected override get isIn(): boolean {
    return this.entry?.link === this.tether.link && this.entry.admitted && (this.replica.live || !this.replica.table);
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
    const sent = { player: context.me(), key, nonce: context.world.token(16), game, wanted: this.wanted };
    this.entry = { link, sent, admitted: false };
    return ['Enter', JSON.stringify(sent)];
  }

  protected wayBack(): Partial<Own> {
    return { hall: this.hallId, address: this.tether.link.address };
  }

  protected elsewhere(): Address[] {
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
    else if (verb === 'Challenge') void this.prove(first, second);
    else if (verb === 'Enrol') void this.enrol();
    else if (verb === 'Entered') this.receiveAdmission(first);
    else if (verb === 'Registered' && this.lobby) this.lobby.registered = true;
    else if (verb === 'Place') this.receivePlace(parseJson(Place, first));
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

  private async prove(salt: string, nonce: string): Promise<void> {
    const { entry, password, hallId = '' } = this;
    if (!entry || entry.signature) return;
    if (!password) return this.denied(PASSWORD_NEEDED);
    entry.signature = 'awaited';
    const stretched = await this.context.world.stretch(password, salt);
    const exchange = exchangeOf(hallId, entry.sent.player.name, entry.sent.nonce, nonce);
    entry.signature = hallSignature(makeVerifier(stretched, salt), exchange);
    entry.link.send(['Proof', makeProof(stretched, exchange)]);
  }

  private async enrol(): Promise<void> {
    if (!this.password) return this.denied(REGISTRATION_NEEDED);
    const sent = await this.register(this.password);
    if (!sent.ok) this.denied(sent.problem);
  }

  private receiveAdmission(json: string): void {
    const admission = parseJson(Admission, json);
    if (!admission || !this.entry) return;
    if (admission.signature !== this.entry.signature) {
      this.denied(IMPOSTOR);
      return;
    }
    this.entry.admitted = true;
    // A table that we only looked at may be gone by now. If it is not, it is told again.
    if (!this.entry.sent.game) this.leaveTable();
    this.lobby = Object.assign(new Lobby(admission.name, admission.registered), { place: this.lobby?.place ?? null });
    if (this.password && !admission.registered) void this.enrol();
  }

  private receivePlace(place: Place): void {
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
