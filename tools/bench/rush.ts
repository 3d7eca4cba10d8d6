import { fork } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { TWO_SEATS } from '../../shared/games/seat';
import { LOOPBACK } from '../../shared/link/address';
import { MAX_ROOMS, MAX_USERS } from '../../shared/protocol/hall';
import { must } from '../../tests/support/must';
import type { Sandbox } from '../../tests/support/terminal';
import { type Figure, timed } from './figure';
import { enterHall } from './hall-user';
import { quietGame, until } from './parts';

/* A real `wuzi hall` with one game in progress, which a third process fills to its limit all at once. */

const QUIET_MOVES = 20;
const MOST_MOVES = 200;
const PAUSE_MS = 100;

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const hall = await sandbox.open('hall', ['--rooms', String(MAX_ROOMS), '--max-users', String(MAX_USERS)]);
  const port = Number(hall.address.split(':')[1]);
  let heard = (): void => {};
  const players = await Promise.all(
    TWO_SEATS.map((seat) => {
      const wanted = { room: 1, seat, ready: true, settings: USUAL_GOMOKU };
      return enterHall({ host: LOOPBACK, port }, `Player ${seat}`, wanted, () => heard());
    }),
  );
  const allHave = (count: number): boolean => players.every(({ hall }) => hall.client.table?.plies.length === count);
  await until('the game', () => allHave(0));

  const moves = quietGame(MOST_MOVES);
  const waits: number[] = [];
  async function playOne(): Promise<void> {
    const index = waits.length;
    const confirmed = new Promise<void>((resolve) => {
      heard = () => allHave(index + 1) && resolve();
    });
    must(players[index % 2].hall.act({ kind: 'move', text: moves[index] }));
    waits.push(await timed(() => confirmed));
    await sleep(PAUSE_MS);
  }

  while (waits.length < QUIET_MOVES) await playOne();
  const crowd = fork(new URL('crowd.ts', import.meta.url), [port, MAX_USERS - players.length].map(String));
  let value = Number.NaN;
  crowd.once('message', (ms) => {
    value = Number(ms);
  });
  while (crowd.exitCode === null && waits.length < MOST_MOVES) await playOne();
  crowd.kill();
  if (Number.isNaN(value)) throw new Error('The crowd never had the whole lobby.');
  await Promise.all(players.map((player) => player.close()));
  return [
    {
      name: '998 users enter at once: all have the whole lobby',
      unit: 'ms',
      value,
      baseline: { name: 'the aim', value: 5000 },
      aim: { most: 5000 },
    },
    {
      name: 'The slowest move of a game meanwhile',
      unit: 'ms',
      value: Math.max(...waits.slice(QUIET_MOVES)),
      baseline: { name: 'before the rush', value: Math.max(...waits.slice(0, QUIET_MOVES)) },
      aim: { most: 100 },
    },
  ];
}
