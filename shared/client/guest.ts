import { DONE, type Problem, problem, type Result } from '../base';
import type { GameSettings } from '../games/registry';
import type { Seat, Viewer } from '../games/seat';
import type { Link } from '../link/link';
import type { ScannedLink } from '../link/scanned-link';
import { canPlay, THEIRS_TOO_OLD } from '../protocol/capabilities';
import { makeGreeting, secretProof } from '../protocol/greeting';
import { EXIT_BEFORE_TABLE, makeClientMessage, type ServerMessage } from '../protocol/messages';
import { ANOTHER_PLAYER } from '../protocol/refusals';
import { NOT_ACCEPTED } from '../server/key-check';
import type { Action, LeaveMode } from '../table/event';
import { gameId, gameRef, type Header, HOST, needsFairPlay, type Wish } from '../table/header';
import { type ClientOptions, Connection, type Destination, type Visitor } from './connection';
import { Recorder } from './recorder';
import { TableClient } from './table-client';

const OTHER_KEYS = problem(
  'other-keys',
  'This game is sealed to another key than yours or the host’s, so it cannot go on. That happens after a reinstall.',
  '本局使用的密钥与你或主机现在的不一致，无法继续。重装 Wuzi 后会出现这种情况。',
);

interface Proposal {
  settings: GameSettings;
  wish: Wish;
  /** Its code is sent only to the key that it names. */
  scanned?: ScannedLink;
}

export interface GuestOptions extends ClientOptions {
  profile: ClientOptions['profile'] & { preferences: { seat: Seat | null } };
  /** Marks the games begun in this run; see `LocalState`. */
  origin: string | undefined;
  /** Whether that id is one of the computer's, which has the key of whichever machine runs it. */
  isComputer(id: string): boolean;
}

/** The dialling side of a direct game: first it invites, and once it has a journal it always resumes. */
export class GuestClient implements Visitor {
  readonly kind = 'guest';
  readonly connection: Connection;
  readonly client: TableClient;
  private readonly recorder: Recorder;
  private secret: string | undefined;
  /** The host has sent the match's secret on the present link. Until then its other messages are ignored. */
  private isWelcomed = false;
  private hostAllowsWatching = false;
  /** What the host has been told on the present link. */
  private told: { name?: string; watchable?: boolean } = {};

  constructor(
    private readonly options: GuestOptions,
    destination: Destination,
    /** null when a saved game is resumed. */
    readonly proposal: Proposal | null,
  ) {
    this.recorder = new Recorder(options.archive, (seat) => {
      const { secret } = this;
      return secret
        ? { role: 'guest', seat, status: 'open', origin: options.origin, secret, ...this.connection.route }
        : null;
    });
    this.connection = new Connection(options, destination, 'play', this);
    this.client = new TableClient(options, this.connection.send, this.recorder);
  }

  /** Still inviting: nobody has accepted, refused or been given up on. */
  get isCalling(): boolean {
    return this.connection.state.phase === 'calling' && !this.secret;
  }

  get isWatchable(): boolean {
    return this.options.profile.preferences.watchable && this.hostAllowsWatching;
  }

  /** With the referee out of reach, a claim is noted in the journal, and told in the next greeting. */
  act(action: Action): Result<null> {
    if (action.kind !== 'claim' || this.connection.isConnected) return this.connection.request(action);
    this.recorder.journal?.transition('claim');
    this.connection.redial();
    return DONE;
  }

  /** Tells the host of any change in our nickname, or in whether we let others watch. */
  applyPreferences(): void {
    const { send } = this.connection;
    const { name } = this.options.profile.player;
    const { watchable } = this.options.profile.preferences;
    if (!this.secret) return;
    if (watchable !== this.told.watchable) send(makeClientMessage({ verb: 'Watchable', allowed: watchable }));
    if (name !== this.told.name) send(makeClientMessage({ verb: 'Name', name }));
    this.told = { name, watchable };
  }

  close(mode: LeaveMode): void {
    const { client, connection } = this;
    // The host may have accepted already, and would otherwise wait at an empty table.
    if (!client.table) connection.send(EXIT_BEFORE_TABLE);
    // Saved first, so that a crash cannot bring us back to a game whose secret we have disclosed.
    this.recorder.leave(mode);
    client.announceLeaving(mode);
    connection.close();
  }

