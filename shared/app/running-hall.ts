import { type AwakeWorld, awakeWorld } from '../base/awake';
import { ok, type Result, refuse } from '../base/result';
import type { Text } from '../base/text';
import type { Cancel } from '../base/world';
import { likeliestFirst } from '../link/adapter';
import { type Address, LOOPBACK, makeAddress, type Ports } from '../link/address';
import { announce } from '../link/discovery';
import { meansOffline } from '../link/offline';
import type { HallConfig, PostOf } from '../protocol/hall';
import { NO_TOURNAMENT } from '../protocol/refusals';
import type { Announcement } from '../protocol/tournament';
import { Hall, type HallUser } from '../server/hall/hall';
import type { ExportedFile, TournamentView } from '../server/tournament/view';
import { Store } from '../store/store';
import type { Machine, Socket } from './machine';
import { openFirstFree } from './open-socket';
import { Phones, type PhonesView } from './phones';
import { exportTournament } from './tournament-export';

const KEPT_LOG = 200;

export interface LogLine {
  order: number;
  date: number;
  words: Text;
}

export interface OrganiserView {
  config: HallConfig;
  addresses: string[];
  /** Where this machine itself reaches the hall. */
  localAddress: string;
  phones: PhonesView;
  users: HallUser[];
  /** As the lobby has them, with their clocks as of now. */
  rooms: PostOf<'room'>[];
  tournament: TournamentView | null;
  announcement: Announcement | null;
  accounts: string[];
  log: LogLine[];
}

const HALL_RUNNING = refuse(
  'hall-running',
  'Another hall is running from the same data folder.',
  '已有另一个大厅在使用同一个数据文件夹。',
);

export type HallMachine = Pick<Machine, 'world' | 'net' | 'hallDisk' | 'lockHall'>;

/** A hall running on this machine, with its socket and its log. `wuzi hall` and the window both use it. */
export class RunningHall {
  readonly hall: Hall;
  /** Told whenever the system cannot send for want of a network. */
  onOffline = (): void => {};
  private readonly world: AwakeWorld;
  private readonly store: Store;
  private readonly phones: Phones;
  private readonly log: LogLine[] = [];
  private readonly stopAnnouncing: Cancel;

  private constructor(
    private readonly machine: HallMachine,
    private readonly socket: Socket,
    private readonly unlock: Cancel,
    config: HallConfig,
    private readonly logged: (line: LogLine) => void,
    changed: () => void,
  ) {
    const { net, hallDisk } = machine;
    const world = awakeWorld(machine.world);
    this.world = world;
    this.store = new Store(hallDisk, world, (problem) => this.write(problem));
    this.phones = new Phones({
      world,
      net,
      codeStore: null,
      endpoint: () => this.hall.endpoint,
      listing: () => this.hall.listing,
      changed,
    });
    this.hall = new Hall(world, this.store, this.phones.route(socket.send), config, {
      log: (words) => this.write(words),
      changed,
    });
    this.stopAnnouncing = announce(world, this.hall.endpoint, net.adapters, () => this.hall.listing);
  }

  /** Takes the first of `ports` that is free. */
  static async open(
    machine: HallMachine,
    config: HallConfig,
    ports: Ports,
    logged: (line: LogLine) => void,
    changed = (): void => {},
  ): Promise<Result<RunningHall>> {
    const unlock = await machine.lockHall();
    if (!unlock) return HALL_RUNNING;
    let opened: RunningHall | undefined;
    const listener = {
      receive: (bytes: Uint8Array, from: Address) => opened?.hall.endpoint.receive(bytes, from),
      error: (code: string, to: Address | null) => meansOffline(code, to) && opened?.noteOffline(),
    };
    const socket = await openFirstFree(machine.net, ports, listener);
    if (!socket.ok) {
      unlock();
      return socket;
    }
    opened = new RunningHall(machine, socket.value, unlock, config, logged, changed);
    return ok(opened);
  }

  /** Where the organiser's own window finds it. */
  get localAddress(): Address {
    return { host: this.machine.net.bind ?? LOOPBACK, port: this.socket.port };
  }

  allowPhones(allowed: boolean): Promise<void> {
    return allowed ? this.phones.turnOn(this.socket.port) : this.phones.turnOff();
  }

  view(): OrganiserView {
    const { config, users, accounts, tournaments, announcer } = this.hall;
    const { port } = this.socket;
    const addresses = likeliestFirst(this.machine.net.adapters()).map(({ address }) =>
      makeAddress({ host: address, port }),
    );
    return {
      config,
      addresses,
      localAddress: makeAddress(this.localAddress),
      phones: this.phones.view(addresses, this.hall.screens.addresses),
      users,
      rooms: this.hall.roomPosts,
      tournament: tournaments.view(),
      announcement: announcer.current,
      accounts: accounts.names,
      log: [...this.log],
    };
  }

  exportTournament(): Result<ExportedFile[]> {
    const view = this.hall.tournaments.view();
    return view ? ok(exportTournament(view, this.hall.archive)) : NO_TOURNAMENT;
  }

  async stop(): Promise<void> {
    this.stopAnnouncing();
    await this.hall.stop();
    await this.phones.stop();
    await this.store.stop();
    this.world.stop();
    await this.socket.close();
    this.unlock();
  }

  private noteOffline(): void {
    this.hall.noteOffline();
    this.onOffline();
  }

  private write(words: Text): void {
    const line = { order: (this.log.at(-1)?.order ?? 0) + 1, date: this.machine.world.date(), words };
    if (this.log.push(line) > KEPT_LOG) this.log.shift();
    this.logged(line);
  }
}
