import { ok, type Problem, type Result } from '../base/result';
import type { GameSettings } from '../games/registry';
import type { Viewer } from '../games/seat';
import type { Address } from '../link/address';
import type { Link } from '../link/link';
import type { ScannedLink } from '../link/web-socket';
import { canPlay, checkCanFollow, THEIRS_TOO_OLD } from '../protocol/capabilities';
import { makeGreeting, secretProof } from '../protocol/greeting';
import { makeClientMessage, type ServerMessage } from '../protocol/messages';
import { ANOTHER_PLAYER, NOT_RESUMED } from '../protocol/refusals';
import { EXIT_BEFORE_TABLE } from '../protocol/table';
import type { Journal } from '../store/journal';
import { offlineEndingOf } from '../store/local-state';
import type { Action, LeaveMode } from '../table/event';
import { gameRef, type Header, type Player } from '../table/header';
import { GUEST, HOST, type Wish } from '../table/match';
import { isDeserted } from '../table/table';
import { Connection, type Destination, type Dialler } from './connection';
import { Recorder } from './recorder';
import { TableClient, type TableClientOptions } from './table-client';

export interface Proposal {
  settings: GameSettings;
  wish: Wish;
}

/** The player at this machine. */
export interface LocalPlayer {
  me(): Player;
  allowsWatching(): boolean;
  /** Marks the games begun in this run; see `LocalState`. */
  origin: string | undefined;
  scanned?: ScannedLink;
}

/** The dialling side of a direct game: first it invites, and once it has a journal it always resumes. */
export class GuestClient {
  readonly kind = 'guest';
  readonly connection: Connection;
  readonly client: TableClient;
  private readonly recorder: Recorder;
  private secret: string | undefined;
  /** The host has sent the match's secret on the present link. Until then nothing that it says is heard. */
  private isWelcomed = false;
  private hostAllowsWatching = false;
  /** What the host has been told on the present link. */
  private told: { name?: string; watchable?: boolean } = {};

  constructor(
    private readonly dialler: Dialler,
    private readonly options: TableClientOptions,
    private readonly player: LocalPlayer,
    destination: Destination,
    /** null when a saved game is resumed. */
    readonly proposal: Proposal | null,
  ) {
    this.recorder = new Recorder(options.archive, (seat) => {
      const { secret } = this;
      return secret
        ? { role: 'guest', seat, status: 'open', origin: player.origin, secret, ...this.connection.route }
        : null;
    });
    this.connection = new Connection(dialler, destination, 'play', {
      greet: (link) => this.greet(link),
      receive: (message) => this.receive(message),
      denied: (reason) => this.denied(reason),
      changed: () => this.followConnection(),
    });
    this.client = new TableClient(options, this.connection.send, this.recorder);
  }

  /** Still inviting: nobody has accepted, refused or been given up on. */
  get isCalling(): boolean {
    return this.connection.state.phase === 'calling' && !this.secret;
  }

  get isWatchable(): boolean {
    return this.player.allowsWatching() && this.hostAllowsWatching;
  }

  resume(journal: Journal): void {
    this.recorder.resume(journal);
    this.client.resume(journal);
    this.connection.markRestored();
  }

  /** With the referee out of reach, a claim is noted in the journal, and told in the next greeting. */
  act(action: Action): Result<null> {
    const followed = checkCanFollow(this.connection.openLink, action);
    if (!followed.ok) return followed;
    if (action.kind !== 'claim' || this.connection.isConnected) return this.client.request(action);
    this.recorder.journal?.transition('claim');
    this.connection.redial();
    return ok(null);
  }

  /** Someone has called with the game's secret and another key. Unless the host is here, our player is asked. */
  askAbout(link: Link, { id, name }: Player): void {
    if (!this.connection.isConnected) this.connection.keyCheck.ask(link, id, name);
  }

  /** The host has called from this address, and has no link to us. */
  recalled(from: Address): void {
    const { connection } = this;
    connection.addresses = [from];
    if (connection.link.phase === 'open' && !connection.link.isUp) connection.redial();
    else connection.link.check();
  }

