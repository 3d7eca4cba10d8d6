import * as v from 'valibot';
import { every } from '../base/alarm';
import type { Problem } from '../base/result';
import { Id } from '../base/schema';
import type { Cancel, World } from '../base/world';
import { type Address, makeAddress } from '../link/address';
import { makeAnnouncement } from '../link/discovery';
import type { Endpoint, Send } from '../link/endpoint';
import { type CloseReason, linkToScan, PHONE_ANNOUNCE_MS } from '../link/web-socket';
import type { Listing } from '../protocol/listing';
import type { Store } from '../store/store';
import type { Net, PhoneListener, PhoneServer } from './machine';

const CODE_FILE = { name: 'phones.json', format: 1, schema: v.object({ code: Id }) };

export interface PhonesView {
  on: boolean;
  /** One for each address of this machine, the one to show first. `address` is to type, and `url` to scan. */
  links: { address: string; url: string }[];
  /** Why the port cannot be opened, though phones are on. */
  problem: Problem | null;
  /** How many phones have the page open now. */
  connected: number;
}

export interface PhonesOptions {
  world: World;
  net: Net;
  /** Keeps the code that stands for consent. A hall has none, as it asks nobody before it lets a user in. */
  codeStore: Store | null;
  /** Where the phones' datagrams go, and nowhere else. */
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

  /** Sends to a phone by its WebSocket, and to anyone else by `udp`. A phone that has gone is sent nothing. */
  route(udp: Send): Send {
    return (bytes, to) => (to.browser ? this.server?.send(bytes, to) : udp(bytes, to));
  }

  /** Whether a phone's invitation has the code of our link. */
  hasConsent(address: Address, code: string | undefined): boolean {
    return address.browser === true && code === this.code;
  }

  /** Listens on this TCP port. While another program has it, it is tried again and again. */
  turnOn(port: number): Promise<void> {
    if (this.wantedPort === null) this.stopTicking = every(this.options.world, PHONE_ANNOUNCE_MS, () => this.tick());
    this.wantedPort = port;
    this.code ??= this.loadCode();
    return this.follow('stopped');
  }

  /** Withdraws consent too: the next code is a new one. */
  async turnOff(): Promise<void> {
    if (this.wantedPort === null) return;
    this.code = null;
    this.options.codeStore?.remove(CODE_FILE.name);
    await this.close('turned-off');
  }

  /** Keeps the code for the next run. */
  stop(): Promise<void> {
    return this.close('stopped');
  }

  /** `addresses` are this machine's, each with the port. The browsers at `screens` are projectors, and no phones. */
  view(addresses: string[], screens: string[] = []): PhonesView {
    const { key } = this.options.endpoint();
    return {
      on: this.wantedPort !== null,
      links: this.server ? addresses.map((address) => ({ address, url: linkToScan(address, key, this.code) })) : [],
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

  private close(reason: CloseReason): Promise<void> {
    this.stopTicking();
    this.wantedPort = null;
    return this.follow(reason);
  }

  /** Brings the server into line with `wantedPort`, one change at a time. */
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

  /** A phone hears no broadcast, so it is sent the announcement. */
  private announceTo(addresses: Address[]): void {
    if (addresses.length === 0) return;
    const { world, endpoint, listing } = this.options;
    const bytes = makeAnnouncement(world, endpoint().node, listing());
    for (const address of addresses) this.server?.send(bytes, address);
  }
}
