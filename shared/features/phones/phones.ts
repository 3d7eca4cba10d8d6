import type { Net } from '../../app/machine';
import { ownAddresses } from '../../app/network';
import { type Cancel, every, type Problem, type Result, type World } from '../../base';
import { hash } from '../../base/hash';
import { type Address, makeAddress } from '../../link/address';
import { linkToScan } from '../../link/scanned-link';
import { type CloseReason, PHONE_ANNOUNCE_MS } from '../../link/web-socket';
import { type PhoneSocket, type PhoneSocketListener, Switch } from './switch';

/** Serves the phones' page, and takes their sockets. */
export interface PhoneServer {
  port: number;
  /** Resolves once every socket's listener has heard that it is closed. */
  close(reason: CloseReason): Promise<void>;
}

/** Takes a phone's new socket, or hangs up and gives null. `pass` is a secret of the phone's, by which it is known again. */
export type PhoneListener = (socket: PhoneSocket, host: string, pass: string) => PhoneSocketListener | null;

/** The network of a machine that can serve the phones' page. */
export interface ServingNet extends Net {
  openForPhones(port: number, listener: PhoneListener): Promise<Result<PhoneServer>>;
}

export type PhonesView = ReturnType<Phones['view']>;

interface PhonesOptions {
  world: World;
  net: ServingNet;
  /** Without it, everyone is let in. */
  admits?(host: string, node: string): boolean;
  /** As for `Switch`. */
  overhear?(announcement: Uint8Array, from: Address): void;
  changed(): void;
}

/** One TCP port for phones, and the switch behind it. */
export class Phones {
  readonly switch: Switch;
  private problem: Problem | null = null;
  private wantedPort: number | null = null;
  private server: PhoneServer | null = null;
  private switching = Promise.resolve();
  private stopTicking: Cancel = () => {};

  constructor(private readonly options: PhonesOptions) {
    this.switch = new Switch(options);
  }

  get isOn(): boolean {
    return this.wantedPort !== null;
  }

  /** The links hold the `key` of the endpoint that they lead to. Browsers at the addresses of `projectors` are not listed. */
  view(key: string, code: string | null, projectors: string[] = []) {
    const addresses = this.server ? ownAddresses(this.options.net, this.server.port) : [];
    const phones = this.switch.phones.filter(({ address }) => !projectors.includes(makeAddress(address)));
    return {
      on: this.isOn,
      /** One for each address of this machine, the preferred one first. `address` is to type, and `url` to scan. */
      links: addresses.map((address) => ({ address, url: linkToScan(address, key, code) })),
      /** Why the port cannot be opened, though phones are on. */
      problem: this.problem,
      connected: phones.map(({ node, address, listing }) => ({
        node,
        host: address.host,
        name: listing?.name ?? null,
      })),
    };
  }

  /** Listens on this TCP port. While another program has the port, it is retried at every tick. */
  turnOn(port: number): Promise<void> {
    if (!this.isOn) this.stopTicking = every(this.options.world, PHONE_ANNOUNCE_MS, () => this.tick());
    this.wantedPort = port;
    return this.follow('stopped');
  }

  /** `reason` is what the phones are told. */
  turnOff(reason: CloseReason): Promise<void> {
    this.stopTicking();
    this.wantedPort = null;
    return this.follow(reason);
  }

  /** Opens, moves or closes the server to match `wantedPort`, one change at a time. */
  private follow(reason: CloseReason): Promise<void> {
    this.switching = this.switching.then(async () => {
      const { server, wantedPort, options } = this;
      if (server?.port === wantedPort) return;
      this.server = null;
      await server?.close(reason);
      const opened = wantedPort === null ? null : await options.net.openForPhones(wantedPort, this.listener);
      this.server = opened?.ok ? opened.value : null;
      const problem = opened?.ok === false ? opened.problem : null;
      if (problem && problem.en === this.problem?.en) return;
      this.problem = problem;
      options.changed();
    });
    return this.switching;
  }

  private readonly listener: PhoneListener = (socket, host, pass) => {
    const node = hash(pass).slice(0, 16);
    if (this.options.admits?.(host, node) ?? true) return this.switch.arrive(socket, host, node);
    socket.hangUp('removed');
    return null;
  };

  private tick(): void {
    if (this.problem) void this.follow('stopped');
    this.switch.tick();
  }
}
