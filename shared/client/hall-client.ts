import { DONE, fail, type Problem, type Result } from '../base';
import type { GameName } from '../games/registry';
import type { Link } from '../link/link';
import { canPlay, THEIRS_TOO_OLD } from '../protocol/capabilities';
import type { You } from '../protocol/club';
import { makeGreeting } from '../protocol/greeting';
import { type Admission, foldName, hallSecret, type RoomPlace, type Wanted } from '../protocol/hall';
import { makeClientMessage, type Refusal, type ServerMessage } from '../protocol/messages';
import { ELSEWHERE, NO_TOURNAMENT, STOPPED } from '../protocol/refusals';
import { newCredential } from '../protocol/scram';
import type { Credentials } from '../store/credentials';
import type { Action, LeaveMode } from '../table/event';
import type { Player } from '../table/header';
import { checkChat } from '../table/ruling';
import { isDeserted } from '../table/table';
import { type ClientOptions, Connection, type Destination, type Visitor } from './connection';
import { HallTable } from './hall-table';
import { Lobby, type LobbyView } from './lobby';
import { NOT_CONNECTED, Outbox } from './outbox';
import type { ResultSync } from './results';
import { Registration, SignIn } from './sign-in';
import type { TableClient } from './table-client';

export interface HallOptions extends ClientOptions {
  profile: ClientOptions['profile'] & { change(changes: { name: string }): void };
  credentials: Credentials;
  results: ResultSync;
}

export interface HallPlan {
  /** Signs in to a registered nickname, or registers a free one. It is forgotten once we are in. */
  password?: string;
  wanted?: Wanted;
  /** Only to show the lobby, as a projector does. The organiser's own has a `pass`. */
  screen?: true;
  pass?: string;
}

/**
 * How we stand with the hall on the present link. Every new link leads to `signing-in`, and `Entered` from there to
 * `inside`. The last lobby stays on the screen until the next replaces it.
 */
type Stay =
  /** `stopped`: the organiser has stopped the hall. */
  | { phase: 'outside' | 'stopped'; lobby: Lobby | null }
  | { phase: 'signing-in'; lobby: Lobby | null; signIn: SignIn }
  | { phase: 'inside'; lobby: Lobby; registration?: Registration };

/** A line of the lobby's chat. The hall answers it by its receipt, and posts it once however often it is sent. */
interface LobbyLine {
  action: Extract<Action, { kind: 'talk' }>;
  receipt: string;
}

/** A stay in a hall: signing in, the lobby, and one table after another. */
export class HallClient implements Visitor {
  readonly kind = 'hall';
  readonly connection: Connection;
  /** The nickname says which member we are, so only the hall changes it. It is empty until a phone's player has one. */
  player: Player;
  stay: Stay = { phase: 'outside', lobby: null };
  /** The wish that the hall last granted. It stands again if a later one is refused. */
  private granted: Wanted | undefined;
  private readonly table: HallTable;
  private readonly lines: Outbox<LobbyLine>;

  constructor(
    private readonly options: HallOptions,
    destination: Destination,
    private plan: HallPlan,
  ) {
    this.player = options.profile.player;
    this.connection = new Connection(options, destination, 'hall', this);
    this.table = new HallTable(options, this.connection);
    this.lines = new Outbox(options.refused);
  }

  get client(): TableClient {
    return this.table.client;
  }

  /** If a table is on the screen, the hall must first send that game again, or move us away from it. */
  get isCaughtUp(): boolean {
    const { table, live } = this.client.replica;
    return this.stay.phase === 'inside' && (live || !table);
  }

  /** A nickname cannot change while it is a member's, or while its user is in a room. */
  get mayChangeName(): boolean {
    return this.stay.lobby?.you.member === null && this.table.place === null;
  }

  /** The lobby, while the hall can be told things. */
  get openLobby(): Lobby | null {
    return this.stay.phase === 'inside' && this.connection.isConnected ? this.stay.lobby : null;
  }

  /** The player has entered from another device, where any game of theirs goes on. */
  get isReplaced(): boolean {
    const { state } = this.connection;
    return state.phase === 'refused' && state.reason.code === ELSEWHERE.code;
  }

  lobbyView(): LobbyView | null {
    const waiting = this.lines.waiting.map(({ action }) => action.text);
    return this.stay.lobby?.view(this.table.place, waiting, this.connection.lostSince) ?? null;
  }