  /** Tells the host of any change in our nickname, or in whether we let others watch. */
  sendPreferences(): void {
    const { send } = this.connection;
    const { name } = this.player.me();
    const watchable = this.player.allowsWatching();
    if (!this.secret) return;
    if (watchable !== this.told.watchable) send(makeClientMessage({ verb: 'Watchable', allowed: watchable }));
    if (name !== this.told.name) send(makeClientMessage({ verb: 'Name', name }));
    this.told = { name, watchable };
  }

  close(mode: LeaveMode): void {
    const { client, connection } = this;
    // An acceptance may be on its way, and the host should not be left waiting.
    if (!client.table) connection.send(EXIT_BEFORE_TABLE);
    client.announceLeaving(mode);
    this.recorder.leave(mode);
    connection.close();
  }

  private greet(link: Link): void {
    const { proposal, player } = this;
    const { journal } = this.recorder;
    const watchable = player.allowsWatching();
    this.isWelcomed = false;
    this.client.restart(player.me().name);
    this.told = { watchable, name: journal ? undefined : player.me().name };
    if (journal?.local.role === 'guest') {
      link.send(
        makeGreeting({
          verb: 'Resume',
          ...gameRef(journal.header),
          proof: secretProof(journal.local.secret, link.farEnd),
          watchable,
          ended: offlineEndingOf(journal.local),
        }),
      );
    } else if (proposal && canPlay(link, proposal.settings)) {
      const unfinished = this.options.archive.unclosedJournals.flatMap(({ local, header }) =>
        local.role === 'guest' ? header.match : [],
      );
      const { node } = this.dialler.endpoint;
      const code = player.scanned && link.farEnd.key.startsWith(player.scanned.key) ? player.scanned.code : undefined;
      link.send(makeGreeting({ verb: 'Invite', player: player.me(), node, ...proposal, watchable, unfinished, code }));
    } else {
      this.connection.giveUp(THEIRS_TOO_OLD);
    }
  }

  private receive(message: ServerMessage): void {
    const { client, connection, recorder } = this;
    if (message.verb === 'Welcome') this.receiveWelcome(message.secret);
    if (message.verb === 'Table' && this.isWelcomed && !this.isOurTable(message.header, message.seat))
      connection.giveUp(ANOTHER_PLAYER);
    if (!this.isWelcomed || connection.state.phase === 'refused') return;
    if (message.verb === 'Table') connection.pinAs(message.header.players[HOST].name);
    if (message.verb === 'Watchable') this.hostAllowsWatching = message.allowed;
    const wasInviting = !recorder.journal;
    client.receive(message);
    // A host who never heard us leave answers a new invitation with the same game, which is then on again.
    if (wasInviting && !connection.isOver) {
      recorder.journal?.transition('rejoin');
      recorder.journal?.update({ secret: this.secret });
    }
    if (client.replica.fault) connection.giveUp(client.replica.fault);
    else if (message.verb === 'Live') connection.admit();
  }

  private receiveWelcome(secret: string): void {
    const local = this.recorder.journal?.local;
    if (local?.role === 'guest' && local.secret !== secret) {
      this.connection.retryLater(ANOTHER_PLAYER);
      return;
    }
    this.isWelcomed = true;
    this.secret = secret;
    this.sendPreferences();
  }

  /** Whether it is a direct game that the far end hosts for us, and so is no game of ours with someone else. */
  private isOurTable({ mode, host, players }: Header, seat: Viewer): boolean {
    return mode === 'direct' && host === HOST && seat === GUEST && players[HOST].id === this.connection.farId;
  }

  /** A saved game is not given up on a refusal, as the host's old address may have a new owner. */
  private denied(reason: Problem): void {
    if (this.recorder.journal) this.connection.retryLater(reason.code === NOT_RESUMED.code ? null : reason);
    else this.connection.giveUp(reason);
  }

  private followConnection(): void {
    const { client, connection } = this;
    const { table } = client.replica;
    if (connection.isConnected) this.recorder.journal?.update(connection.route);
    if (table && isDeserted(table)) connection.closeIfHungUp();
    if (connection.isFinished) client.abandonRequests();
    this.options.changed();
  }
}
