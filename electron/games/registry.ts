import type { GameName } from '../../shared/games/registry';
import { type GomokuFlags, gomokuSupport } from './gomoku/support';
import { type JunqiFlags, junqiSupport } from './junqi/support';
import type { GameSupport } from './support';

/* The main process knows a game only through this file. What runs in the worker thread is in `worker-tasks.ts`. */

export { addGomokuCommands as addGameCommands } from './gomoku/commands';
export { readRecord } from './gomoku/read-record';

/** Study and the puzzles each load when they are first used. */
export const loadStudy = () => import('./gomoku/study');
export const loadPuzzles = () => import('./gomoku/puzzles');

export type GameFlags = GomokuFlags & JunqiFlags;

export const GAME_SUPPORT: Record<GameName, GameSupport<GameFlags>> = { gomoku: gomokuSupport, junqi: junqiSupport };
