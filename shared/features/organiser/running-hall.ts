import * as v from 'valibot';
import type { Socket } from '../../app/machine';
import { openFirstFree, ownAddresses } from '../../app/network';
import type { AwakeWorld, Cancel, Problem, Result, Text, World } from '../../base';
import { awakeWorld, ok, refuse } from '../../base';
import type { Destination } from '../../client/connection';
import type { EngineClient } from '../../games/bot';
import type { BySeat } from '../../games/seat';
import { meansOffline } from '../../link/adapter';
import { type Address, HALL_PORTS, LOOPBACK, makeAddress, Port, type Ports } from '../../link/address';
import { announce } from '../../link/discovery';
import type { Send } from '../../link/endpoint';
import type { HallConfig } from '../../protocol/hall';
import type { Listing } from '../../protocol/listing';
import { NO_TOURNAMENT } from '../../protocol/refusals';
import { resultOf } from '../../protocol/tournament';
import { Hall } from '../../server/hall/hall';
import { NO_SUCH_GAME, type Summary } from '../../store/archive';
import { type Disk, Store } from '../../store/store';
import { isOver } from '../../table/table';
import { type TableView, viewTable } from '../../table/view';
import { roomComputers } from '../computer';
import { listedGames, PAGE } from '../history';
import { type Attachment, Phones, type ServingNet, type Switch } from '../phones';
import { type ExportedFile, exportTournament } from './tournament-export';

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
  engine: EngineClient;
  /** Locks the hall's folder until cancelled. Returns null if another hall has the lock. */
  lockHall(): Promise<Cancel | null>;
}

/** `only` allows no other port. `first` is tried first by a hall that has not stored its last port. */
type HallPorts = { only: number } | { first: number };

const PORT_FILE = { name: 'port.json', format: 1, schema: v.object({ port: Port }) };

export interface LogLine {
  order: number;
  date: number;
  /** A `Problem` reports a fault in the hall's files. */
  words: Text | Problem;
}

export interface HallGame extends Pick<Summary, 'id' | 'date' | 'title' | 'moves' | 'result'> {
  /** `result` is that of the first of them. */
  names: BySeat<string>;
  state: 'playing' | 'both-lose' | 'over';
}

export type HallGamesPage = ReturnType<RunningHall['games']>;

/** What `RunningHall.open` sets up before the hall itself. */
interface HallParts {
  net: ServingNet;
  engine: EngineClient;
  world: AwakeWorld;
  store: Store;
  socket: Socket;
  unlock: Cancel;
  lines: LogLine[];
  log(words: LogLine['words']): void;
  changed(): void;
}

/** A hall running on this machine, with its socket and its log. `wuzi hall` and the window both use it. */
export class RunningHall {
  readonly hall: Hall;
  /** Called whenever a send fails because the machine has no network. */
  onOffline = (): void => {};
  private readonly phones: Phones;
  private readonly switches: Attachment[] = [];
  private readonly stopAnnouncing: Cancel;

  private constructor(
    private readonly parts: HallParts,
    config: HallConfig,
  ) {
    const { net, engine, world, store, socket, log, changed } = parts;
    const listing = (): Listing => this.hall.listing;
    const send: Send = (bytes, to) => {
      if (!to.browser) socket.send(bytes, to);
      else for (const attached of this.switches) attached.send(bytes, to);
    };
    this.phones = new Phones({ world, net, changed });
    this.hall = new Hall(world, store, send, config, { log, changed }, roomComputers(engine));
    this.attachTo(this.phones.switch);
    this.stopAnnouncing = announce(world, this.hall.endpoint, net.adapters, listing);
  }

