import { fileURLToPath } from 'node:url';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { TWO_SEATS } from '../../shared/games/seat';
import { LOOPBACK } from '../../shared/link/address';
import { must } from '../../tests/support/must';
import type { Sandbox } from '../../tests/support/terminal';
import { type Figure, timed } from './figure';
import { enterHall, type HallUser } from './hall-user';
import { quietGame, until } from './parts';

/* A real `wuzi hall` with many games in progress is killed and opened again, and all their players come back at once. */

const ROOMS = 50;
const MOVES = 40;
const SLOW_DISK = ['--require', fileURLToPath(new URL('slow-disk.cjs', import.meta.url))];

const isAt = ({ hall }: HallUser, moves: number): boolean =>
  hall.connection.isConnected && hall.client.table?.plies.length === moves;

async function beginGame(port: number, room: number): Promise<HallUser[]> {
  const players = await Promise.all(
    TWO_SEATS.map((seat) => {
      const wanted = { room, seat, ready: true, settings: USUAL_GOMOKU };
      return enterHall({ host: LOOPBACK, port }, `Player ${room}.${seat}`, wanted, () => {});
    }),
  );
  for (const [index, text] of quietGame(MOVES).entries()) {
    await until('a move', () => players.every((player) => isAt(player, index)));
    must(players[index % 2].hall.act({ kind: 'move', text }));
  }
  return players;
}

export async function measure(sandbox: Sandbox): Promise<Figure[]> {
  const first = await sandbox.open('hall', ['--rooms', String(ROOMS), '--max-users', String(2 * ROOMS)]);
  const port = Number(first.address.split(':')[1]);
  const players = (await Promise.all(Array.from({ length: ROOMS }, (_, below) => beginGame(port, below + 1)))).flat();
  const allAreBack = (): Promise<void> => until('every player', () => players.every((player) => isAt(player, MOVES)));
  await allAreBack();

  let running: Pick<typeof first, 'kill'> = first;
  async function restart(nodeFlags: string[]): Promise<number> {
    await running.kill();
    await until('the hall to be missed', () => players.every(({ hall }) => !hall.connection.isConnected));
    const hall = sandbox.start(first.args, { nodeFlags });
    running = hall;
    await hall.prints(/is open/);
    return timed(allAreBack);
  }

  const [usual, slow] = [await restart([]), await restart(SLOW_DISK)];
  await Promise.all(players.map((player) => player.close()));
  return [
    {
      name: 'A hall reopens on a slow disk: 100 players are back',
      unit: 'ms',
      value: slow,
      baseline: { name: 'on the usual disk', value: usual },
    },
  ];
}
