import type { Board } from '../../shared/games/gomoku/board';
import type { Standing } from '../../shared/protocol/tournament';
import { resultWords } from '../../shared/protocol/tournament-words';
import { t } from '../base/language';
import { scoreWords } from '../table/TournamentCard';

/** Those who share a rank could be everyone. */
const MOST_SHOWN = 5;
const MOST_RESULTS = 12;

export const Podium = ({ standings, boards }: { standings: Standing[]; boards: Board[] }) => (
  <section class="card podium">
    <h2>{t('Final standings', '最终排名')}</h2>
    <ol>
      {standings
        .filter(({ rank }) => rank <= 3)
        .slice(0, MOST_SHOWN)
        .map(({ rank, name, points }) => (
          <li key={name} class={`place rank-${rank}`}>
            <span class="medal">{rank}</span>
            <b class="grow clipped">{name}</b>
            <span>{scoreWords(points)}</span>
          </li>
        ))}
    </ol>
    <ul class="last-round" aria-label={t('The last round', '最后一轮')}>
      {boards.slice(0, MOST_RESULTS).map(({ room, names, result }) => (
        <li key={room}>
          <span class="clipped">{names[0]}</span>
          <b class="result">{result && resultWords(result)}</b>
          <span class="clipped">{names[1]}</span>
        </li>
      ))}
    </ul>
  </section>
);
