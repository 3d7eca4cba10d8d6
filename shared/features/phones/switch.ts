import { type Cancel, evictIfFull, parseJson, type World } from '../../base';
import { type Address, phoneAddress } from '../../link/address';
import { isAnnouncement, makeAnnouncement } from '../../link/discovery';
import type { Endpoint, Send } from '../../link/endpoint';
import { type CloseReason, LISTING_LABEL, makeLabelled, parseLabelled } from '../../link/web-socket';
import { type Listing, PlayerListing } from '../../protocol/listing';

/** The most ids whose phone is remembered. */
const MAX_HOLDERS = 1000;
/** The most frames that one phone can be owed an answer for, by another. */
const MAX_UNANSWERED = 2000;

/** An endpoint of this copy that phones can reach: its player's, or its hall's. */
interface Station {
  port: number;
  endpoint: Endpoint;
  listing(): Listing;
}

/** A station's place on a switch. `send` does nothing if that phone is not connected. */
export interface Attachment {
  send: Send;
  detach: Cancel;
}

/** One phone's connection. */
export interface PhoneSocket {
  /** Gives false if the phone is too far behind to be sent more. */
  send(frame: Uint8Array): boolean;
  hangUp(reason: CloseReason): void;
}

/** Hears what comes by one `PhoneSocket`. */
export interface PhoneSocketListener {
  /** Gives true for a frame that does not count towards the phone's rate. */
  receive(frame: Uint8Array): boolean;
  closed(): void;
}

export interface Phone {
  socket: PhoneSocket;
  address: Address;
  /** A hash of the phone's pass. It is the same on every connection, and no other phone can have it. */
  node: string;
  /** The player's id in its first listing. */
  id: string | null;
  /** null until its player has a nickname, and while they are not to be listed. */
  listing: PlayerListing | null;
  /** The listing has changed since the others were told of it. */
  hasNews: boolean;
  /** It has sent to another phone since its listing last changed. */
  hasPeer: boolean;
  /** By sender: how many frames it has had from that phone, and not answered. */
  unanswered: Map<Phone, number>;
}

interface SwitchOptions {
  world: World;
  /** Hears the phones' announcements, as they hear each other's. Without it, phones reach only the stations. */
  overhear?(announcement: Uint8Array, from: Address): void;
  changed(): void;
}

/**
 * Passes datagrams among this copy's stations and its phones, and never to any other address. It labels each frame with
 * the socket that it came by, and makes every announcement itself, so a phone cannot speak as another. Links are sealed from
 * end to end, so it can read none.
 */
export class Switch {
  /** Both by label. */
  private readonly stations = new Map<string, Station>();
  private readonly connected = new Map<string, Phone>();
  /** By player's id: the node of the first phone to list it. */
  private readonly holders = new Map<string, string>();

  constructor(private readonly options: SwitchOptions) {}

  get phones(): Phone[] {
    return [...this.connected.values()];
  }

  attach(station: Station): Attachment {
    const label = String(station.port);
    this.stations.set(label, station);
    return {
      send: (bytes, to) => void this.connected.get(to.node ?? '')?.socket.send(makeLabelled(label, bytes)),
      detach: () => {
        if (this.stations.get(label) !== station) return;
        this.stations.delete(label);
        this.tell(this.phones, label, makeAnnouncement(this.options.world, station.endpoint.node, null));
      },
    };
  }

  /** A phone that connects again takes the place of its earlier socket, which sleep may have left open. */
  arrive(socket: PhoneSocket, host: string, node: string): PhoneSocketListener {
    const address = phoneAddress(host, node);
    const phone: Phone = {
      socket,
      address,
      node,
      id: null,
      listing: null,
      hasNews: false,
      hasPeer: false,
      unanswered: new Map(),
    };
    const earlier = this.connected.get(node);
    if (earlier) this.putOut(earlier, 'stopped');
    const listed = this.options.overhear ? this.phones.filter(({ listing }) => listing) : [];
    this.connected.set(node, phone);
    // The phones come first, so that a newcomer knows who else is here by the time that it hears of the computer.
    for (const other of listed) this.tell([phone], other.node, this.announcementOf(other));
    this.announceStations([phone]);
    this.options.changed();
    return { receive: (frame) => this.has(phone) && this.receive(frame, phone), closed: () => this.leave(phone) };
  }

