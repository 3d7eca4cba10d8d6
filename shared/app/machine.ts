import type { Result } from '../base/result';
import type { Cancel, World } from '../base/world';
import type { Adapter } from '../link/adapter';
import type { Address } from '../link/address';
import type { Send } from '../link/endpoint';
import type { CloseReason } from '../link/web-socket';
import type { Disk } from '../store/disk';
import type { EngineClient } from './engine';
import type { Analyst } from './gomoku/analyst';

export interface Socket {
  port: number;
  send: Send;
  close(): Promise<void>;
}

export interface SocketListener {
  receive(bytes: Uint8Array, from: Address): void;
  /** `code` is the system's, such as EHOSTUNREACH. The socket goes on working. */
  error(code: string, to: Address | null): void;
}

/** Serves the phones' page, and carries their datagrams. */
export interface PhoneServer {
  port: number;
  send: Send;
  close(reason: CloseReason): Promise<void>;
}

export interface PhoneListener {
  arrived(address: Address): void;
  receive(bytes: Uint8Array, from: Address): void;
  left(address: Address): void;
}

export interface Net {
  /** The one local address to use, if the player named one. */
  bind: string | null;
  adapters(): Adapter[];
  /** Port 0 is any free one. */
  open(port: number, listener: SocketListener): Promise<Result<Socket>>;
  /** Hears broadcasts to the discovery port, which every copy on the machine shares. */
  openShared(port: number, listener: SocketListener): Promise<Result<Socket>>;
  openForPhones(port: number, listener: PhoneListener): Promise<Result<PhoneServer>>;
  lookUp(name: string): Promise<Result<string>>;
}

/** The computer that the app runs on, real or simulated. */
export interface Machine {
  world: World;
  net: Net;
  disk: Disk;
  hallDisk: Disk;
  /** Claims the hall's folder until cancelled, or gives null if another hall has it. */
  lockHall(): Promise<Cancel | null>;
  engine: EngineClient & Analyst;
  locale: string;
  defaultName: string;
}
