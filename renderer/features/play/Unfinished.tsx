import { ask, useApp } from '../../app';
import { t } from '../../base/language';
import { describeGame, opponentOf } from '../../games/lists';
import { Button } from '../../ui';

export function Unfinished() {
  const { unfinished } = useApp();
  if (unfinished.length === 0) return null;
  return (
    <section class="card stack">
      <h2>{t('Unfinished games', '没下完的棋')}</h2>
      <ul class="list unfinished">
        {unfinished.map((game) => (
          <li key={game.id}>
            <div class="grow">
              <b>{opponentOf(game)}</b>{' '}
              {game.awaited && <span class="badge won">{t('Waiting for you', '正在等你')}</span>}
              <p class="note">{describeGame(game)}</p>
            </div>
            <Button look={game.awaited ? 'primary' : ''} onClick={() => ask('resume', game.id)}>
              {t('Resume', '继续')}
            </Button>
          </li>
        ))}
      </ul>
    </section>
  );
}