  putOut(phone: Phone, reason: CloseReason): void {
    this.leave(phone);
    phone.socket.hangUp(reason);
  }

  /** Announces the stations, and the phones whose listings have changed. */
  tick(): void {
    for (const phone of this.phones.filter(({ hasNews }) => hasNews)) this.announce(phone);
    this.announceStations(this.phones);
  }

  private has(phone: Phone): boolean {
    return this.connected.get(phone.node) === phone;
  }

  private leave(phone: Phone): void {
    if (!this.has(phone)) return;
    this.connected.delete(phone.node);
    for (const other of this.phones) other.unanswered.delete(phone);
    if (phone.id) this.announce(Object.assign(phone, { listing: null }));
    this.options.changed();
  }

  /**
   * Gives whether the frame answers one from another phone. Such a frame does not count towards its sender's rate, or
   * else one phone could have another cut off by making it answer.
   */
  private receive(frame: Uint8Array, sender: Phone): boolean {
    const labelled = parseLabelled(frame);
    if (!labelled) return false;
    const { label, datagram } = labelled;
    const recipient = this.options.overhear && this.connected.get(label);
    if (recipient) return !isAnnouncement(datagram) && this.pass(datagram, sender, recipient);
    if (label === LISTING_LABEL) this.list(sender, datagram);
    else this.stations.get(label)?.endpoint.receive(datagram, sender.address);
    return false;
  }

  private pass(datagram: Uint8Array, sender: Phone, recipient: Phone): boolean {
    const owed = sender.unanswered.get(recipient) ?? 0;
    const sent = recipient.unanswered.get(sender) ?? 0;
    if (owed > 0) sender.unanswered.set(recipient, owed - 1);
    else recipient.unanswered.set(sender, Math.min(MAX_UNANSWERED, sent + 1));
    if (!sender.hasPeer) this.options.changed();
    sender.hasPeer = true;
    recipient.socket.send(makeLabelled(sender.node, datagram));
    return owed > 0;
  }

  /** A first listing is announced at once. Changes wait for the next tick, so that a phone cannot flood the others. */
  private list(phone: Phone, json: Uint8Array): void {
    const listing = parseJson(PlayerListing, this.options.world.decode(json, 'utf8') ?? '');
    const isFirst = phone.id === null;
    if (listing ? !this.claim(phone, listing.id) : isFirst) return;
    phone.listing = listing;
    phone.hasNews = true;
    phone.hasPeer = false;
    if (isFirst) this.announce(phone);
  }

  /** Whether the phone may be listed under this id: it keeps the one that it began with, and takes nobody else's. */
  private claim(phone: Phone, id: string): boolean {
    const { node } = phone;
    if (phone.id) return phone.id === id;
    const isStations = [...this.stations.values()].some((station) => station.listing().id === id);
    if (isStations || (this.holders.get(id) ?? node) !== node) return false;
    evictIfFull(this.holders, MAX_HOLDERS);
    this.holders.set(id, node);
    phone.id = id;
    return true;
  }

  private announcementOf({ node, listing }: Phone): Uint8Array {
    return makeAnnouncement(this.options.world, node, listing);
  }

  private announce(phone: Phone): void {
    const { overhear, changed } = this.options;
    const announcement = this.announcementOf(phone);
    const others = overhear ? this.phones.filter((other) => other !== phone) : [];
    phone.hasNews = false;
    overhear?.(announcement, phone.address);
    this.tell(others, phone.node, announcement);
    changed();
  }

  private announceStations(to: Phone[]): void {
    if (to.length === 0) return;
    for (const [label, { endpoint, listing }] of this.stations) {
      this.tell(to, label, makeAnnouncement(this.options.world, endpoint.node, listing()));
    }
  }

  /** News of a phone is sent only once. One that cannot take it is hung up on, and is told everything when it returns. */
  private tell(phones: Phone[], label: string, announcement: Uint8Array): void {
    const frame = makeLabelled(label, announcement);
    for (const { socket } of phones) if (!socket.send(frame)) socket.hangUp('stopped');
  }
}
