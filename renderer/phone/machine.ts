import type { Machine, Net, SocketListener } from '../../shared/app/machine';
import { ok, refuse } from '../../shared/base/result';
import type { World } from '../../shared/base/world';
import { type Address, isIp, LOOPBACK } from '../../shared/link/address';
import { browserDisk } from './disk';

/** The copy that served this page: a phone's only peer. */
export const HOST_ADDRESS: Address = {
  host: isIp(location.hostname) ? location.hostname : LOOPBACK,
  port: Number(location.port || 80),
};

export const NOT_ON_A_PHONE = refuse('not-on-a-phone', 'That needs Wuzi on a computer.', '此功能需要电脑上的 Wuzi。');

/** The game's socket and discovery's are both the one WebSocket. Each listener ignores the other's datagrams. */
export class PhoneNet implements Net {
  readonly bind = null;
  private readonly listeners: SocketListener[] = [];

  constructor(private readonly send: (bytes: Uint8Array) => void) {}

  readonly adapters = () => [];
  readonly lookUp = async () => NOT_ON_A_PHONE;
  readonly openForPhones = async () => NOT_ON_A_PHONE;

  readonly open: Net['open'] = async (port, listener) => {
    this.listeners.push(listener);
    const send = (bytes: Uint8Array): void => {
      if (!navigator.onLine) listener.error('ENETUNREACH', HOST_ADDRESS);
      this.send(bytes);
    };
    return ok({ port, send, close: async () => {} });
  };

  readonly openShared = this.open;

  deliver(bytes: Uint8Array): void {
    for (const listener of this.listeners) listener.receive(bytes, HOST_ADDRESS);
  }
}

function unavailable(): never {
  throw new Error(NOT_ON_A_PHONE.problem.en);
}

/** A phone has no engine, hall or files. Its bridge refuses the calls that would need them. */
export const phoneMachine = (world: World, net: Net): Machine => ({
  world,
  net,
  disk: browserDisk,
  hallDisk: browserDisk,
  lockHall: unavailable,
  engine: new Proxy({} as Machine['engine'], { get: () => unavailable }),
  locale: navigator.language,
  // Until the player has given a nickname.
  defaultName: '',
});
