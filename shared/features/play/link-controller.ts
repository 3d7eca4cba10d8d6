import type { Controller, HostOptions } from '../../app/hosted-game';
import type { Sessions } from '../../app/sessions';
import type { Problem } from '../../base';
import { type ConnectionView, viewLink } from '../../client/connection';
import { type BySeat, type Seat, withSeat } from '../../games/seat';
import { sameAddress } from '../../link/address';
import { VERSION_CLASHES } from '../../link/handshake';
import type { Link } from '../../link/link';
import { ReconnectingLink } from '../../link/reconnecting-link';
import { makeGreeting, secretProof } from '../../protocol/greeting';
import { type ClientMessage, parseClientMessage } from '../../protocol/messages';
import { UNKNOWN_GAME } from '../../protocol/refusals';
import { tellRecord } from '../../server/feed';
import { KeyCheck, NOT_RECOGNISED } from '../../server/key-check';
import { Peer } from '../../server/peer';
import type { SeatRequest, TableHost } from '../../server/table-host';
import type { Guest, LocalStateOf } from '../../store/local-state';
import type { Player } from '../../table/header';
import { isDeserted, isOver } from '../../table/table';

/** Anyone may answer a recall, so a denial is shown only if it is one of these known ones. */
const RECALL_FAULTS = [UNKNOWN_GAME, NOT_RECOGNISED, ...VERSION_CLASHES];

export interface GuestListener {
  /** The guest has said whether they let others watch. */
  consentChanged(): void;
  /** The guest has sent a point of the board on show. */
  pointed(guest: Peer<Link>, pointed: { revision: number; point: string }): void;
}

/**
 * A seat whose player is on another machine. The game always travels on a link that the guest dialled. While there is
 * none, the host recalls the guest, to say where it now is.
 */
export class LinkController implements Controller {
  /** Why the guest will not come back, if it has said. */
  private fault: Problem | null = null;
  private readonly keyCheck: KeyCheck;
  guest: Peer<Link> | null = null;
  private recall: ReconnectingLink | null = null;

  constructor(
    private readonly options: HostOptions,
    private readonly host: TableHost,
    readonly seat: Seat,
    private readonly listener: GuestListener,
  ) {
    this.keyCheck = new KeyCheck(options.pins.player);
  }

  get status(): ConnectionView {
    const { guestLink, fault } = this;
    return guestLink ? viewLink(guestLink) : { link: 'reconnecting', fault };
  }

  get remote(): Controller['remote'] {
    return { link: this.guestLink, key: this.stored.key, keyCheck: this.keyCheck, isWatchable: this.isWatchable };
  }

  get guestPlayer(): Player {
    return this.host.table.header.players[this.seat];
  }

  /** The guest's link, while it is up. */
  get guestLink(): Link | null {
    return this.guest?.channel.isUp ? this.guest.channel : null;
  }

  /** Whether this guest and our own player let others watch. */
  get isWatchable(): boolean {
    return this.options.profile.preferences.watchable && this.stored.watchable === true;
  }

  /** A live link is replaced only by one from the same address, which means that the guest has restarted. */
  mayBeReplacedBy({ address }: Link): boolean {
    const { guestLink } = this;
    return !guestLink || sameAddress(guestLink.address, address);
  }

  /** Someone has come with the game's secret and another key. Unless the guest is here, our player is asked. */
  askAbout(link: Link): void {
    const { id, name } = this.guestPlayer;
    if (!this.guestLink) this.keyCheck.ask(link, id, name);
  }

  /** The link's key must be trusted, or accepted by our player. */
  seatGuest(link: Link, watchable: boolean, request: SeatRequest = {}): void {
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
    this.store({ address: link.address, key, watchable });
    host.journal.transition('meet');
    guest.holdUntilSynced(host.journal);
    guest.send({ verb: 'Welcome', secret: this.stored.secret });
    host.seat(guest, this.seat, request);
    former?.channel.end();
    this.listener.consentChanged();
  }

  /** Gives the seat to a guest who has lost the match's secret. A new secret makes the old one useless. */
  reseatGuest(link: Link, watchable: boolean): void {
    this.store({ secret: this.options.world.token(16) });
    this.seatGuest(link, watchable);
  }

  /** Tells the guest whether the rest of the table lets others watch. */
  applyPreferences(): void {
    const othersAllow = this.guests.every((other, seat) => !other || seat === this.seat || other.watchable);
    this.guest?.send({ verb: 'Watchable', allowed: this.options.profile.preferences.watchable && othersAllow });
    this.options.changed();
  }

  /** Calls the guest, until it has dialled us again. */
  resume(): void {
    const { host, options } = this;
    if (this.recall || isDeserted(host.table) || host.table.left[this.seat]) return;
    this.recall = new ReconnectingLink(options.world, options.endpoint, {
      addresses: () => [this.stored.address, ...options.addressesOf(this.guestPlayer.id)],
      opened: (link) => {
        const { table } = host;
        const proof = secretProof(this.stored.secret, link.farEnd);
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
    this.guest?.close();
    this.guest = null;
  }

  private get guests(): BySeat<Guest | null> {
    return (this.host.journal.local as LocalStateOf<'host'>).guests;
  }

  private get stored(): Guest {
    return this.guests[this.seat] as Guest;
  }

  private store(changes: Partial<Guest>): void {
    this.host.journal.update({ guests: withSeat(this.guests, this.seat, { ...this.stored, ...changes }) });
  }

  private receive(message: ClientMessage): void {
    if (message.verb === 'Name') this.host.rename(this.seat, message.name);
    if (message.verb === 'Point' && this.guest) this.listener.pointed(this.guest, message);
    if (message.verb !== 'Watchable') return;
    this.store({ watchable: message.allowed });
    this.listener.consentChanged();
  }

  private followGuest(guest: Peer<Link>): void {
    if (guest !== this.guest) return;
    this.store({ address: guest.channel.address });
    if (!guest.isOpen) this.resume();
    this.options.changed();
  }

  /** A guest that has closed the game says whether it left or claimed. Once the game is over, it counts as gone. */
  private receiveRecallAnswer(message: ClientMessage): void {
    const { host, recall } = this;
    if (message.verb !== 'Ended' || message.secret !== this.stored.secret || !recall) return;
    if (!this.options.pins.player.trusts(recall.link, this.guestPlayer.id)) return;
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

/** The guests' seats in the direct game that we host, if we host one. */
export const guestSeatsOf = (sessions: Sessions): LinkController[] => sessions.controllersOf(LinkController);
