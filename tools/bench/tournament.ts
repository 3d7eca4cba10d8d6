import { seeded } from '../../shared/base/random';
import { pairing, playedRound, tournamentOf } from '../../tests/support/tournaments';
import { type Figure, timed } from './figure';

const ROUNDS = 9;
const AIM = { most: 1000 };

/** The slowest pairing among the first rounds of a tournament with random results. */
async function slowestPairing(players: number, swissRounds?: number): Promise<number> {
  const random = seeded(players);
  const times: number[] = [];
  let tournament = tournamentOf(players, swissRounds);
  for (let round = 0; round < ROUNDS; round++) {
    times.push(await timed(() => pairing(tournament, random)));
    const next = playedRound(tournament, random);
    if (!next) throw new Error('No pairing was left.');
    tournament = next;
  }
  return Math.max(...times);
}

async function figure(name: string, swissRounds?: number): Promise<Figure> {
  const value = await slowestPairing(200, swissRounds);
  return {
    name,
    unit: 'ms',
    value,
    baseline: { name: '20 players', value: await slowestPairing(20, swissRounds) },
    aim: AIM,
  };
}

export const measure = async (): Promise<Figure[]> => [
  await figure('Pairing a Swiss of 200', ROUNDS),
  await figure('Pairing a round robin of 200'),
];
