import { GAMES, type GameName } from '../../shared/games/registry';
import { prefer } from '../app/bridge';
import { useApp } from '../app/state';
import { GameChoice } from '../games/GameChoice';
import { screensOf } from '../games/registry';
import { WishChoice } from '../games/WishChoice';

/** The settings that the player's next invitation, local game or room will have. */
export function NextGame({ withWish }: { withWish?: boolean }) {
  const { game, otherGames, wish } = useApp().preferences;
  const { Options } = screensOf(game);
  function switchTo(name: GameName): void {
    const known = [game, ...otherGames.filter((other) => other.game !== game.game)];
    void prefer({
      game: known.find((each) => each.game === name) ?? GAMES[name].usual,
      otherGames: known.filter((each) => each.game !== name),
    });
  }
  return (
    <>
      <GameChoice game={game.game} onChange={switchTo} />
      {withWish && <WishChoice settings={game} wish={wish} onChange={(chosen) => prefer({ wish: chosen })} />}
      <Options settings={game} onChange={(settings) => prefer({ game: settings })} />
    </>
  );
}
