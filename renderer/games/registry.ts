import type { GameName, GameSettings } from '../../shared/games/registry';
import { gomokuScreens } from './gomoku/screens';
import { flipScreens, fourScreens, junqiScreens } from './junqi/screens';
import type { GameScreens } from './screens';

const SCREENS: { [Name in GameName]: GameScreens<Extract<GameSettings, { game: Name }>, never> } = {
  gomoku: gomokuScreens,
  junqi: junqiScreens,
  flip: flipScreens,
  junqi4: fourScreens,
};

export const screensOf = (settings: GameSettings) => SCREENS[settings.game] as GameScreens<GameSettings, unknown>;
