import type { GameName, GameSettings } from '../../shared/games/registry';
import { Miniature as GomokuMiniature, Token as GomokuToken } from './gomoku/scene';
import { junqiPictures } from './junqi/pictures';
import type { GamePictures } from './screens';

/* Kept apart from the registry, so that the projector's page does not carry the table's screens. */

const PICTURES: { [Name in GameName]: GamePictures<Extract<GameSettings, { game: Name }>> } = {
  gomoku: { Miniature: GomokuMiniature, Token: GomokuToken },
  junqi: junqiPictures('junqi'),
  flip: junqiPictures('flip'),
  junqi4: junqiPictures('junqi4'),
};

export const picturesOf = (settings: GameSettings) => PICTURES[settings.game] as GamePictures<GameSettings>;
