import { fail, ok, type Problem, type Result } from '../base/result';
import type { World } from '../base/world';
import type { Link } from '../link/link';
import { canPlay, checkCanFollow, THEIRS_TOO_OLD } from '../protocol/capabilities';
import { makeGreeting } from '../protocol/greeting';
import { type Admission, expandPost, hallSecret, type Wanted } from '../protocol/hall';
import { makeClientMessage, type Refusal, type ServerMessage } from '../protocol/messages';
import { ELSEWHERE, NO_TOURNAMENT, STOPPED } from '../protocol/refusals';
import { newCredential } from '../protocol/scram';
import type { Credentials } from '../store/credentials';
import type { Journal } from '../store/journal';
import type { Action, LeaveMode } from '../table/event';
import type { Player } from '../table/header';
import { isDeserted } from '../table/table';
import { Connection, type Destination, type Dialler, NOT_CONNECTED } from './connection';
import { HallTable } from './hall-table';
import { Lobby, type LobbyView } from './lobby';
import { LobbyOutbox } from './lobby-outbox';
import { Registration } from './registration';
import type { ResultSync } from './results';
import { SignIn } from './sign-in';
import { notDelivered, type TableClient, type TableClientOptions } from './table-client';

/** Who enters a hall, and with what. */
export interface HallIdentity {
  world: World;
  /** Fixed for the whole stay, as the name is the account. */
  player: Player;
  /** The profile's lasting secret, from which its secret for each hall is made. */
  secret: string;
  credentials: Credentials;
}

export interface HallPlan {
  /** Signs in to a registered nickname, or registers a free one. It is forgotten once we are in. */
  password?: string;
  wanted?: Wanted;
  /** Only to show the lobby, as a projector does. The organiser's own has a `pass`. */
  screen?: true;
  pass?: string;
}

/** A stay in a hall: signing in, the lobby, and one table after another. */
export class HallClient {
  readonly kind = 'hall';
  readonly connection: Connection;
  /** The organiser has stopped the hall, and it has not let us in since. */
  isStopped = false;
  lobby: Lobby | null = null;
  private readonly table: HallTable;
  private readonly lines: LobbyOutbox;
  /** null once the hall has let us in on the present link. */
  private signIn: SignIn | null = null;
  private registration: Registration | null = null;

  constructor(
    dialler: Dialler,
    private readonly options: TableClientOptions,
    private readonly results: ResultSync,
    readonly identity: HallIdentity,
    destination: Destination,
    private plan: HallPlan,
  ) {
    this.connection = new Connection(dialler, destination, 'hall', {
      greet: (link) => this.greet(link),
      receive: (message) => this.receive(message),
      denied: (reason) => this.denied(reason),
      changed: () => this.followConnection(),
    });
    const { connection } = this;
    const route = () => (connection.farId ? { hall: connection.farId, ...connection.route } : null);
    this.table = new HallTable(options, connection.send, route);
    this.lines = new LobbyOutbox(identity.world, connection);
  }

  get client(): TableClient {
    return this.table.client;
  }

  /** A registered name is an account, and a seat has its name until it is given up. */
  get mayChangeName(): boolean {
    return this.lobby?.registered === false && this.table.place === null;
  }

  /** The player has entered from another device, where any game of theirs goes on. */
  get isReplaced(): boolean {
    const { state } = this.connection;
    return state.phase === 'refused' && state.reason.code === ELSEWHERE.code;
  }

  lobbyView(): LobbyView | null {
    return this.lobby?.view(this.table.place, this.lines.waiting, this.connection.lostSince) ?? null;
  }

  resume(journal: Journal): void {
    this.table.resume(journal);
    this.connection.markRestored();
  }

  act(action: Action): Result<null> {
    const followed = checkCanFollow(this.connection.openLink, action);
    return followed.ok ? this.client.request(action) : followed;
  }

  /** Where we want to be is said again on each new link, until a game has begun there. */
  go(wanted: Wanted): Result<null> {
    const { connection } = this;
    if (!connection.isConnected) return NOT_CONNECTED;
    if (!canPlay(connection.link, wanted.settings) && wanted.seat !== 'watch') return fail(THEIRS_TOO_OLD);
    this.plan = { ...this.plan, wanted };
    connection.send(makeClientMessage({ verb: 'Go', wanted }));
    return ok(null);
  }

  /** Back to the lobby, giving up any seat. The journal notes it, in case the hall does not hear. */
  stand(): Result<null> {
    if (!this.connection.isConnected) return NOT_CONNECTED;
    this.plan = { ...this.plan, wanted: undefined };
    this.table.journal?.transition('leave');
    this.sendStand();
    return ok(null);
  }

  /** Enters the hall's tournament, or withdraws from its later rounds. */
  takePart(wanted: boolean): Result<null> {
    if (!this.connection.isConnected) return NOT_CONNECTED;
    if (!this.lobby?.participation) return NO_TOURNAMENT;
    this.connection.send(makeClientMessage({ verb: 'TakePart', wanted }));
    return ok(null);
  }

  say(typed: string): Result<null> {
    return this.lines.say(typed);
  }

  /** Registers our nickname, or changes its password. */
  async register(password: string): Promise<Result<null>> {
    const { world, credentials } = this.identity;
    if (this.signIn || !this.connection.link.isUp) return NOT_CONNECTED;
    this.cancelRegistration();
    const { link } = this.connection;
    const registration = new Registration(world, link, (credential) =>
      credentials.remember(link.farEnd.id, credential),
    );
    this.registration = registration;
    registration.begin(await newCredential(world, password));
    return registration.result;
  }

