import type { Controller, HostOptions } from '../../app/hosted-game';
import type { Sessions } from '../../app/sessions';
import { type Problem, problem } from '../../base';
import { type ConnectionView, viewLink } from '../../client/connection';
import type { Seat } from '../../games/seat';
import { sameAddress } from '../../link/address';
import { VERSION_CLASHES } from '../../link/handshake';
import type { Link } from '../../link/link';
import { ReconnectingLink } from '../../link/reconnecting-link';
import { canPlay, YOURS_TOO_OLD } from '../../protocol/capabilities';
import { type GreetingOf, makeGreeting, secretProof } from '../../protocol/greeting';
import { type ClientMessage, parseClientMessage } from '../../protocol/messages';
import { NOT_WATCHABLE, UNKNOWN_GAME } from '../../protocol/refusals';
import { tellRecord } from '../../server/feed';
import { KeyCheck, NOT_RECOGNISED } from '../../server/key-check';
import { Peer } from '../../server/peer';
import type { Arrival, TableHost } from '../../server/table-host';
import type { LocalStateOf } from '../../store/local-state';
import type { Player } from '../../table/header';
import { isDeserted, isOver } from '../../table/table';

const MAX_SPECTATORS = 32;
const FULL = problem('full', 'That game is full of spectators.', '该对局的观众已满。');
/** Anyone may answer a recall, so a denial is shown only if it is one of these known ones. */
const RECALL_FAULTS = [UNKNOWN_GAME, NOT_RECOGNISED, ...VERSION_CLASHES];

/**
 * A seat whose player is on another machine, and the spectators of that game. The game always travels
 * on a link that the guest dialled. While there is none, the host recalls the guest, to say where it now is.
 */
export class LinkController implements Controller {
  /** Why the guest will not come back, if it has said. */
  private fault: Problem | null = null;
  private readonly keyCheck: KeyCheck;
  private guest: Peer<Link> | null = null;
  private recall: ReconnectingLink | null = null;
  private readonly spectators = new Set<Peer>();

  constructor(
    private readonly options: HostOptions,
    private readonly host: TableHost,
    private readonly seat: Seat,
  ) {
    this.keyCheck = new KeyCheck(options.pins.player);
  }

  get status(): ConnectionView {
    const { guestLink, fault } = this;
    return guestLink ? viewLink(guestLink) : { link: 'reconnecting', fault };
  }

  get remote(): Controller['remote'] {
    return { link: this.guestLink, keyCheck: this.keyCheck, isWatchable: this.isWatchable };
  }

  /** The guest's link, while it is up. */
  get guestLink(): Link | null {
    return this.guest?.channel.isUp ? this.guest.channel : null;
  }

  /** Whether both players let others watch. */
  get isWatchable(): boolean {
    return this.options.profile.preferences.watchable && this.local.watchable === true;
  }

  /**
   * A live link is replaced only by one from the same address, which means that the guest has restarted. A phone's
   * port is ignored, as it changes with every connection.
   */
  mayBeReplacedBy({ address }: Link): boolean {
    const { guestLink } = this;
    if (!guestLink) return true;
    const port = address.browser ? guestLink.address.port : address.port;
    return sameAddress(guestLink.address, { ...address, port });
  }

  /** Someone has come with the game's secret and another key. Unless the guest is here, our player is asked. */
  askAbout(link: Link): void {
    const { id, name } = this.guestPlayer;
    if (!this.guestLink) this.keyCheck.ask(link, id, name);
  }

  /** The link's key must be trusted, or accepted by our player. */
  seatGuest(link: Link, watchable: boolean, arrival: Arrival = {}): void {
    const { host, options } = this;
    const { id, name } = this.guestPlayer;
    const { key } = link.farEnd;
    const former = this.guest;
    const guest = new Peer(link);
    this.stopRecalling();
    this.guest = guest;
    this.fault = null;
    this.keyCheck.withdraw();
    options.pins.player.pin(id, key, name);
    link.otherAddresses = () => options.addressesOf(id);
    guest.listener = {
      message: (message) => this.receive(message),
      change: () => this.followGuest(guest),
      closed: () => this.followGuest(guest),
    };
    host.journal.update({ address: link.address, key, watchable });
    host.journal.transition('meet');
    guest.holdUntilSynced(host.journal);
    guest.send({ verb: 'Welcome', secret: this.local.secret });
    host.seat(guest, this.seat, arrival);
    former?.channel.end();
    this.applyPreferences();
  }

