import type { App } from '../../../shared/app/app';
import { type GomokuSettings, USUAL_GOMOKU } from '../../../shared/games/gomoku/settings';

/** The size and rule that the player last chose for a game. */
export function chosenGomoku(app: App): Pick<GomokuSettings, 'size' | 'rule'> {
  const { game, otherGames } = app.profile.preferences;
  const { size, rule } = [game, ...otherGames].find((each) => each.game === 'gomoku') ?? USUAL_GOMOKU;
  return { size, rule };
}