  act(action: Action): Result<null> {
    return this.connection.request(action);
  }

  /** Where we want to be is said again on each new link, until a game has begun there. */
  go(wanted: Wanted): Result<null> {
    const { connection } = this;
    if (!connection.isConnected) return NOT_CONNECTED;
    if (!canPlay(connection.link, wanted.settings) && wanted.seat !== 'watch') return fail(THEIRS_TOO_OLD);
    this.plan = { ...this.plan, wanted };
    connection.send(makeClientMessage({ verb: 'Go', wanted }));
    return DONE;
  }

  /** Back to the lobby, giving up any seat. The journal notes it, in case the hall does not hear. */
  stand(): Result<null> {
    if (!this.connection.isConnected) return NOT_CONNECTED;
    this.plan = { ...this.plan, wanted: undefined };
    this.table.journal?.transition('leave');
    this.table.stand();
    return DONE;
  }

  /** Enters the hall's tournament, or withdraws from its later rounds. */
  takePart(wanted: boolean): Result<null> {
    if (!this.connection.isConnected) return NOT_CONNECTED;
    if (!this.stay.lobby?.participation) return NO_TOURNAMENT;
    this.connection.send(makeClientMessage({ verb: 'TakePart', wanted }));
    return DONE;
  }

  /** The answer comes in the lobby's `career`. */
  askCareer(game: GameName, offset: number): Result<null> {
    if (!this.openLobby) return NOT_CONNECTED;
    this.connection.send(makeClientMessage({ verb: 'Career', game, offset }));
    return DONE;
  }

  say(typed: string): Result<null> {
    const line = checkChat(typed);
    if (!line.ok) return line;
    if (this.connection.isOver) return NOT_CONNECTED;
    const added = this.lines.add({ action: { kind: 'talk', text: line.value }, receipt: this.options.world.token(8) });
    this.sendLines();
    return added;
  }

  /** Registers our nickname, or changes its password. */
  async register(password: string): Promise<Result<null>> {
    const { stay, options, connection } = this;
    if (stay.phase !== 'inside' || !connection.link.isUp) return NOT_CONNECTED;
    const registration = new Registration(options.world, options.credentials, connection.link);
    stay.registration?.cancel();
    stay.registration = registration;
    registration.begin(await newCredential(options.world, password));
    return registration.result;
  }

  get registration(): Registration | undefined {
    return this.stay.phase === 'inside' ? this.stay.registration : undefined;
  }

  close(wanted: LeaveMode): void {
    const mode = this.isReplaced && this.table.isUnfinished ? 'adjourn' : wanted;
    if (mode === 'leave') this.table.stand();
    else this.client.announceLeaving(mode);
    this.table.recorder.leave(mode);
    this.connection.close();
  }

  greet(link: Link): void {
    const { table, plan } = this;
    const isUnnamed = this.player.name === '';
    const player = isUnnamed ? { ...this.player, name: `Guest ${this.player.id.slice(0, 4)}` } : this.player;
    const { world, profile, credentials, refused } = this.options;
    table.resumeUnfinished(link.farEnd.id);
    table.client.restart(player.name);
    this.lines.restart();
    const wanted = plan.wanted && canPlay(link, plan.wanted.settings) ? plan.wanted : undefined;
    if (wanted !== plan.wanted) refused(THEIRS_TOO_OLD);
    const request = {
      player,
      secret: hallSecret(profile.secret, link.farEnd.id),
      nonce: world.token(16),
      game: table.lastSeen,
      wanted,
      unnamed: isUnnamed || undefined,
      screen: plan.screen,
      pass: plan.pass,
    };
    const signIn = new SignIn(world, credentials, link, request, plan.password);
    this.moveTo({ phase: 'signing-in', lobby: this.stay.lobby, signIn });
    link.send(makeGreeting({ verb: 'Enter', ...request }));
  }

  receive(message: ServerMessage): void {
    const { stay } = this;
    if (stay.phase === 'signing-in') this.receiveWhileSigningIn(stay.signIn, message);
    else if (stay.phase === 'inside') this.receiveInside(stay.lobby, message);
    this.options.changed();
  }

  denied({ code }: Problem): 'retry' | 'give-up' {
    const isStopped = code === STOPPED.code;
    this.moveTo({ phase: isStopped ? 'stopped' : 'outside', lobby: this.stay.lobby });
    return isStopped ? 'retry' : 'give-up';
  }

