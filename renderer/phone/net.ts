import { SwitchedNet, type SwitchSocket, type SwitchSocketListener } from '../../shared/features/handset';
import { isIp, LOOPBACK } from '../../shared/link/address';
import { CLOSE_CODES, type CloseReason, PHONE_ANNOUNCE_MS, SOCKET_PATH } from '../../shared/link/web-socket';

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

const REASONS = Object.keys(CLOSE_CODES) as CloseReason[];

/** The WebSocket to the copy that served this page. Once `mayRun` is false, it stays closed. */
class HostSocket implements SwitchSocket {
  /** A frame has come on the present socket. One that the switch turns away opens too, but gets none. */
  isOpen = false;
  private socket: WebSocket;
  /** From `Date.now()`, because the monotonic clock may stop while a phone sleeps. */
  private heardAt = 0;
  private sentAt = 0;
  private attempts = 0;
  private readonly checking = setInterval(() => this.check(), CHECK_MS);

  constructor(
    private readonly pass: string,
    private readonly listener: SwitchSocketListener,
    private readonly mayRun: () => boolean,
  ) {
    this.socket = this.open();
  }

  get isOffline(): boolean {
    return !navigator.onLine;
  }

  send(bytes: Uint8Array): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    this.socket.send(bytes as Uint8Array<ArrayBuffer>);
    this.sentAt = performance.now();
  }

  private open(): WebSocket {
    const socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}?pass=${this.pass}`);
    this.heardAt = Date.now();
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => this.mayRun() && this.receive(new Uint8Array(data));
    socket.onclose = ({ code }) => this.drop(REASONS.find((reason) => CLOSE_CODES[reason] === code));
    return socket;
  }

  private receive(frame: Uint8Array): void {
    const isFirst = !this.isOpen;
    this.isOpen = true;
    this.attempts = 0;
    this.heardAt = Date.now();
    if (isFirst) this.listener.opened();
    this.listener.receive(frame);
    // The keep-alive is sent on receipt, because a browser slows down the timers of a hidden tab.
    if (performance.now() - this.sentAt > KEEP_ALIVE_MS) this.send(new Uint8Array());
  }

  private drop(reason?: CloseReason): void {
    Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.isOpen = false;
    this.listener.cut(reason);
  }

  private check(): void {
    if (!this.mayRun()) {
      clearInterval(this.checking);
      this.drop();
      return;
    }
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

/** The network of a page that a switch has served. */
export function pageNet(mayRun: () => boolean): SwitchedNet {
  const host = isIp(location.hostname) ? location.hostname : LOOPBACK;
  const computer = { host, port: Number(location.port || 80) };
  return new SwitchedNet(computer, (pass, listener) => new HostSocket(pass, listener, mayRun));
}
