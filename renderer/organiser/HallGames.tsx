import { useEffect, useState } from 'preact/hooks';
import type { HallGame, HallGamesPage } from '../../shared/features/organiser/running-hall';
import type { OrganiserView } from '../../shared/features/organiser/view';
import { BOTH_LOSE_WORDS } from '../../shared/table/words';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { say, t } from '../base/language';
import { winWords } from '../hall/words';
import { Pager } from '../history/Pager';
import { describeGame } from '../history/summary';
import '../history/history.css';

/** Opens a game of the hall in its study screen, which then leads back here. */
export function useGameOpener(): (id: string) => Promise<void> {
  const { page, go } = useNavigation();
  return async (id) => {
    const table = await ask('openHallGame', id);
    if (table.ok) go({ kind: 'game', table: table.value, back: page });
  };
}

function resultWords({ result, names, state }: HallGame): string {
  if (state === 'playing') return t('In play', '对局中');
  if (state === 'both-lose') return say(BOTH_LOSE_WORDS);
  if (result === 'unfinished') return t('Unfinished', '未完');
  return winWords({ won: names[0], lost: names[1], drawn: null }[result]);
}

/** Every game that the hall has refereed. */
export function HallGames({ hall: { rooms, tournament } }: { hall: OrganiserView }) {
  const open = useGameOpener();
  const [offset, setOffset] = useState(0);
  const [page, setPage] = useState<HallGamesPage | null>(null);
  // Asked again when a game begins, ends or is corrected. Each answer reads journals, which would be too much for every move.
  const stages = rooms.map(({ game }) => game && `${game.moves > 0} ${game.over}`).join();
  const results = tournament?.history.flatMap(({ boards }) => boards.map(({ result }) => result)).join();
  useEffect(() => {
    void ask('hallGames', offset).then((answer) => answer.ok && setPage(answer.value));
  }, [offset, stages, results]);
  if (!page) return null;
  return (
    <section class="card stack">
      {page.total === 0 ? (
        <p class="empty note">{t('Every game of the hall is kept here.', '大厅里的每一盘棋都会保存在这里。')}</p>
      ) : (
        <ul class="list games">
          {page.games.map((game) => (
            <li key={game.id}>
              <button type="button" class="game grow" onClick={() => open(game.id)}>
                <span class="grow">
                  <b class="clipped">{game.names.join(' – ')}</b>
                  <span class="note">{describeGame(game)}</span>
                </span>
                <span class={`badge clipped ${game.result === 'unfinished' ? '' : 'won'}`}>{resultWords(game)}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      <Pager offset={offset} total={page.total} onOffset={setOffset} />
    </section>
  );
}
