import './polyfills';
import { serveTasks, type WorkerPort } from '../../shared/base/threads';
import { PUZZLE_TASKS } from '../../shared/games/gomoku/puzzles/tasks';
import { moveTask } from '../../shared/games/players';
import type { PhoneTasks } from './engine';

/* The engine's worker on a phone. */

const TABLE_BYTES = 16 * 2 ** 20;

const ownerPort: WorkerPort = {
  post: (message) => postMessage(message),
  listen: (receive) => addEventListener('message', ({ data }) => receive(data)),
};

const move = moveTask({ now: () => performance.now(), random: Math.random, tableBytes: TABLE_BYTES });

serveTasks<PhoneTasks>(ownerPort, { move, ...PUZZLE_TASKS });
