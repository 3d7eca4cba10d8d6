import { LOOPBACK } from '../../shared/link/address';
import { enterHall } from './hall-user';
import { until } from './parts';

/* A process of the `rush` benchmark: many users enter a hall at once. It sends back how long the whole lobby took. */

const [port, count, rooms] = process.argv.slice(2).map(Number);
const PLAYERS = 2;

const start = performance.now();
const users = await Promise.all(
  Array.from({ length: count }, (_, index) => enterHall({ host: LOOPBACK, port }, `user${index}`, undefined, () => {})),
);
// The posts are the users, the rooms and the ladder.
const posts = count + PLAYERS + rooms + 1;
await until('the whole lobby', () => users.every(({ hall }) => hall.lobby?.size === posts), 60_000);
process.send?.(performance.now() - start, () => process.exit());
