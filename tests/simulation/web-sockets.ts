import { ok, type Result } from '../../shared/base/result';
import type { SwitchSocket, SwitchSocketListener } from '../../shared/features/handset';
import type { PhoneListener, PhoneServer, PhoneSocketListener } from '../../shared/features/phones';
import type { CloseReason } from '../../shared/link/web-socket';
import type { Host } from './lan';
import type { Process } from './process';

/* The phones' listener and their WebSockets, in memory. */

/** How long a phone takes to get a new socket, and a listener to give up a silent one. */
export const REOPEN_MS = 700;
const IDLE_MS = 10_000;

const listening = new WeakMap<Host, SimulatedListener>();

export class SimulatedListener implements PhoneServer {
  readonly sockets = new Set<SimulatedSocket>();
  /** Every frame that has come to it. */
  readonly carried: string[] = [];

  constructor(
    readonly process: Process,
    readonly port: number,
    readonly listener: PhoneListener,
  ) {}

  static at(host: Host): SimulatedListener | undefined {
    const listener = listening.get(host);
    return listener?.process.alive ? listener : undefined;
  }

  static open(process: Process, port: number, listener: PhoneListener): Result<PhoneServer> {
    const opened = new SimulatedListener(process, port, listener);
    listening.set(process.host, opened);
    return ok(opened);
  }

  async close(reason: CloseReason): Promise<void> {
    listening.delete(this.process.host);
    for (const socket of this.sockets) socket.close(reason);
  }
}

/** One connection. It is cut when either end dies, and when the phone sleeps, which the listener notices late. */
class SimulatedSocket {
  isCut = false;
  isOpen = false;
  private readonly near: PhoneSocketListener | null;

  constructor(
    private readonly phone: Process,
    private readonly far: SimulatedListener,
    private readonly listener: SwitchSocketListener,
    pass: string,
  ) {
    const send = (frame: Uint8Array): boolean => {
      this.deliver(frame);
      return true;
    };
    far.sockets.add(this);
    this.near = far.listener({ send, hangUp: (reason) => this.close(reason) }, phone.host.ip, pass);
  }

  get works(): boolean {
    if (!this.phone.alive || !this.far.process.alive) this.cut(1);
    if (this.phone.isAsleep) this.cut(IDLE_MS);
    return !this.isCut;
  }

  send(frame: Uint8Array): void {
    this.far.process.world.after(1, () => {
      if (!this.works) return;
      this.far.carried.push(Buffer.from(frame).toString());
      this.near?.receive(frame);
    });
  }

  deliver(frame: Uint8Array): void {
    if (!this.works) return;
    this.phone.world.after(1, () => {
      if (!this.works) return;
      const isFirst = !this.isOpen;
      this.isOpen = true;
      if (isFirst) this.listener.opened();
      this.listener.receive(frame);
    });
  }

  close(reason: CloseReason): void {
    if (this.works) this.phone.world.after(1, () => this.listener.cut(reason));
    this.cut(1);
  }

  private cut(noticedMs: number): void {
    if (this.isCut) return;
    this.isCut = true;
    this.far.process.world.after(noticedMs, () => {
      this.far.sockets.delete(this);
      this.near?.closed();
    });
  }
}

/** A page's socket to the listener on `computer`, which opens again by itself. */
export function openSimulatedSocket(
  phone: Process,
  computer: Host,
  pass: string,
  listener: SwitchSocketListener,
): SwitchSocket {
  let socket: SimulatedSocket | undefined;
  function open(): void {
    const far = SimulatedListener.at(computer);
    socket = far && new SimulatedSocket(phone, far, listener, pass);
    phone.world.after(1, watch);
  }
  function watch(): void {
    if (socket?.works) {
      phone.world.after(100, watch);
      return;
    }
    listener.cut();
    phone.world.after(REOPEN_MS, open);
  }
  phone.world.after(1, open);
  return {
    isOffline: false,
    get isOpen() {
      return socket?.isOpen === true && socket.works;
    },
    send: (frame) => socket?.send(frame),
  };
}
