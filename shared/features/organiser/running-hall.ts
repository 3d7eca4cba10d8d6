import * as v from 'valibot';
import type { Socket } from '../../app/machine';
import { openFirstFree, ownAddresses } from '../../app/network';
import type { AwakeWorld, Cancel, Failure, Problem, Result, Text, World } from '../../base';
import { awakeWorld, DONE, localDay, ok, refuse } from '../../base';
import type { Destination } from '../../client/connection';
import type { EngineClient } from '../../games/bot';
import type { BySeat } from '../../games/seat';
import { meansOffline } from '../../link/adapter';
import { type Address, HALL_PORTS, LOOPBACK, makeAddress, Port, type Ports } from '../../link/address';
import { announce } from '../../link/discovery';
import type { Send } from '../../link/endpoint';
import { claimantName } from '../../protocol/club';
import type { HallConfig } from '../../protocol/hall';
import type { Listing } from '../../protocol/listing';
import { NO_SUCH_MEMBER } from '../../protocol/refusals';
import { resultOf } from '../../protocol/tournament';
import { Accounts } from '../../server/club/accounts';
import { BACKUP_SUFFIX, type Files, makeBackup, type Packer, readBackup } from '../../server/club/backup';
import { eraseName } from '../../server/club/erasure';
import { SetWork } from '../../server/club/set-work';
import { Hall } from '../../server/hall/hall';
import { NO_SUCH_GAME, type Summary } from '../../store/archive';
import { type Disk, Store } from '../../store/store';
import { isOver } from '../../table/table';
import { type TableView, viewTable } from '../../table/view';
import { roomComputers } from '../computer';
import { listedGames, PAGE } from '../history';
import { type Attachment, Phones, type ServingNet, type Switch } from '../phones';
import { ClubDesk } from './club-desk';

const KEPT_LOG = 200;

const HALL_RUNNING = refuse(
  'hall-running',
  'Another hall is running from the same data folder.',
  '已有另一个大厅在使用同一个数据文件夹。',
);

const HALL_PAUSED = refuse('hall-paused', 'The hall is busy. Try again in a moment.', '大厅正忙，请稍后再试。');

const stillPlaying = (name: string): Failure =>
  refuse(
    'still-playing',
    `${name} is in a game or in the tournament. Try again once that is over.`,
    `${name} 还在对局或比赛中，请等结束后再试。`,
  );

export interface HallMachine extends Packer {
  world: World;
  net: ServingNet;
  hallDisk: Disk;
  engine: EngineClient;
  /** Locks the hall's folder until cancelled. Returns null if another hall has the lock. */
  lockHall(): Promise<Cancel | null>;
  /** Puts these files in place of the hall's folder, or changes nothing. Returns where the old folder is kept. */
  replaceHall(files: Files): Promise<Result<string>>;
}

/**
 * `only` allows no other port. `first` is tried first by a hall that has not stored its last port. `another` leaves the
 * choice to the system, and the hall keeps what it gets.
 */
export type HallPorts = { only: number } | { first: number } | { another: true };

function portsToTry(ports: HallPorts, lastPort: number | undefined): Ports {
  if ('first' in ports) return [lastPort ?? ports.first, ...HALL_PORTS];
  return ['only' in ports ? ports.only : 0];
}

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

/** What `RunningHall.open` sets up before the hall itself. */
interface HallParts {
  machine: HallMachine;
  world: AwakeWorld;
  socket: Socket;
  unlock: Cancel;
  lines: LogLine[];
  log(words: LogLine['words']): void;
  changed(): void;
}

/** A hall running on this machine, with its socket and its log. `wuzi hall` and the window both use it. */
export class RunningHall {
  hall: Hall;
  /** Called whenever a send fails because the machine has no network. */
  onOffline = (): void => {};
  private readonly phones: Phones;
  private readonly switches = new Map<Switch, Attachment>();
  private stopAnnouncing: Cancel = () => {};
  /** Set while the hall is stopped for a change to its files. */
  private pause: Promise<unknown> | null = null;

  private constructor(
    private readonly parts: HallParts,
    store: Store,
    config: HallConfig,
  ) {
    const { machine, world, changed } = parts;
    this.phones = new Phones({ world, net: machine.net, changed });
    this.hall = this.startHall(store, config);
    this.attachTo(this.phones.switch);
    this.announce();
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
    const socket = await openFirstFree(machine.net, portsToTry(ports, lastPort), listener);
    if (!socket.ok) {
      world.stop();
      unlock();
      return socket;
    }
    const { port } = socket.value;
    if (!('only' in ports) && port !== lastPort) store.save(PORT_FILE, { port });
    opened = new RunningHall({ machine, world, socket: socket.value, unlock, lines, log, changed }, store, config);
    return ok(opened);
  }

  /** Where the organiser's own window connects to the hall. */
  get destination(): Destination {
    const address = { host: this.parts.machine.net.bind ?? LOOPBACK, port: this.parts.socket.port };
    return { addresses: [address], id: this.hall.club.accounts.hallId };
  }

  get desk(): ClubDesk {
    return new ClubDesk(this.hall);
  }

  /** Why the hall cannot be given a command now, if it cannot. */
  get refusal(): Failure | null {
    return this.pause && HALL_PAUSED;
  }

  /** Lets the phones on that switch see the hall, and enter it. */
  attachTo(phones: Switch): void {
    const { port } = this.parts.socket;
    this.switches.set(phones, phones.attach({ port, endpoint: this.hall.endpoint, listing: () => this.hall.listing }));
  }

  /** Opens the hall's own port to phones. Those that come by it reach the hall alone. */
  allowPhones(allowed: boolean): Promise<void> {
    return allowed ? this.phones.turnOn(this.parts.socket.port) : this.phones.turnOff('turned-off');
  }

