import * as v from 'valibot';
import { type AwakeWorld, awakeWorld } from '../base/awake';
import { ok, type Problem, type Result, refuse } from '../base/result';
import type { Text } from '../base/text';
import type { Cancel, World } from '../base/world';
import type { Destination } from '../client/connection';
import { likeliestFirst } from '../link/adapter';
import { type Address, HALL_PORTS, LOOPBACK, makeAddress, Port, type Ports } from '../link/address';
import { announce } from '../link/discovery';
import { meansOffline } from '../link/offline';
import type { HallConfig, PostOf } from '../protocol/hall';
import { NO_TOURNAMENT } from '../protocol/refusals';
import type { Announcement } from '../protocol/tournament';
import { Hall, type HallUser } from '../server/hall/hall';
import type { HallScreen } from '../server/hall/screens';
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
  /** A problem is a fault in the hall's files. */
  words: Text | Problem;
}

export interface OrganiserView {
  config: HallConfig;
  addresses: string[];
  /** Where this machine itself reaches the hall. */
  localAddress: string;
  phones: PhonesView;
  users: HallUser[];
  projectors: HallScreen[];
  /** Makes a projector the organiser's own. */
  projectorPass: string;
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

/** `first` is for a hall that remembers no port. */
export type HallPorts = { only: number } | { first: number };

const PORT_FILE = { name: 'port.json', format: 1, schema: v.object({ port: Port }) };

class HallLog {
  readonly lines: LogLine[] = [];

  constructor(
    private readonly world: World,
    private readonly logged: (line: LogLine) => void,
  ) {}

  write(words: LogLine['words']): void {
    const { lines } = this;
    const line = { order: (lines.at(-1)?.order ?? 0) + 1, date: this.world.date(), words };
    if (lines.push(line) > KEPT_LOG) lines.shift();
    this.logged(line);
  }
}

interface HallParts {
  world: AwakeWorld;
  store: Store;
  log: HallLog;
  socket: Socket;
  unlock: Cancel;
}

/** A hall running on this machine, with its socket and its log. `wuzi hall` and the window both use it. */
export class RunningHall {
  readonly hall: Hall;
  /** Told whenever the system cannot send for want of a network. */
  onOffline = (): void => {};
  private readonly phones: Phones;
  private readonly stopAnnouncing: Cancel;

  private constructor(
    private readonly machine: HallMachine,
    private readonly parts: HallParts,
    config: HallConfig,
    changed: () => void,
  ) {
    const { net } = machine;
    const { world, store, log, socket } = parts;
    this.phones = new Phones({
      world,
      net,
      codeStore: null,
      endpoint: () => this.hall.endpoint,
      listing: () => this.hall.listing,
      changed,
    });
    this.hall = new Hall(world, store, this.phones.route(socket.send), config, {
      log: (words) => log.write(words),
      changed,
    });
    this.stopAnnouncing = announce(world, this.hall.endpoint, net.adapters, () => this.hall.listing);
  }

  /** Unless it may have `only` one port, it listens where it last did, as its phones and users look for it there. */
  static async open(
    machine: HallMachine,
    config: HallConfig,
    ports: HallPorts,
    logged: (line: LogLine) => void,
    changed = (): void => {},
  ): Promise<Result<RunningHall>> {
    const unlock = await machine.lockHall();
    if (!unlock) return HALL_RUNNING;
    const world = awakeWorld(machine.world);
    const log = new HallLog(machine.world, logged);
    const store = new Store(machine.hallDisk, world, (problem) => log.write(problem));
    let opened: RunningHall | undefined;
    const listener = {
      receive: (bytes: Uint8Array, from: Address) => opened?.hall.endpoint.receive(bytes, from),
      error: (code: string, to: Address | null) => meansOffline(code, to) && opened?.noteOffline(),
    };
    const lastPort = store.load(PORT_FILE)?.port;
    const tried: Ports = 'only' in ports ? [ports.only] : [lastPort ?? ports.first, ...HALL_PORTS];
    const socket = await openFirstFree(machine.net, tried, listener);
    if (!socket.ok) {
      world.stop();
      unlock();
      return socket;
    }
    const { port } = socket.value;
    if ('first' in ports && port !== lastPort) store.save(PORT_FILE, { port });
    opened = new RunningHall(machine, { world, store, log, socket: socket.value, unlock }, config, changed);
    return ok(opened);
  }

  /** Where the organiser's own window finds it. */
  get destination(): Destination {
    const address = { host: this.machine.net.bind ?? LOOPBACK, port: this.parts.socket.port };
    return { addresses: [address], id: this.hall.accounts.hallId };
  }

  allowPhones(allowed: boolean): Promise<void> {
    return allowed ? this.phones.turnOn(this.parts.socket.port) : this.phones.turnOff();
  }

  view(): OrganiserView {
    const { config, users, accounts, tournaments, announcer, screens } = this.hall;
    const projectors = screens.list;
    const { port } = this.parts.socket;
    const addresses = likeliestFirst(this.machine.net.adapters()).map(({ address }) =>
      makeAddress({ host: address, port }),
    );
    return {
      config,
      addresses,
      localAddress: makeAddress(this.destination.addresses[0]),
      phones: this.phones.view(
        addresses,
        projectors.map(({ address }) => address),
      ),
      users,
      projectors,
      projectorPass: screens.pass,
      rooms: this.hall.roomPosts,
      tournament: tournaments.view(),
      announcement: announcer.current,
      accounts: accounts.names,
      log: [...this.parts.log.lines],
    };
  }

  exportTournament(): Result<ExportedFile[]> {
    const view = this.hall.tournaments.view();
    return view ? ok(exportTournament(view, this.hall.archive)) : NO_TOURNAMENT;
  }

  /** Fails if the disk still refuses something. */
  flush(): Promise<Result<null>> {
    return this.parts.store.flush();
  }

  /** Fails if something could not be saved. */
  async stop(): Promise<Result<null>> {
    const { world, store, socket, unlock } = this.parts;
    this.stopAnnouncing();
    await this.hall.stop();
    await this.phones.stop();
    const saved = await store.stop();
    world.stop();
    await socket.close();
    unlock();
    return saved;
  }

  private noteOffline(): void {
    this.hall.noteOffline();
    this.onOffline();
  }
}
