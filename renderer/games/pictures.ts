import { USUAL_FLIP, USUAL_FOUR, USUAL_JUNQI } from '../../shared/games/junqi/settings';
import type { GameName, GameSettings } from '../../shared/games/registry';
import { Cover as GomokuCover, Miniature as GomokuMiniature, Token as GomokuToken } from './gomoku/scene';
import { junqiPictures } from './junqi/pictures';
import type { GamePictures } from './screens';

/* Kept apart from the registry, so that the projector's page does not carry the table's screens. */

const PICTURES: { [Name in GameName]: GamePictures<Extract<GameSettings, { game: Name }>> } = {
  gomoku: { Miniature: GomokuMiniature, Cover: GomokuCover, Token: GomokuToken },
  junqi: junqiPictures(USUAL_JUNQI),
  flip: junqiPictures(USUAL_FLIP),
  junqi4: junqiPictures(USUAL_FOUR),
};

export const picturesOf = (settings: GameSettings) => PICTURES[settings.game] as GamePictures<GameSettings>;