  view() {
    const { config, users, lesson, tournaments, chat } = this.hall;
    const { list: projectors, pass: projectorPass } = this.hall.projectors;
    return {
      config,
      addresses: ownAddresses(this.parts.machine.net, this.parts.socket.port),
      /** The address at which this machine itself reaches the hall. */
      localAddress: makeAddress(this.destination.addresses[0]),
      phones: this.phones.view(
        this.hall.endpoint.key,
        null,
        projectors.map(({ address }) => address),
      ),
      users,
      projectors,
      projectorPass,
      rooms: this.hall.roomPosts,
      tournament: tournaments.view(),
      announcement: chat.announcement,
      club: this.desk.view(),
      lesson: lesson.view(),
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

  /** The whole club as one file, and a name for it. */
  async backUp(): Promise<Result<{ name: string; bytes: Uint8Array }>> {
    const { machine, world } = this.parts;
    const { store, config } = this.hall;
    const saved = await store.flush();
    if (!saved.ok) return saved;
    const bytes = await makeBackup(machine.hallDisk, machine, config, world.date());
    if (!bytes.ok) return bytes;
    return ok({ name: `${config.name} ${localDay(world.date())}${BACKUP_SUFFIX}`, bytes: bytes.value });
  }

  /** To be called once the backup's file is written. */
  noteBackup(date = this.parts.world.date()): Result<null> {
    if (!this.pause) this.hall.club.change({ backedUpAt: date });
    return DONE;
  }

  /**
   * Puts a backup's club in place of this one, under its own name. Passwords are required if either hall required them.
   * Returns where this one is kept.
   */
  async restore(bytes: Uint8Array, fileName: string): Promise<Result<string>> {
    const { machine, socket, lines } = this.parts;
    const backup = await readBackup(bytes, machine, fileName);
    if (!backup.ok) return backup;
    const restored = await this.whilePaused(async (store) => {
      const kept = await machine.replaceHall(backup.value.files);
      if (!kept.ok) return kept;
      store.save(PORT_FILE, { port: socket.port });
      const { config } = this.hall;
      const { name, registeredOnly } = backup.value;
      this.hall.config = { ...config, name, registeredOnly: registeredOnly || config.registeredOnly };
      lines.length = 0;
      return kept;
    });
    if (restored.ok) this.noteBackup(backup.value.date);
    return restored;
  }

  /** A retired member who is here is asked for another name, and so must not be playing. */
  retire(id: string, isRetired: boolean): Result<null> {
    const member = this.hall.club.members.withId(id);
    if (!member) return NO_SUCH_MEMBER;
    if (!isRetired) return this.hall.club.members.retire(member, false);
    return this.hall.isPlaying(member) ? stillPlaying(member.name) : this.hall.reception.retire(member);
  }

  /** Removes a member for good. The hall stops for a moment, so that nothing in memory writes their name again. */
  async erase(id: string): Promise<Result<null>> {
    const member = this.hall.club.members.withId(id);
    if (!member) return NO_SUCH_MEMBER;
    if (this.hall.isPlaying(member)) return stillPlaying(member.name);
    for (const name of [member.name, claimantName(member.name)]) this.hall.remove(name);
    return this.whilePaused(async (store) => {
      const { members } = new Accounts(store, this.parts.world, undefined, () => {});
      const stored = members.withId(id);
      await store.flush();
      const erased = stored ? await eraseName(store, members, stored) : NO_SUCH_MEMBER;
      if (!stored || !erased.ok) return erased;
      new SetWork(store, this.parts.world, () => {}).forget(stored);
      members.erase(stored);
      this.parts.lines.length = 0;
      return store.flush();
    });
  }

  /** Fails if something could not be saved. */
  async stop(): Promise<Result<null>> {
    const { world, socket, unlock } = this.parts;
    await this.pause;
    await this.stopHall();
    await this.phones.turnOff('stopped');
    const saved = await this.hall.store.stop();
    world.stop();
    await socket.close();
    unlock();
    return saved;
  }

  private startHall(store: Store, config: HallConfig): Hall {
    const { machine, world, socket, log, changed } = this.parts;
    const send: Send = (bytes, to) => {
      if (!to.browser) socket.send(bytes, to);
      else for (const attached of this.switches.values()) attached.send(bytes, to);
    };
    return new Hall(world, store, send, config, { log, changed }, roomComputers(machine.engine));
  }

  private announce(): void {
    const { world, machine } = this.parts;
    this.stopAnnouncing = announce(world, this.hall.endpoint, machine.net.adapters, (): Listing => this.hall.listing);
  }

  private async stopHall(): Promise<void> {
    this.stopAnnouncing();
    await this.hall.stop();
    for (const { detach } of this.switches.values()) detach();
  }

  /** Stops the hall, has `change` work on its files, and starts it again. Its users come back by themselves. */
  private async whilePaused<Answer>(change: (store: Store) => Promise<Result<Answer>>): Promise<Result<Answer>> {
    if (this.pause) return HALL_PAUSED;
    const { machine, world, log, changed } = this.parts;
    const run = async (): Promise<Result<Answer>> => {
      // What a failing disk has not taken is only in the running hall's memory.
      const saved = await this.hall.store.flush();
      if (!saved.ok) return saved;
      await this.stopHall();
      await this.hall.store.stop();
      const store = new Store(machine.hallDisk, world, log);
      const answer = await change(store);
      this.hall = this.startHall(store, this.hall.config);
      for (const phones of this.switches.keys()) this.attachTo(phones);
      this.announce();
      return answer;
    };
    const running = run();
    this.pause = running;
    return running.finally(() => {
      this.pause = null;
      changed();
    });
  }

  private noteOffline(): void {
    this.hall.wasOffline = true;
    this.onOffline();
  }
}