  changed(): void {
    this.registration?.followLink();
    if (this.connection.isFinished) this.lines.abandon();
  }

  /** A registration belongs to one link, and fails with it. */
  private moveTo(stay: Stay): void {
    this.registration?.fail();
    this.stay = stay;
  }

  private receiveWhileSigningIn(signIn: SignIn, message: ServerMessage): void {
    const giveUpIf = (reason: Problem | null): unknown => reason && this.connection.giveUp(reason);
    if (message.verb === 'Challenge') void signIn.prove(message.salt, message.nonce).then(giveUpIf);
    if (message.verb === 'Enrol') void signIn.enrol().then(giveUpIf);
    if (message.verb !== 'Entered') return;
    const signedIn = signIn.finish(message.admission);
    if (signedIn.ok) this.enter(message.admission);
    else giveUpIf(signedIn.problem);
  }

  private enter(admission: Admission): void {
    const { table, connection, options } = this;
    const { password } = this.plan;
    connection.pinAs(admission.name);
    const lobby = new Lobby(options.world, admission, connection.link.farEnd.key, this.player);
    this.moveTo({ phase: 'inside', lobby });
    this.takeName(admission.you);
    this.plan = { ...this.plan, password: undefined };
    // A table that we only looked at may be gone by now. If it is not, it is told again.
    if (!table.journal) table.client.forgetTable();
    this.sendLines();
    if (password && !admission.registered) {
      void this.register(password).then((registered) => registered.ok || options.refused(registered.problem));
    }
  }

  /** A member's device goes by the member's name, which the organiser may have changed. */
  private takeName({ member, name }: You): void {
    if (!member || foldName(name) === foldName(this.player.name)) return;
    this.player = { ...this.player, name };
    this.options.profile.change({ name });
  }

  private receiveInside(lobby: Lobby, message: ServerMessage): void {
    const { table, connection } = this;
    lobby.receive(message);
    switch (message.verb) {
      case 'You':
        this.takeName(message.you);
        break;
      case 'Registered':
        this.registration?.receiveAnswer();
        break;
      case 'Verdicts': {
        const hall = { id: connection.farId, addresses: [connection.link.address] };
        this.options.results.takeVerdicts(message.verdicts, hall, (journal) => table.showCorrected(journal));
        break;
      }
      case 'Said':
        this.lines.take(({ receipt }) => receipt === message.receipt);
        break;
      case 'Place':
        table.moveTo(message.place);
        this.keepSeat(message.place);
        break;
      case 'Refuse':
        this.receiveRefusal(message);
        break;
      default:
        this.client.receive(message);
        if (message.verb === 'Live' || message.verb === 'Event') this.followTable();
    }
  }

  /** A seat that we have changed to is the one to ask for on a new link. */
  private keepSeat(place: RoomPlace): void {
    const { wanted } = this.plan;
    if (!wanted || wanted.room !== place?.room) {
      this.granted = undefined;
      return;
    }
    this.granted = place.seat === null ? wanted : { ...wanted, seat: place.seat, orOther: true };
    this.plan = { ...this.plan, wanted: this.granted };
  }

  private followTable(): void {
    const { table, seat, live } = this.client.replica;
    if (!table || seat === null || !live) return;
    // From here on the hall keeps our seat, and we do not sit down afresh on coming back.
    this.granted = undefined;
    this.plan = { ...this.plan, wanted: undefined };
    if (isDeserted(table)) this.table.recorder.journal?.transition('close');
    else if (this.table.hasLeftUnheard) this.table.stand();
  }

  private receiveRefusal(refusal: Refusal): void {
    const { problem, about } = refusal;
    if (about === 'register' && this.registration?.receiveAnswer(fail(problem))) return;
    if (about === 'go') this.plan = { ...this.plan, wanted: this.granted };
    const line = this.lines.take(({ receipt }) => receipt === about);
    if (line) this.options.refused(problem, line.action);
    else this.client.receive(refusal);
  }

  private sendLines(): void {
    if (this.stay.phase !== 'inside') return;
    for (const { action, receipt } of this.lines.takeDue())
      this.connection.send(makeClientMessage({ verb: 'Say', text: action.text, receipt }));
  }
}
