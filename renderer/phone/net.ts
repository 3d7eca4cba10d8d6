import type { Net, SocketListener } from '../../shared/app/machine';
import { ok, refuse } from '../../shared/base';
import { type Address, isIp, LOOPBACK, makeAddress } from '../../shared/link/address';
import { CLOSE_CODES, PHONE_ANNOUNCE_MS, SOCKET_PATH } from '../../shared/link/web-socket';

/** The options in the fragment of the page's URL; see `linkToScan` and `projectorLink`. */
export const linkOptions = (): Record<string, string | undefined> =>
  Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

const CHECK_MS = 250;
/** A socket is replaced after this much silence. One that was cut by sleep or a change of network may never close. */
const SILENT_MS = 3 * PHONE_ANNOUNCE_MS;
/** A phone that has just woken may have no network yet. A new attempt connects sooner than TCP's own backoff would. */
const FIRST_ATTEMPT_MS = 1000;
const LONGEST_ATTEMPT_MS = 4000;
const LONGEST_PAUSE_MS = 750;
const KEEP_ALIVE_MS = 2000;

interface HostSocketListener {
  receive(bytes: Uint8Array): void;
  opened(): void;
  /** The socket has closed because the host has turned phones off. */
  turnedOff(): void;
}

/** The WebSocket to the copy that served this page. Like UDP it may lose a datagram, and it opens again by itself. */
class HostSocket {
  /** The host closed the socket because phones were turned off, and no socket has opened since. */
  isTurnedOff = false;
  private socket: WebSocket;
  /** From `Date.now()`, because the monotonic clock may stop while a phone sleeps. */
  private heardAt = 0;
  private sentAt = 0;
  private attempts = 0;
  private readonly checking = setInterval(() => this.check(), CHECK_MS);

  constructor(private readonly listener: HostSocketListener) {
    this.socket = this.open();
  }

  send(bytes: Uint8Array): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(bytes as Uint8Array<ArrayBuffer>);
    this.sentAt = performance.now();
  }

  close(): void {
    clearInterval(this.checking);
    this.drop();
  }

  private open(): WebSocket {
    const socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}`);
    this.heardAt = Date.now();
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => {
      this.attempts = 0;
      this.isTurnedOff = false;
      this.listener.opened();
    };
    socket.onmessage = ({ data }) => {
      this.heardAt = Date.now();
      this.listener.receive(new Uint8Array(data));
      // The keep-alive is sent on receipt, because a browser slows down the timers of a hidden tab.
      if (performance.now() - this.sentAt > KEEP_ALIVE_MS) this.send(new Uint8Array());
    };
    socket.onclose = ({ code }) => {
      this.isTurnedOff ||= code === CLOSE_CODES['turned-off'];
      if (this.isTurnedOff) this.listener.turnedOff();
    };
    return socket;
  }

  private drop(): void {
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
  }

  private check(): void {
    if (Math.abs(Date.now() - this.heardAt) < this.timeoutMs) return;
    this.drop();
    this.attempts++;
    this.socket = this.open();
  }

  /** How long after its last message, or its creation, the socket is replaced. */
  private get timeoutMs(): number {
    switch (this.socket.readyState) {
      case WebSocket.CONNECTING:
        return Math.min(LONGEST_ATTEMPT_MS, FIRST_ATTEMPT_MS * Math.max(1, this.attempts / 2));
      case WebSocket.CLOSED:
        return Math.min(LONGEST_PAUSE_MS, CHECK_MS * this.attempts);
      default:
        return SILENT_MS;
    }
  }
}

/** The copy that served this page: a phone's only peer. */
export const HOST_ADDRESS: Address = {
  host: isIp(location.hostname) ? location.hostname : LOOPBACK,
  port: Number(location.port || 80),
};

export const HOST = { address: makeAddress(HOST_ADDRESS) };

const NO_NAMES = refuse('not-on-a-phone', 'That needs Wuzi on a computer.', '此功能需要电脑上的 Wuzi。');

/** Games and discovery share the one WebSocket. Both listeners get every datagram, and each ignores the other's. */
export class PhoneNet implements Net {
  readonly bind = null;
  readonly socket: HostSocket;
  private readonly listeners: SocketListener[] = [];

  constructor(mayReceive = (): boolean => true, turnedOff = (): void => {}) {
    this.socket = new HostSocket({
      receive: (bytes) => {
        if (mayReceive()) for (const listener of this.listeners) listener.receive(bytes, HOST_ADDRESS);
      },
      opened: () => {
        for (const listener of this.listeners) listener.reopened?.();
      },
      turnedOff,
    });
  }

  readonly adapters = () => [];
  readonly lookUp = async () => NO_NAMES;

  readonly open: Net['open'] = async (port, listener) => {
    this.listeners.push(listener);
    const send = (bytes: Uint8Array): void => {
      if (!navigator.onLine) listener.error('ENETUNREACH', HOST_ADDRESS);
      this.socket.send(bytes);
    };
    return ok({ port, send, close: async () => {} });
  };

  readonly openShared = this.open;
}