  /** Gives the seat to a guest who has lost the match's secret. A new secret makes the old one useless. */
  reseatGuest(link: Link, watchable: boolean): void {
    this.host.journal.update({ secret: this.options.world.token(16) });
    this.seatGuest(link, watchable);
  }

  admitSpectator(link: Link, { name, game }: GreetingOf<'Watch'>): void {
    if (!this.isWatchable) {
      link.deny(NOT_WATCHABLE);
    } else if (!canPlay(link, this.host.table.header.settings)) {
      link.deny(YOURS_TOO_OLD);
    } else if (this.spectators.size >= MAX_SPECTATORS) {
      link.deny(FULL);
    } else {
      const spectator = new Peer(link);
      spectator.listener = { closed: () => this.spectators.delete(spectator) };
      this.spectators.add(spectator);
      this.host.watch(spectator, name, game);
    }
  }

  /** Acts on a change in whether either player lets others watch. */
  applyPreferences(): void {
    const { guest, options } = this;
    guest?.send({ verb: 'Watchable', allowed: options.profile.preferences.watchable });
    if (!this.isWatchable) {
      for (const spectator of this.spectators) spectator.deny(NOT_WATCHABLE);
      this.spectators.clear();
    }
    options.changed();
  }

  /** Calls the guest, until it has dialled us again. */
  resume(): void {
    const { host, options } = this;
    if (this.recall || isDeserted(host.table)) return;
    this.recall = new ReconnectingLink(options.world, options.endpoint, {
      addresses: () => [this.local.address, ...options.addressesOf(this.guestPlayer.id)],
      opened: (link) => {
        const { table } = host;
        const proof = secretProof(this.local.secret, link.farEnd);
        link.send(makeGreeting({ verb: 'Recall', match: table.header.match, proof, over: isOver(table) }));
        return true;
      },
      message: (message) => this.receiveRecallAnswer(parseClientMessage(message)),
      change() {},
      denied: (reason) => {
        this.fault = RECALL_FAULTS.find(({ en }) => en === reason.en) ?? null;
        options.changed();
      },
    });
  }

  close(): void {
    this.stopRecalling();
    for (const peer of [this.guest, ...this.spectators]) peer?.close();
    this.guest = null;
  }

  private get local(): LocalStateOf<'host'> {
    return this.host.journal.local as LocalStateOf<'host'>;
  }

  private get guestPlayer(): Player {
    return this.host.table.header.players[this.seat];
  }

  private receive(message: ClientMessage): void {
    if (message.verb === 'Name') this.host.rename(this.seat, message.name);
    if (message.verb !== 'Watchable') return;
    this.host.journal.update({ watchable: message.allowed });
    this.applyPreferences();
  }

  private followGuest(guest: Peer<Link>): void {
    if (guest !== this.guest) return;
    this.host.journal.update({ address: guest.channel.address });
    if (!guest.isOpen) this.resume();
    this.options.changed();
  }

  /** A guest that has closed the game says whether it left or claimed. Once the game is over, it counts as gone. */
  private receiveRecallAnswer(message: ClientMessage): void {
    const { host, recall } = this;
    if (message.verb !== 'Ended' || message.secret !== this.local.secret || !recall) return;
    if (!this.options.pins.player.trusts(recall.link.farEnd, this.guestPlayer.id)) return;
    this.recall = null;
    const lastSeen = { match: host.table.header.match, number: message.number };
    host.recordOfflineEnding(this.seat, message.how, lastSeen);
    if (isOver(host.table)) host.recordOfflineEnding(this.seat, 'leave');
    const request = { peer: new Peer(recall.link), seat: this.seat, lastSeen, hangUp: true };
    tellRecord(this.options.world, this.options.archive, host.journal, request);
  }

  private stopRecalling(): void {
    this.recall?.close();
    this.recall = null;
  }
}

/** The guest's seat in the direct game that we host, if we host one. */
export const guestSeatOf = (sessions: Sessions): LinkController | undefined =>
  sessions.controllersOf(LinkController)[0];
