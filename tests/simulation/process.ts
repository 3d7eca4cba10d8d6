import { createHash } from 'node:crypto';
import { gunzipSync, gzipSync } from 'node:zlib';
import { read } from '../../electron/games/gomoku/reader';
import { realWorld } from '../../electron/machine/world';
import type { Socket, SocketListener } from '../../shared/app/machine';
import { seeded } from '../../shared/base/random';
import { ok, type Result, refuse } from '../../shared/base/result';
import type { Cancel, KeyPair, World } from '../../shared/base/world';
import type { FullMachine } from '../../shared/features/all';
import type { ServingNet } from '../../shared/features/phones';
import type { RecordReader } from '../../shared/features/study/studies';
import { LOOPBACK } from '../../shared/link/address';
import { codec } from './codec';
import { MemoryDisk } from './disk';
import { ScriptedEngine } from './engine';
import type { Host } from './lan';
import { SimulatedListener } from './web-sockets';

const EPOCH = Date.UTC(2030, 0, 15);

const keyPairs = new Map<string, KeyPair>();

/** The same pair for the same seed. Importing a key is slow, so it is done once, and only where its bytes matter. */
function keyPairFor(seed: Uint8Array, privateKey?: Uint8Array): KeyPair {
  const name = Buffer.from(seed).toString('hex');
  const pair = keyPairs.get(name) ?? realWorld.keyPair(privateKey);
  keyPairs.set(name, pair);
  return pair;
}

/** One run of a program on a host. Once it is dead, nothing that it does reaches a disk or the network. */
export class Process implements FullMachine {
  alive = true;
  /** It dies during the last of this many more writes and sends. */
  fuse = Infinity;
  /** How far the calendar is off. */
  skewMs = 0;
  /** How long its disks take over a sync. */
  syncMs: number;
  readonly world: World;
  readonly net: ServingNet;
  readonly disk: MemoryDisk;
  readonly hallDisk: MemoryDisk;
  readonly engine = new ScriptedEngine();
  readonly locale = 'en';
  readonly lockHall = async () => () => {};
  readonly gzip = async (content: string) => gzipSync(content);
  readonly gunzip = async (bytes, maxOutputLength) => String(gunzipSync(bytes, { maxOutputLength }));
  readonly replaceHall = async (files) => {
    for (const stored of [this.hallDisk.files, this.hallDisk.synced]) {
      stored.clear();
      for (const [name, content] of files) stored.set(name, content);
    }
    return ok('/data/hall-kept');
  };
  readonly sha256 = (content: string) => createHash('sha256').update(content).digest('hex');
  /** A record is read in 10 virtual ms. */
  readonly readRecord: RecordReader = (input, options, answer) =>
    this.after(10, () => answer(read(input.text ?? Buffer.from(input.base64, 'base64'), options)));
  private readonly sockets: Socket[] = [];
  private origin: number;
  private wakesAt = 0;

  constructor(
    readonly host: Host,
    readonly defaultName: string,
    earlier?: Process,
  ) {
    const { time } = host.lan;
    const random = seeded(host.lan.random() * 2 ** 32);
    this.origin = time.now() - 1000 * random();
    this.disk = new MemoryDisk(earlier?.disk.files, earlier?.disk.synced);
    this.hallDisk = new MemoryDisk(earlier?.hallDisk.files, earlier?.hallDisk.synced);
    this.syncMs = earlier?.syncMs ?? 0.01;
    for (const disk of [this.disk, this.hallDisk]) {
      disk.wait = (then) => this.after(this.syncMs, then);
      disk.share = () => {
        if (!this.alive) return 0;
        return this.survives() ? 1 : host.lan.random();
      };
    }
    const randomBytes = (length: number): Buffer => Buffer.from(Array.from({ length }, () => random() * 256));
    this.world = {
      ...realWorld,
      ...codec,
      random,
      now: () => time.now() - this.origin,
      date: () => EPOCH + Math.floor(time.now()) + this.skewMs,
      // Like a real timer, it rings a little late.
      after: (ms, run) => this.after(ms + 0.01, run),
      token: (bytes) => randomBytes(bytes).toString('hex'),
      keyPair: (privateKey) => host.lan.wiretap.register(keyPairFor(privateKey ?? randomBytes(32), privateKey)),
      stretch: async (password, salt) => createHash('sha256').update(`${salt} ${password}`).digest(),
    };
    this.net = {
      bind: null,
      adapters: () => [...host.adapters, { name: 'lo', address: LOOPBACK, netmask: '255.0.0.0' }],
      open: async (port, listener) => this.open(port, listener, false),
      openShared: async (port, listener) => this.open(port, listener, true),
      openForPhones: async (port, listener) => SimulatedListener.open(this, port, listener),
      lookUp: async (name) => (name === 'localhost' ? ok(LOOPBACK) : refuse('unknown-host', name, name)),
    };
  }

  kill(): void {
    this.alive = false;
    for (const socket of this.sockets) void socket.close();
  }

  /** Some systems count the time asleep on their monotonic clock, and some do not. */
  sleep(ms: number, counted: boolean): void {
    if (this.isAsleep) return;
    this.wakesAt = this.host.lan.time.now() + ms;
    if (!counted) this.origin += ms;
  }

  get isAsleep(): boolean {
    return this.asleepMs > 0;
  }

  private get asleepMs(): number {
    return Math.max(0, this.wakesAt - this.host.lan.time.now());
  }

  private after(ms: number, run: () => void): Cancel {
    const { time } = this.host.lan;
    const due = time.now() - this.origin + ms;
    const ring = (): void => {
      const wait = Math.max(this.asleepMs, due - (time.now() - this.origin));
      if (wait > 0.001) cancel = time.after(wait, ring);
      else if (this.alive) run();
    };
    let cancel = time.after(ms, ring);
    return () => cancel();
  }

  private survives(): boolean {
    if (--this.fuse === 0) this.kill();
    return this.alive;
  }

  private open(port: number, listener: SocketListener, shared: boolean): Result<Socket> {
    const receive: SocketListener['receive'] = (...heard) => this.asleepMs === 0 && listener.receive(...heard);
    const opened = this.host.open(port, { ...listener, receive }, shared);
    if (!opened.ok) return opened;
    const socket = opened.value;
    this.sockets.push(socket);
    return ok({ ...socket, send: (bytes, to) => this.survives() && socket.send(bytes, to) });
  }
}
