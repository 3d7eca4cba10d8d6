import { CLOSE_CODES, PHONE_ANNOUNCE_MS, SOCKET_PATH } from '../../shared/link/web-socket';

const CHECK_MS = 250;
/** A socket that sleep or a change of network has cut may never report that. */
const SILENT_MS = 3 * PHONE_ANNOUNCE_MS;
/** A phone that has just woken may have no network yet, and TCP would wait longer and longer to try again. */
const FIRST_ATTEMPT_MS = 1000;
const LONGEST_ATTEMPT_MS = 4000;
const LONGEST_PAUSE_MS = 750;
const SIGN_OF_LIFE_MS = 2000;

export interface HostSocketListener {
  receive(bytes: Uint8Array): void;
  opened(): void;
  /** The socket has closed, and the host's last word was that phones are off. */
  turnedOff(): void;
}

/** The WebSocket to the copy that served this page. Like UDP it may lose a datagram, and it opens again by itself. */
export class HostSocket {
  /** The host has said so, and has not been reached since. */
  isTurnedOff = false;
  private socket: WebSocket;
  /** By the calendar, as a sleeping phone's monotonic clock may stand still. */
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
      // Not by a timer, which a browser slows down in a hidden tab.
      if (performance.now() - this.sentAt > SIGN_OF_LIFE_MS) this.send(new Uint8Array());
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
    if (Math.abs(Date.now() - this.heardAt) < this.patienceMs) return;
    this.drop();
    this.attempts++;
    this.socket = this.open();
  }

  /** How long after it was last heard, or was begun, the present socket is given up. */
  private get patienceMs(): number {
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
