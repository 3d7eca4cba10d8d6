import type { Net, SocketListener } from '../../app/machine';
import { type Codec, ok, refuse } from '../../base';
import type { Address } from '../../link/address';
import type { Send } from '../../link/endpoint';
import {
  addressOf,
  type CloseReason,
  LISTING_LABEL,
  labelOf,
  makeLabelled,
  parseLabelled,
} from '../../link/web-socket';

/** A connection to a switch. Like UDP it may lose a frame, and it opens again by itself. */
export interface SwitchSocket {
  readonly isOpen: boolean;
  /** The phone has no network at all. */
  readonly isOffline: boolean;
  send(frame: Uint8Array): void;
}

export interface SwitchSocketListener {
  receive(frame: Uint8Array): void;
  /** The first frame of a new connection has come. */
  opened(): void;
  /** `reason` is what the switch gave, if it gave one. */
  cut(reason?: CloseReason): void;
}

/** `pass` is the secret by which the switch knows this phone again. */
type OpenSwitchSocket = (pass: string, listener: SwitchSocketListener) => SwitchSocket;

const NO_NAMES = refuse('not-on-a-phone', 'That needs Wuzi on a computer.', '此功能需要电脑上的 Wuzi。');

/** A phone's network. Games and discovery share one socket, so both listeners get every datagram. */
export class SwitchedNet implements Net {
  readonly bind = null;
  /** Why the switch last hung up, until it lets us in again. */
  closeReason: CloseReason | null = null;
  /** The listing that the switch has been given on the present connection. */
  private listing = '';
  private socket: SwitchSocket | null = null;
  private readonly listeners: SocketListener[] = [];

  constructor(
    /** Where the page came from. */
    readonly computer: Address,
    private readonly openSocket: OpenSwitchSocket,
  ) {}

  /** `changed` hears of each new connection, and of a new `closeReason`. */
  connect(pass: string, changed = (): void => {}): void {
    this.socket = this.openSocket(pass, {
      receive: (frame) => this.receive(frame),
      opened: () => {
        this.listing = '';
        this.closeReason = null;
        for (const listener of this.listeners) listener.reopened?.();
        changed();
      },
      cut: (reason) => {
        const isNews = reason !== undefined && reason !== this.closeReason;
        this.closeReason = reason ?? this.closeReason;
        for (const listener of this.listeners) listener.cut?.();
        if (isNews) changed();
      },
    });
  }

  /** Sends it only if the switch does not have it yet. */
  giveListing(json: string, { encode }: Codec): void {
    if (!this.socket?.isOpen || json === this.listing) return;
    this.listing = json;
    this.socket.send(makeLabelled(LISTING_LABEL, encode(json, 'utf8')));
  }

  readonly adapters = () => [];
  readonly lookUp = async () => NO_NAMES;

  readonly send: Send = (bytes, to) => {
    // None of this is the other player's absence, so nobody may claim for it. A computer that has simply gone is absent.
    const isTurnedAway = this.closeReason === 'removed' || this.closeReason === 'turned-off';
    const hasNoRoute = this.socket?.isOffline || isTurnedAway || (to.browser && !this.socket?.isOpen);
    if (hasNoRoute) for (const listener of this.listeners) listener.error('ENETUNREACH', to);
    this.socket?.send(makeLabelled(labelOf(to), bytes));
  };

  readonly open: Net['open'] = async (port, listener) => {
    this.listeners.push(listener);
    return ok({ port, send: this.send, close: async () => {} });
  };

  readonly openShared = this.open;

  private receive(frame: Uint8Array): void {
    const labelled = parseLabelled(frame);
    const from = labelled && addressOf(labelled.label, this.computer.host);
    if (from) for (const listener of this.listeners) listener.receive(labelled.datagram, from);
  }
}
