import type { Net } from '../../app/machine';
import { ownAddresses } from '../../app/network';
import { type Cancel, every, type Problem, type Result, type World } from '../../base';
import { type Address, makeAddress } from '../../link/address';
import { type CloseReason, linkToScan, PHONE_ANNOUNCE_MS } from '../../link/web-socket';
import { type PhoneSockets, Switch } from './switch';

/** Serves the phones' page, and carries their frames. */
export interface PhoneServer extends PhoneSockets {
  port: number;
  close(reason: CloseReason): Promise<void>;
}

export interface PhoneListener {
  /** `pass` is a secret of the phone's, by which the switch knows it again. */
  arrived(address: Address, pass: string): void;
  /** Gives true for a frame that does not count towards the phone's rate. */
  receive(frame: Uint8Array, from: Address): boolean;
  left(address: Address): void;
}

/** The network of a machine that can serve the phones' page. */
export interface ServingNet extends Net {
  openForPhones(port: number, listener: PhoneListener): Promise<Result<PhoneServer>>;
}

export type PhonesView = ReturnType<Phones['view']>;

interface PhonesOptions {
  world: World;
  net: ServingNet;
  /** Without it, everyone is let in. */
  admits?(address: Address, pass: string): boolean;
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
    const sockets: PhoneSockets = {
      send: (frame, to) => this.server?.send(frame, to) ?? true,
      hangUp: (address, reason) => this.server?.hangUp(address, reason),
    };
    this.switch = new Switch({ ...options, sockets });
  }

  get isOn(): boolean {
    return this.wantedPort !== null;
  }

  /** The links hold the `key` of the endpoint that they lead to. Browsers at `screens` are projectors, and not listed. */
  view(key: string, code: string | null, screens: string[] = []) {
    const addresses = this.server ? ownAddresses(this.options.net, this.server.port) : [];
    const phones = this.switch.phones.filter(({ address }) => !screens.includes(makeAddress(address)));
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
      for (const { address } of this.switch.phones) this.switch.leave(address);
      const opened = wantedPort === null ? null : await options.net.openForPhones(wantedPort, this.listener);
      this.server = opened?.ok ? opened.value : null;
      const problem = opened?.ok === false ? opened.problem : null;
      if (problem && problem.en === this.problem?.en) return;
      this.problem = problem;
      options.changed();
    });
    return this.switching;
  }

  private readonly listener: PhoneListener = {
    arrived: (address, pass) => {
      if (this.options.admits?.(address, pass) === false) this.server?.hangUp(address, 'removed');
      else this.switch.arrive(address, pass);
    },
    receive: (frame, from) => this.switch.receive(frame, from),
    left: (address) => this.switch.leave(address),
  };

  private tick(): void {
    if (this.problem) void this.follow('stopped');
    this.switch.tick();
  }
}
