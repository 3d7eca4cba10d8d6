import * as v from 'valibot';
import type { Needs } from '../../app/app';
import type { Net } from '../../app/machine';
import { ownAddresses } from '../../app/network';
import { type Cancel, every, Id, type Problem, type Result, type World } from '../../base';
import { type Address, LOOPBACK, makeAddress } from '../../link/address';
import { makeAnnouncement } from '../../link/discovery';
import type { Endpoint, Send } from '../../link/endpoint';
import { type CloseReason, linkToScan, PHONE_ANNOUNCE_MS } from '../../link/web-socket';
import type { Listing } from '../../protocol/listing';
import type { Store } from '../../store/store';

const CODE_FILE = { name: 'phones.json', format: 1, schema: v.object({ code: Id }) };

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

/** The network of a machine that can serve the phones' page. */
export interface ServingNet extends Net {
  openForPhones(port: number, listener: PhoneListener): Promise<Result<PhoneServer>>;
}

export type PhonesView = ReturnType<Phones['view']>;

interface PhonesOptions {
  world: World;
  net: ServingNet;
  /** Stores the code with which a phone's invitation is accepted unasked. A hall needs no code, and passes null. */
  codeStore: Store | null;
  /** The only endpoint that the phones' datagrams are delivered to. */
  endpoint(): Endpoint;
  /** What a phone is told of the copy or hall that it has reached. */
  listing(): Listing;
  changed(): void;
}

/** Lets browsers on the network be peers of one endpoint. */
export class Phones {
  private wantedPort: number | null = null;
  private server: PhoneServer | null = null;
  private problem: Problem | null = null;
  private code: string | null = null;
  /** By address: who is connected. */
  private readonly browsers = new Map<string, Address>();
  private switching = Promise.resolve();
  private stopTicking: Cancel = () => {};

  constructor(private readonly options: PhonesOptions) {}

  /** Does nothing if that phone has disconnected. */
  readonly send: Send = (bytes, to) => this.server?.send(bytes, to);

  /** Whether a phone's invitation has the code of our link. */
  readonly hasConsent = (address: Address, code: string | undefined): boolean =>
    address.browser === true && code === this.code;

  /** Listens on this TCP port. While another program has the port, it is retried at every tick. */
  turnOn(port: number): Promise<void> {
    if (this.wantedPort === null) this.stopTicking = every(this.options.world, PHONE_ANNOUNCE_MS, () => this.tick());
    this.wantedPort = port;
    this.code ??= this.loadCode();
    return this.follow('stopped');
  }

  /** Stops, and deletes the code, so that links that were scanned earlier no longer count as consent. */
  async turnOff(): Promise<void> {
    if (this.wantedPort === null) return;
    this.code = null;
    this.options.codeStore?.remove(CODE_FILE.name);
    await this.stop('turned-off');
  }

  /** Stops listening, and keeps the code for the next run. */
  stop(reason: CloseReason = 'stopped'): Promise<void> {
    this.stopTicking();
    this.wantedPort = null;
    return this.follow(reason);
  }

  /** The browsers at `screens` are projectors, and are not counted as phones. */
  view(screens: string[] = []) {
    const { server, options } = this;
    const addresses = server ? ownAddresses(options.net, server.port) : [];
    return {
      on: this.wantedPort !== null,
      /** One for each address of this machine, the preferred one first. `address` is to type, and `url` to scan. */
      links: addresses.map((address) => ({ address, url: linkToScan(address, options.endpoint().key, this.code) })),
      /** Why the port cannot be opened, though phones are on. */
      problem: this.problem,
      connected: [...this.browsers.keys()].filter((address) => !screens.includes(address)).length,
    };
  }

  private loadCode(): string | null {
    const { codeStore, world } = this.options;
    if (!codeStore) return null;
    const stored = codeStore.load(CODE_FILE);
    if (stored) return stored.code;
    const code = world.token(8);
    codeStore.save(CODE_FILE, { code });
    return code;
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

  private readonly listener: PhoneListener = {
    arrived: (address) => {
      this.browsers.set(makeAddress(address), address);
      this.announceTo([address]);
      this.options.changed();
    },
    receive: (bytes, from) => void this.options.endpoint().receive(bytes, from),
    left: (address) => {
      this.browsers.delete(makeAddress(address));
      this.options.changed();
    },
  };

  private tick(): void {
    if (this.problem) void this.follow('stopped');
    this.announceTo([...this.browsers.values()]);
  }

  /** A phone cannot receive broadcasts, so the announcement is sent to it directly. */
  private announceTo(addresses: Address[]): void {
    if (addresses.length === 0) return;
    const { world, endpoint, listing } = this.options;
    const bytes = makeAnnouncement(world, endpoint().node, listing());
    for (const address of addresses) this.server?.send(bytes, address);
  }
}

/** Lets phones play with this copy's own player, on the port number of its UDP socket. */
export function phonesFeature(
  app: Needs<'world' | 'store' | 'profile' | 'network' | 'endpoint' | 'sessions' | 'changed'>,
  net: ServingNet,
) {
  const { world, store, profile, network, endpoint, sessions, changed } = app;

  /** Phones get the listing unencrypted, so for an unlisted player it has their address as the name, and no game. */
  function listing(): Listing {
    if (profile.preferences.listed) return sessions.listing;
    const [name = LOOPBACK] = network.view().addresses;
    return { kind: 'player', id: profile.id, name, busy: !sessions.isFree, showing: null };
  }

  const phones = new Phones({ world, net, codeStore: store, endpoint: () => endpoint, listing, changed });
  network.sendToBrowser = phones.send;
  return {
    hasConsent: phones.hasConsent,
    state: () => ({ phones: phones.view() }),
    applyPreferences: () =>
      profile.preferences.phones && network.port !== null ? phones.turnOn(network.port) : phones.turnOff(),
    close: () => phones.stop(),
  };
}
