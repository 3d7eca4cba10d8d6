import { serveTasks } from '../../shared/base/threads';
import { moveTask } from '../../shared/games/players';
import { GOMOKU_TASKS, gomokuAnalysis, helpers } from '../games/gomoku/worker-tasks';
import { ownerPort } from '../node-workers';
import type { EngineTasks } from './client';

/* The engine's worker. */

const move = moveTask({ now: () => performance.now(), random: Math.random, helpers });

serveTasks<EngineTasks>(ownerPort, { move, analyse: gomokuAnalysis, ...GOMOKU_TASKS });
