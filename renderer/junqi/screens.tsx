import type { JunqiSettings } from '../../shared/junqi/settings';
import type { JunqiState } from '../../shared/junqi/state';
import type { GameScreens } from '../games';

export const junqiScreens: GameScreens<JunqiSettings, JunqiState> = {
  Options: () => null,
  Miniature: () => null,
  Token: () => null,
  Play: () => null,
  Study: () => null,
  hasLevels: false,
};
