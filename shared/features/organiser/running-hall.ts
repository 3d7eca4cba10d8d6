import * as v from 'valibot';
import type { Socket } from '../../app/machine';
import { openFirstFree, ownAddresses } from '../../app/network';
import { ok, type Result, refuse } from '../../base/result';
import { type AwakeWorld, awakeWorld, type Cancel, type World } from '../../base/world';
import type { Destination } from '../../client/connection';
import { meansOffline } from '../../link/adapter';
import { type Address, HALL_PORTS, LOOPBACK, makeAddress, Port, type Ports } from '../../link/address';
import { announce } from '../../link/discovery';
import type { Send } from '../../link/endpoint';
import type { HallConfig } from '../../protocol/hall';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import { resultOf } from '../../protocol/tournament';
import type { Director } from '../../server/hall/director';
import { Hall } from '../../server/hall/hall';
import type { ExportedFile } from '../../server/tournament/describe';
import { NO_SUCH_GAME } from '../../store/archive';
import { type Disk, Store } from '../../store/store';
import { isOver } from '../../table/table';
import { type TableView, viewTable } from '../../table/view';
import { isListed, PAGE } from '../history';
import { Phones, type ServingNet } from '../phones';
import { exportTournament } from './tournament-export';
import type { HallGame, HallGamesPage, LogLine, OrganiserView } from './view';

const KEPT_LOG = 200;

const HALL_RUNNING = refuse(
  'hall-running',
  'Another hall is running from the same data folder.',
  '已有另一个大厅在使用同一个数据文件夹。',
);

export interface HallMachine {
  world: World;
  net: ServingNet;
  hallDisk: Disk;
  /** Claims the hall's folder until cancelled, or gives null if another hall has it. */
  lockHall(): Promise<Cancel | null>;
}

/** `first` is for a hall that remembers no port. */
type HallPorts = { only: number } | { first: number };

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
    const send: Send = (bytes, to) => (to.browser ? this.phones : socket).send(bytes, to);
    this.hall = new Hall(world, store, send, config, {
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

  get director(): Director {
    return this.hall.tournaments;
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
    return {
      config,
      addresses: ownAddresses(this.machine.net, this.parts.socket.port),
      localAddress: makeAddress(this.destination.addresses[0]),
      phones: this.phones.view(projectors.map(({ address }) => address)),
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

  /** The games that a hall has refereed, the newest first. A summary names one player, so each journal is read. */
  games(offset: number): HallGamesPage {
    const { archive } = this.hall;
    const listed = archive.summaries.filter(isListed).sort((a, b) => b.date - a.date);
    const games = listed.slice(offset, offset + PAGE).flatMap(({ id, date, title, moves, result }): HallGame[] => {
      const table = archive.open(id)?.table;
      if (!table) return [];
      const names = table.header.players.map(({ name }) => name);
      const ending = resultOf(table.outcome) === 'none' ? 'both-lose' : 'over';
      return [{ id, date, title, moves, result, names, state: isOver(table) ? ending : 'playing' }];
    });
    return { games, total: listed.length };
  }

  /** The game as a spectator knows it. The organiser may be playing too, and learns no secret here. */
  openGame(id: string): Result<TableView> {
    const table = this.hall.archive.open(id)?.tableFor(null);
    return table ? ok(viewTable(table, null, table.at)) : NO_SUCH_GAME;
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
