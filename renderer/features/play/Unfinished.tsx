import { type AppState, ask, useApp } from '../../app';
import { dotted, t } from '../../base/language';
import { describeGame, opponentOf } from '../../games/lists';
import { Button } from '../../ui';
import { HomeRow } from './HomeRow';

type UnfinishedGame = AppState['unfinished'][number];

/** The newest game, and any in which someone waits, head Home's list. The others have a card further down. */
export const isPressing = ({ awaited }: UnfinishedGame, index: number): boolean => awaited || index === 0;

export function UnfinishedRow({ game }: { game: UnfinishedGame }) {
  const status = game.awaited ? t('Waiting for you', '正在等你') : t('Unfinished', '没下完');
  return (
    <HomeRow icon="M7.5 5v10M12.5 5v10" title={opponentOf(game)} detail={dotted(status, describeGame(game))} isOneLine>
      <Button look={game.awaited ? 'primary' : ''} label={t('Resume', '继续')} onClick={() => ask('resume', game.id)} />
    </HomeRow>
  );
}

export function OlderUnfinished() {
  const games = useApp().unfinished.filter((game, index) => !isPressing(game, index));
  if (games.length === 0) return null;
  return (
    <section class="card">
      <h2>{t('More unfinished games', '其他没下完的棋')}</h2>
      <ul class="list neighbours unfinished">
        {games.map((game) => (
          <UnfinishedRow key={game.id} game={game} />
        ))}
      </ul>
    </section>
  );
}