  /** Unless `ports` says `only`, it prefers the port that it last used, as its phones and users look for it there. */
  static async open(
    machine: HallMachine,
    config: HallConfig,
    ports: HallPorts,
    logged: (line: LogLine) => void,
    changed = (): void => {},
  ): Promise<Result<RunningHall>> {
    const unlock = await machine.lockHall();
    if (!unlock) return HALL_RUNNING;
    const { net, engine } = machine;
    const world = awakeWorld(machine.world);
    const lines: LogLine[] = [];
    const log = (words: LogLine['words']): void => {
      const line = { order: (lines.at(-1)?.order ?? 0) + 1, date: machine.world.date(), words };
      if (lines.push(line) > KEPT_LOG) lines.shift();
      logged(line);
    };
    const store = new Store(machine.hallDisk, world, log);
    let opened: RunningHall | undefined;
    const listener = {
      receive: (bytes: Uint8Array, from: Address) => opened?.hall.endpoint.receive(bytes, from),
      error: (code: string, to: Address | null) => meansOffline(code, to) && opened?.noteOffline(),
    };
    const lastPort = store.load(PORT_FILE)?.port;
    const tried: Ports = 'only' in ports ? [ports.only] : [lastPort ?? ports.first, ...HALL_PORTS];
    const socket = await openFirstFree(net, tried, listener);
    if (!socket.ok) {
      world.stop();
      unlock();
      return socket;
    }
    const { port } = socket.value;
    if ('first' in ports && port !== lastPort) store.save(PORT_FILE, { port });
    opened = new RunningHall({ net, engine, world, store, socket: socket.value, unlock, lines, log, changed }, config);
    return ok(opened);
  }

  /** Where the organiser's own window connects to the hall. */
  get destination(): Destination {
    const address = { host: this.parts.net.bind ?? LOOPBACK, port: this.parts.socket.port };
    return { addresses: [address], id: this.hall.accounts.hallId };
  }

  /** Lets the phones on that switch see the hall, and enter it. */
  attachTo(phones: Switch): void {
    const { port } = this.parts.socket;
    this.switches.push(phones.attach({ port, endpoint: this.hall.endpoint, listing: () => this.hall.listing }));
  }

  /** Opens the hall's own port to phones. Those that come by it reach the hall alone. */
  allowPhones(allowed: boolean): Promise<void> {
    return allowed ? this.phones.turnOn(this.parts.socket.port) : this.phones.turnOff('turned-off');
  }

  view() {
    const { config, users, accounts, tournaments, chat, screens } = this.hall;
    const projectors = screens.list;
    return {
      config,
      addresses: ownAddresses(this.parts.net, this.parts.socket.port),
      /** The address at which this machine itself reaches the hall. */
      localAddress: makeAddress(this.destination.addresses[0]),
      phones: this.phones.view(
        this.hall.endpoint.key,
        null,
        projectors.map(({ address }) => address),
      ),
      users,
      projectors,
      projectorPass: screens.pass,
      rooms: this.hall.roomPosts,
      tournament: tournaments.view(),
      announcement: chat.announcement,
      accounts: accounts.names,
      log: [...this.parts.lines],
    };
  }

  /** One page of the hall's games, the newest first. A summary names only one player, so each journal is read too. */
  games(offset: number): { games: HallGame[]; total: number } {
    const { archive } = this.hall;
    const listed = listedGames(archive);
    const games = listed.slice(offset, offset + PAGE).flatMap(({ id, date, title, moves, result }): HallGame[] => {
      const table = archive.open(id)?.table;
      if (!table) return [];
      const names = table.header.players.map(({ name }) => name);
      const ending = resultOf(table.outcome) === 'none' ? 'both-lose' : 'over';
      return [{ id, date, title, moves, result, names, state: isOver(table) ? ending : 'playing' }];
    });
    return { games, total: listed.length };
  }

  /** The game as a spectator sees it. The organiser may be playing too, so nothing hidden is included. */
  openGame(id: string): Result<TableView> {
    const table = this.hall.archive.open(id)?.tableFor(null);
    return table ? ok(viewTable(table, null, table.at)) : NO_SUCH_GAME;
  }

  exportTournament(): Result<ExportedFile[]> {
    const view = this.hall.tournaments.view();
    return view ? ok(exportTournament(view, this.hall.archive)) : NO_TOURNAMENT;
  }

  /** Fails if something could not be saved. */
  async stop(): Promise<Result<null>> {
    const { world, store, socket, unlock } = this.parts;
    this.stopAnnouncing();
    await this.hall.stop();
    for (const { detach } of this.switches) detach();
    await this.phones.turnOff('stopped');
    const saved = await store.stop();
    world.stop();
    await socket.close();
    unlock();
    return saved;
  }

  private noteOffline(): void {
    this.hall.wasOffline = true;
    this.onOffline();
  }
}
