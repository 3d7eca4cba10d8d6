import type { Standing } from '../../shared/protocol/tournament';
import { t } from '../base/language';
import { scoreWords } from '../table/TournamentCard';

/** Those who share a rank could be everyone. */
const MOST_SHOWN = 5;

export const Podium = ({ standings }: { standings: Standing[] }) => (
  <section class="card podium">
    <h2>{t('Final standings', '最终排名')}</h2>
    <ol>
      {standings
        .filter(({ rank }) => rank <= 3)
        .slice(0, MOST_SHOWN)
        .map(({ rank, name, points }) => (
          <li key={name} class={`rank-${rank}`}>
            <span class="medal">{rank}</span>
            <b class="grow clipped">{name}</b>
            <span>{scoreWords(points)}</span>
          </li>
        ))}
    </ol>
  </section>
);
