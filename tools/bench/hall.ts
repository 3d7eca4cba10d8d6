import { setTimeout as sleep } from 'node:timers/promises';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { type Address, LOOPBACK } from '../../shared/link/address';
import type { Wanted } from '../../shared/protocol/hall';
import { must } from '../../tests/support/must';
import type { Sandbox, Terminal } from '../../tests/support/terminal';
import { type Figure, median, percentile } from './figure';
import { enterHall, type HallUser } from './hall-user';
import { bareMove, quietGame, until } from './parts';

/* A real `wuzi hall`, with all its users in this process. Time that they spend queueing here counts against it. */

const ROOMS = 100;
const SECONDS = 20;
const SEATING: Wanted['seat'][] = [0, 1, 'watch', 'watch', 'watch'];
const BARE_SAMPLES = 1000;

/** Has the hall tell its own use of the machine, which no portable call can ask from outside. */
const PROBE = `let mb = 0;
setInterval(() => {
  const { user, system } = process.cpuUsage();
  mb = Math.max(mb, process.memoryUsage.rss() / 2 ** 20);
  console.error(JSON.stringify({ at: performance.now(), cpuMs: (user + system) / 1000, mb }));
}, 250).unref()`;

const usageOf = ({ stderr }: Terminal): { at: number; cpuMs: number; mb: number } =>
  JSON.parse(stderr.split('\n').at(-2) ?? '');

class Room {
  readonly users: HallUser[] = [];
  /** From a move being made to each spectator having it, or in a room without any, to the opponent. */
  readonly delays: number[] = [];
  private readonly moves: string[];
  private readonly madeAt: number[] = [];

  constructor(
    private readonly number: number,
    private readonly seating: Wanted['seat'][],
  ) {
    this.moves = quietGame(SECONDS, number);
  }

  async enter(hall: Address): Promise<void> {
    for (const [index, seat] of this.seating.entries()) {
      let seen = 0;
      const look = (): void => {
        const count = this.users.at(index)?.hall.client.table?.plies.length ?? 0;
        for (; seen < count; seen++) {
          const isMeasured = this.seating.includes('watch') ? seat === 'watch' : seat !== seen % 2;
          if (isMeasured) this.delays.push(performance.now() - this.madeAt[seen]);
        }
      };
      const wanted = { room: this.number, seat, ready: true, settings: USUAL_GOMOKU };
      this.users.push(await enterHall(hall, `User ${this.number}.${index}`, wanted, look));
    }
  }

  /** Whether everybody's board holds just the moves made so far. */
  agrees(): boolean {
    const made = this.moves.slice(0, this.madeAt.length).join();
    return this.users.every(
      ({
        hall: {
          client: { table },
        },
      }) => table?.game.moves(table.state).join() === made,
    );
  }

  async play(): Promise<void> {
    const start = performance.now() + Math.random() * 1000;
    for (const [index, text] of this.moves.entries()) {
      await sleep(Math.max(0, start + index * 1000 - performance.now()));
      await until(`the boards of room ${this.number}`, () => this.agrees());
      this.madeAt.push(performance.now());
      must(this.users[index % 2].hall.act({ kind: 'move', text }));
    }
    await until(`the last boards of room ${this.number}`, () => this.agrees());
  }
}

interface Load {
  rooms: number;
  seating?: Wanted['seat'][];
  asPhones?: true;
}

export async function load(sandbox: Sandbox, { rooms: count, seating = SEATING, asPhones }: Load) {
  const flags = [
    '--rooms',
    String(count),
    '--max-users',
    String(count * seating.length),
    ...(asPhones ? ['--phones'] : []),
  ];
  const nodeFlags = ['--import', `data:text/javascript,${encodeURIComponent(PROBE)}`];
  const hall = await sandbox.open('hall', flags, { nodeFlags });
  await until('the probe', () => hall.stderr.includes('\n'));
  const empty = usageOf(hall);
  const rooms = Array.from({ length: count }, (_, index) => new Room(index + 1, seating));
  const address = { host: LOOPBACK, port: Number(hall.address.split(':')[1]), browser: asPhones };
  await Promise.all(rooms.map((room) => room.enter(address)));
  await until('every game to start', () => rooms.every((room) => room.agrees()));
  await sleep(1000);

  const before = usageOf(hall);
  await Promise.all(rooms.map((room) => room.play()));
  const after = usageOf(hall);
  await Promise.all(rooms.flatMap(({ users }) => users.map((user) => user.close())));
  await hall.kill();
  return {
    delays: rooms.flatMap(({ delays }) => delays),
    cpu: (100 * (after.cpuMs - before.cpuMs)) / (after.at - before.at),
    mb: after.mb,
    emptyMb: empty.mb,
  };
}

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const baseline = await bareMove(sandbox.folder());
  const bare: number[] = [];
  while (bare.length < BARE_SAMPLES) bare.push(await baseline.time());
  baseline.close();
  const [tenth, full] = [await load(sandbox, { rooms: ROOMS / 10 }), await load(sandbox, { rooms: ROOMS })];
  const atTenth = (value: number) => ({ name: 'a tenth of the load', value });
  return [
    {
      name: 'Hall of 100 rooms and 500 people: move to spectator, p99',
      unit: 'ms',
      value: percentile(full.delays, 99),
      baseline: { name: 'a UDP round trip and one synced write', value: percentile(bare, 99) },
      aim: { most: 50 },
    },
    { name: 'Hall: the same, median', unit: 'ms', value: median(full.delays), baseline: atTenth(median(tenth.delays)) },
    {
      name: 'Hall: peak memory',
      unit: 'MB',
      value: full.mb,
      baseline: { name: 'empty', value: full.emptyMb },
      aim: { most: 200 },
    },
    {
      name: 'Hall: memory beyond an empty one',
      unit: 'MB',
      value: full.mb - full.emptyMb,
      baseline: atTenth(tenth.mb - tenth.emptyMb),
      aim: { times: 10 },
    },
    { name: 'Hall: CPU, of one core', unit: '%', value: full.cpu, baseline: atTenth(tenth.cpu), aim: { times: 10 } },
  ];
}
