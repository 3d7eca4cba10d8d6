import { GAME_NAMES, GAMES, type GameName } from '../../shared/games/registry';
import { say, t } from '../base/language';
import { Choice } from '../ui/controls';

export const GameChoice = ({ game, onChange }: { game: GameName; onChange(game: GameName): void }) => (
  <Choice
    hideLabel
    label={t('Game', '棋种')}
    options={GAME_NAMES.map((name) => [name, say(GAMES[name].rules.name)])}
    value={game}
    onChange={onChange}
  />
);
