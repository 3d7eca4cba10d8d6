import { expect, test } from 'vitest';
import { pick } from '../../shared/base/random';
import { Club, place } from './club';
import { CALM } from './lan';
import type { Person } from './person';
import type { Process } from './process';
import { agreed, Scene, seconds } from './scene';
import { anyAct, anySettings, anyWeather, Witness } from './storm';

/** `WUZI_STORM=20` runs twenty times as many seeds. */
const SCALE = Number(process.env.WUZI_STORM ?? 1);
const GAMES_A_MATCH = 4;

interface Mortal {
  machine: Process;
  start(): Promise<unknown>;
}

/** Plays a match at random, killing the mortals now and then. Gives the number of games and of kills. */
async function rage(scene: Scene, players: Person[], mortals: Mortal[]) {
  const { random, time } = scene;
  const witness = new Witness(players);
  let kills = 0;
  const revive = async (chance: number): Promise<void> => {
    for (const mortal of mortals.filter(({ machine }) => !machine.alive && random() < chance)) {
      await mortal.start();
      kills++;
    }
  };
  scene.weather = anyWeather(random);
  for (let turn = 0; turn < 1000 && players[0].table.header.number <= GAMES_A_MATCH; turn++) {
    for (const player of players.filter(({ machine }) => machine.alive)) {
      await player.call('act', anyAct(random, player.table));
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
    await time.pass(random() * 400);
    await revive(0.5);
  }
  for (const { machine } of mortals) machine.fuse = Infinity;
  await revive(1);
  scene.weather = CALM;
  await time.pass(8000);
  await time.until(() => witness.isSettled);
  witness.expectNothingLost();
  const [one, other] = players.map((player) => seconds(player) ?? [0, 0]);
  for (const seat of [0, 1]) expect(Math.abs(one[seat] - other[seat])).toBeLessThanOrEqual(1);
  const [mine, theirs] = [await players[0].results(), await players[1].results()];
  expect(mine.map((result) => ({ won: 'lost', lost: 'won' })[result] ?? result)).toEqual(theirs);
  return { games: players[0].table.header.number - 1, kills };
}

async function direct(seed: number, mortal: boolean) {
  const scene = new Scene(seed);
  const players = [await scene.person('Hana'), await scene.person('Gus', { game: anySettings(scene.random) })];
  await scene.meet(players[0], players[1]);
  return rage(scene, players, mortal ? players : []);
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
  const counts = await rage(club, players, [...players, hall]);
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
  'through loss, duplication, reordering, partitions and crossing offers, the two sides never disagree',
  async () => {
    const { games } = await total('weather', 50, (seed) => direct(seed, false));
    expect(games).toBeGreaterThanOrEqual(190);
  },
  60_000 * SCALE,
);

test(
  'either side or both may die in any write or send, and no confirmed move, chat or score is lost',
  async () => {
    const { kills } = await total('kills', 25, (seed) => direct(1000 + seed, true));
    expect(kills).toBeGreaterThan(100);
  },
  60_000 * SCALE,
);

test(
  'so may a hall and its players',
  async () => {
    const { kills } = await total('hall', 6, inHall);
    expect(kills).toBeGreaterThan(50);
  },
  60_000 * SCALE,
);