  cancelRegistration(): void {
    this.registration?.cancel();
  }

  close(wanted: LeaveMode): void {
    const { connection, client } = this;
    const mode = this.isReplaced && this.table.isUnfinished ? 'adjourn' : wanted;
    if (mode === 'leave') this.sendStand();
    else client.announceLeaving(mode);
    this.table.recorder.leave(mode);
    connection.close();
  }

  private sendStand(): void {
    const match = this.table.place?.match ?? this.table.journal?.header.match;
    this.connection.send(makeClientMessage({ verb: 'Stand', match }));
  }

  private greet(link: Link): void {
    const { table, options, plan } = this;
    const { world, player, secret, credentials } = this.identity;
    const hallId = link.farEnd.id;
    const isHere = ({ local }: Journal): boolean => local.role === 'hall-player' && local.hall === hallId;
    const unfinished = options.archive.unclosedJournals.find(isHere);
    if (unfinished && !table.journal) this.resume(unfinished);
    table.client.restart(player.name);
    const wanted = plan.wanted && canPlay(link, plan.wanted.settings) ? plan.wanted : undefined;
    if (wanted !== plan.wanted) options.refused(THEIRS_TOO_OLD);
    const request = {
      player,
      secret: hallSecret(secret, hallId),
      nonce: world.token(16),
      game: table.lastSeen,
      wanted,
      screen: plan.screen,
      pass: plan.pass,
    };
    this.signIn = new SignIn(world, credentials, link, request, plan.password);
    link.send(makeGreeting({ verb: 'Enter', ...request }));
  }

  private receive(message: ServerMessage): void {
    const refuseIf = (reason: Problem | null): unknown => reason && this.connection.giveUp(reason);
    switch (message.verb) {
      case 'Challenge':
        void this.signIn?.prove(message.salt, message.nonce).then(refuseIf);
        break;
      case 'Enrol':
        void this.signIn?.enrol().then(refuseIf);
        break;
      case 'Entered':
        this.enter(message.admission);
        break;
      case 'Registered':
        if (this.lobby) this.lobby.registered = true;
        this.registration?.receiveAnswer();
        break;
      case 'Posts':
        for (const short of message.batch) this.lobby?.add(expandPost(short));
        break;
      case 'Tournament':
        if (this.lobby) this.lobby.participation = message.participation;
        break;
      case 'Announce':
        if (this.lobby) this.lobby.announcement = message.announcement;
        break;
      case 'Verdicts':
        this.results.takeVerdicts(
          message.verdicts,
          { ...this.connection.destination, addresses: [this.connection.link.address] },
          (journal) => this.table.showCorrected(journal),
        );
        break;
      case 'Said':
        this.lines.take(message.receipt);
        break;
      case 'Place':
        this.table.moveTo(message.place);
        break;
      case 'Refuse':
        this.receiveRefusal(message);
        break;
      default:
        this.client.receive(message);
        if (message.verb === 'Live' || message.verb === 'Event') this.followTable();
    }
    this.admitIfCaughtUp();
    this.options.changed();
  }

  private enter(admission: Admission): void {
    const { signIn, table, connection } = this;
    const { password } = this.plan;
    if (!signIn) return;
    const signedIn = signIn.finish(admission);
    if (!signedIn.ok) {
      connection.giveUp(signedIn.problem);
      return;
    }
    this.signIn = null;
    connection.pinAs(admission.name);
    this.isStopped = false;
    this.lobby = new Lobby(this.identity.world, admission, connection.link.farEnd.key, this.identity.player);
    this.plan = { ...this.plan, password: undefined };
    // A table that we only looked at may be gone by now. If it is not, it is told again.
    if (!table.journal) table.client.forgetTable();
    this.lines.resend();
    if (password && !admission.registered) {
      void this.register(password).then((registered) => registered.ok || this.options.refused(registered.problem));
    }
  }

  /** With a game of our own here, we are not back until the hall has told it, or has put us elsewhere. */
  private admitIfCaughtUp(): void {
    const { table, live, fault } = this.client.replica;
    if (fault) this.connection.giveUp(fault);
    const isCaughtUp = this.lobby && !this.signIn && (live || !table);
    if (isCaughtUp && !this.connection.isConnected) this.connection.admit();
  }

  private receiveRefusal(refusal: Refusal): void {
    const { problem, about } = refusal;
    if (about === 'register' && this.registration?.receiveAnswer(fail(problem))) return;
    const text = this.lines.take(about);
    if (text === undefined) this.client.receive(refusal);
    else this.options.refused(problem, { kind: 'talk', text });
  }

  private followTable(): void {
    const { table, seat, live } = this.client.replica;
    if (!table || seat === null || !live) return;
    // From here on the hall keeps our seat, and we do not sit down afresh on coming back.
    this.plan = { ...this.plan, wanted: undefined };
    if (isDeserted(table)) this.table.recorder.journal?.transition('close');
    else if (this.table.hasLeftUnheard) this.sendStand();
  }

  private denied(reason: Problem): void {
    this.isStopped = reason.code === STOPPED.code;
    if (this.isStopped) this.connection.retryLater(null);
    else this.connection.giveUp(reason);
  }

  private followConnection(): void {
    const { connection } = this;
    this.registration?.followLink();
    if (connection.isFinished) {
      this.client.abandonRequests();
      for (const text of this.lines.takeAll()) {
        const action = { kind: 'talk', text } as const;
        this.options.refused(notDelivered(action), action);
      }
    }
    if (connection.isConnected) this.table.journal?.update(connection.route);
    this.options.changed();
  }
}
