import { expect, test } from 'vitest';
import { pick } from '../../shared/base/random';
import { Club, place } from './club';
import { CALM } from './lan';
import type { Person } from './person';
import type { Process } from './process';
import { agreed, Scene, seconds } from './scene';
import { anyAct, anySettings, anyWeather, FateWatcher, Witness } from './storm';

/** `WUZI_STORM=20` runs twenty times as many seeds. */
const SCALE = Number(process.env.WUZI_STORM ?? 1);
const GAMES_A_MATCH = 4;

interface Mortal {
  machine: Process;
  start(): Promise<unknown>;
}

const disksOf = ({ machine }: Mortal) => [machine.disk, machine.hallDisk];

/** Leaves room for only a part of the next few writes, for a while. */
function fillDisk({ random, time }: Scene, { machine: { disk } }: Person): void {
  disk.free = Math.floor(random() * 300);
  time.after(random() * 5000, () => {
    disk.free = Infinity;
  });
}

/** What the disks refused has been written since: after a power cut, each player has the same games. */
async function expectAllSaved(players: Person[]): Promise<void> {
  for (const player of players) {
    const before = await player.results();
    player.machine.disk.losePower();
    await player.start();
    expect(await player.results()).toEqual(before);
    expect(player.notices).toEqual([]);
  }
}

/** Plays a match at random, killing the mortals now and then. Gives the number of games and of kills. */
async function storm(scene: Scene, players: Person[], mortals: Mortal[]) {
  const { random, time } = scene;
  const witness = new Witness(players);
  const fates = new FateWatcher(players);
  let kills = 0;
  const revive = async (chance: number): Promise<void> => {
    for (const mortal of mortals.filter(({ machine }) => !machine.alive && random() < chance)) {
      if (random() < 0.5) for (const disk of disksOf(mortal)) disk.losePower();
      await mortal.start();
      kills++;
    }
  };
  scene.weather = anyWeather(random);
  for (const { machine } of [...players, ...mortals]) machine.syncMs = random() * 50;
  for (let turn = 0; turn < 1000 && players[0].table.header.number <= GAMES_A_MATCH; turn++) {
    for (const player of players.filter(({ machine }) => machine.alive && !machine.isAsleep)) {
      await fates.act(player, anyAct(random, player.table));
    }
    if (mortals.length > 0 && random() < 0.05) {
      const victims = random() < 0.3 ? mortals : [pick(random, mortals)];
      for (const { machine } of victims) machine.fuse = 1 + Math.floor(random() * 12);
    }
    if (random() < 0.01) {
      const { host } = pick(random, players);
      host.plugged = false;
      time.after(random() * 6000, () => {
        host.plugged = true;
      });
    }
    if (random() < 0.005) pick(random, [...players, ...mortals]).machine.sleep(random() * 7000, random() < 0.5);
    if (mortals.length === 0 && random() < 0.01) fillDisk(scene, pick(random, players));
    await time.pass(random() * 400);
    await revive(0.5);
  }
  for (const { machine } of mortals) machine.fuse = Infinity;
  await revive(1);
  scene.weather = CALM;
  await time.pass(8000);
  await time.until(() => witness.isSettled);
  witness.expectNothingLost();
  fates.expectOneFateEach();
  const [one, other] = players.map((player) => seconds(player) ?? [0, 0]);
  for (const seat of [0, 1]) expect(Math.abs(one[seat] - other[seat])).toBeLessThanOrEqual(1);
  if (mortals.length === 0) await expectAllSaved(players);
  const [mine, theirs] = [await players[0].results(), await players[1].results()];
  expect(mine.map((result) => ({ won: 'lost', lost: 'won' })[result] ?? result)).toEqual(theirs);
  return { games: players[0].table.header.number - 1, kills };
}

async function direct(seed: number, mortal: boolean) {
  const scene = new Scene(seed);
  const players = [await scene.person('Hana'), await scene.person('Gus', { game: anySettings(scene.random) })];
  await scene.meet(players[0], players[1]);
  return storm(scene, players, mortal ? players : []);
}

async function inHall(seed: number) {
  const club = await new Club(seed).open();
  const players = await club.pair(anySettings(club.random));
  const hall = {
    get machine() {
      return club.machine;
    },
    start: () => club.open(),
  };
  const spectator = await club.enter('Cy', { wanted: place('watch') });
  const counts = await storm(club, players, [...players, hall]);
  expect(agreed(spectator)).toEqual(agreed(players[0]));
  return counts;
}

async function total(name: string, seeds: number, match: (seed: number) => Promise<{ games: number; kills: number }>) {
  const sum = { games: 0, kills: 0 };
  for (let seed = 1; seed <= seeds * SCALE; seed++) {
    const { games, kills } = await match(seed).catch((error) => {
      throw Object.assign(error, { message: `Seed ${seed}: ${error.message}` });
    });
    sum.games += games;
    sum.kills += kills;
  }
  if (process.env.WUZI_STORM) console.log(name, sum);
  return sum;
}

test(
  'through loss, duplication, reordering, partitions, sleep, full disks and crossing offers, the two sides never disagree',
  async () => {
    const { games } = await total('weather', 50, (seed) => direct(seed, false));
    expect(games).toBeGreaterThanOrEqual(190);
  },
  90_000 * SCALE,
);

test(
  'either side or both may die or lose power in any write or send, and no confirmed move, chat or score is lost',
  async () => {
    const { kills } = await total('kills', 25, (seed) => direct(1000 + seed, true));
    expect(kills).toBeGreaterThan(100);
  },
  90_000 * SCALE,
);

test(
  'so may a hall and its players',
  async () => {
    const { kills } = await total('hall', 10, inHall);
    expect(kills).toBeGreaterThan(50);
  },
  90_000 * SCALE,
);