  greet(link: Link): void {
    const { proposal } = this;
    const { profile, archive, endpoint } = this.options;
    const { player } = profile;
    const { journal } = this.recorder;
    const { watchable } = profile.preferences;
    this.isWelcomed = false;
    this.client.restart(player.name);
    this.told = { watchable, name: journal ? undefined : player.name };
    if (journal?.local.role === 'guest') {
      const proof = secretProof(journal.local.secret, link.farEnd);
      const { ended } = journal.local;
      link.send(makeGreeting({ verb: 'Resume', ...gameRef(journal.header), proof, watchable, ended }));
    } else if (proposal && canPlay(link, proposal.settings)) {
      const unfinished = archive.unclosedJournals.flatMap(({ local, header }) =>
        local.role === 'guest' ? header.match : [],
      );
      const { scanned, wish } = proposal;
      const { seating } = this.client.replica;
      // If the table that we sat at is gone, we still ask for its game, and not for our own.
      const terms = { settings: seating?.settings ?? proposal.settings, wish };
      const code = scanned && link.farEnd.key.startsWith(scanned.key) ? scanned.code : undefined;
      const { node } = endpoint;
      const seat = seating?.seat ?? profile.preferences.seat ?? undefined;
      link.send(makeGreeting({ verb: 'Invite', player, node, ...terms, watchable, unfinished, code, seat }));
    } else {
      this.connection.giveUp(THEIRS_TOO_OLD);
    }
  }

  receive(message: ServerMessage): void {
    const { client, connection, recorder } = this;
    if (message.verb === 'Welcome') this.receiveWelcome(message.secret);
    const isAboutSeats = (message.verb === 'Seating' || message.verb === 'Refuse') && !recorder.journal;
    if (message.verb === 'Table' && this.isWelcomed) this.checkTable(message.header, message.seat);
    const isExpected = this.isWelcomed ? message.verb !== 'Seating' : isAboutSeats;
    if (!isExpected || connection.state.phase === 'refused') return;
    if (message.verb === 'Watchable') this.hostAllowsWatching = message.allowed;
    const wasInviting = !recorder.journal;
    client.receive(message);
    // A host that missed our leaving answers a new invitation with the old game, so its journal is reopened.
    if (wasInviting && !connection.isOver) {
      recorder.journal?.transition('rejoin');
      recorder.journal?.update({ secret: this.secret });
    }
  }

  /** A saved game is not given up on a refusal, as the host's old address may have a new owner. */
  denied(): 'retry' | 'give-up' {
    return this.recorder.journal ? 'retry' : 'give-up';
  }

  private receiveWelcome(secret: string): void {
    const local = this.recorder.journal?.local;
    if (local?.role === 'guest' && local.secret !== secret) {
      this.connection.retryLater(ANOTHER_PLAYER);
      return;
    }
    this.isWelcomed = true;
    this.secret = secret;
    this.applyPreferences();
  }

  /** The far end itself must host this game for us. Otherwise it could write over a game with someone else. */
  private checkTable(header: Header, seat: Viewer): void {
    const { connection } = this;
    const { mode, host, players } = header;
    const isOurs = mode === 'direct' && host === HOST && !!seat && players[HOST].id === connection.farId;
    const fault = isOurs ? this.faultInKeys(header, seat) : ANOTHER_PLAYER;
    if (fault) {
      connection.giveUp(fault);
      return;
    }
    connection.pinAs(players[HOST].name);
    this.meetOthers(header, seat);
  }

  /** Only a game that we have already may lack the keys, as its referee would be sent our secrets. */
  private faultInKeys(header: Header, seat: Seat): Problem | null {
    const { archive, endpoint } = this.options;
    const { keys } = header;
    if (!needsFairPlay(header)) return null;
    if (!keys) return archive.open(gameId(header)) ? null : THEIRS_TOO_OLD;
    return keys[seat] === endpoint.key && keys[HOST] === this.connection.link.farEnd.key ? null : OTHER_KEYS;
  }

  /** The other guests are heard only through the host, so their keys are pinned from the header, as a link's are. */
  private meetOthers({ players, keys = [] }: Header, own: Viewer): void {
    const { connection, options } = this;
    const pins = options.pins.player;
    const others = keys.flatMap((key, seat) => (seat === HOST || seat === own ? [] : { ...players[seat], key }));
    for (const { id, name, key } of others.filter((other) => !options.isComputer(other.id))) {
      if (pins.hasOther(id, key)) {
        const { link } = connection;
        const isAsked = connection.keyCheck.ask({ id: link.id, address: link.address, farEnd: { key } }, id);
        this.isWelcomed = false;
        if (isAsked) connection.retryLater(null);
        else connection.giveUp(NOT_ACCEPTED);
        return;
      }
      pins.pin(id, key, name);
    }
  }
}
