import type { GameName } from '../../shared/games/registry';
import { type GomokuFlags, gomokuSupport } from './gomoku/support';
import { flipSupport, fourSupport, type JunqiFlags, junqiSupport } from './junqi/support';
import type { GameSupport } from './support';

/* Each game's commands, flags and external engines. The computer players are listed in `engine/worker.ts`. */

export { addGomokuCommands as addGameCommands } from './gomoku/commands';

export type GameFlags = GomokuFlags & JunqiFlags;

export const GAME_SUPPORT: Record<GameName, GameSupport<GameFlags>> = {
  gomoku: gomokuSupport,
  junqi: junqiSupport,
  flip: flipSupport,
  junqi4: fourSupport,
};
