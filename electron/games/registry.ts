import type { GameName } from '../../shared/games/registry';
import { type GomokuFlags, gomokuSupport } from './gomoku/support';
import { type JunqiFlags, junqiSupport } from './junqi/support';
import type { GameSupport } from './support';

/* The main process knows a game only through this file. What runs in the worker thread is in `worker-tasks.ts`. */

export { addGomokuCommands as addGameCommands } from './gomoku/commands';
export { readRecord } from './gomoku/read-record';

export type GameFlags = GomokuFlags & JunqiFlags;

export const GAME_SUPPORT: Record<GameName, GameSupport<GameFlags>> = { gomoku: gomokuSupport, junqi: junqiSupport };
