import type { Result, World } from '../base';
import type { Adapter } from '../link/adapter';
import type { Address } from '../link/address';
import type { Send } from '../link/endpoint';
import type { Disk } from '../store/store';

export interface Socket {
  port: number;
  send: Send;
  close(): Promise<void>;
}

export interface SocketListener {
  receive(bytes: Uint8Array, from: Address): void;
  /** `code` is the system's, such as EHOSTUNREACH. The socket goes on working. */
  error(code: string, to: Address | null): void;
  /** A phone's socket can be cut, and later work again. */
  cut?(): void;
  reopened?(): void;
}

export interface Net {
  /** The one local address to use, if the player named one. */
  bind: string | null;
  adapters(): Adapter[];
  /** Port 0 is any free one. */
  open(port: number, listener: SocketListener): Promise<Result<Socket>>;
  /** Hears broadcasts to the discovery port, which every copy on the machine shares. */
  openShared(port: number, listener: SocketListener): Promise<Result<Socket>>;
  lookUp(name: string): Promise<Result<string>>;
}

/** What every shell needs of the device that it runs on, real or simulated. A feature asks for more by itself. */
export interface Machine {
  world: World;
  net: Net;
  disk: Disk;
  locale: string;
  defaultName: string;
}
