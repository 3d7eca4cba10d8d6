import type { Net, SocketListener } from '../../shared/app/machine';
import { ok, refuse } from '../../shared/base/result';
import { type Address, isIp, LOOPBACK } from '../../shared/link/address';
import { HostSocket } from './host-socket';

/** The copy that served this page: a phone's only peer. */
export const HOST_ADDRESS: Address = {
  host: isIp(location.hostname) ? location.hostname : LOOPBACK,
  port: Number(location.port || 80),
};

const NO_NAMES = refuse('not-on-a-phone', 'That needs Wuzi on a computer.', '此功能需要电脑上的 Wuzi。');

/** The game's socket and discovery's are both the one WebSocket. Each listener ignores the other's datagrams. */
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
