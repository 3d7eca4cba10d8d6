import { titleOf } from '../../../shared/games/registry';
import { pointsWords, roundWords } from '../../../shared/protocol/tournament-words';
import type { Encounter, EventView } from '../../../shared/server/tournament/describe';
import { locale, say, sentences, t } from '../../base/language';
import { systemName } from '../../games/hall';
import { Paper } from '../../layout/Paper';

/** The number of rounds that fit across a page beside the names and scores. */
const ROUNDS_PER_TABLE = 9;

function EncounterCell({ encounter }: { encounter: Encounter }) {
  if (encounter.kind === 'absent') return <td class="encounter">–</td>;
  if (encounter.kind === 'bye') return <td class="encounter">{t('bye', '轮空')}</td>;
  const { opponent, opened, score } = encounter;
  return (
    <td class="encounter">
      {opponent + 1}
      <i class={opened ? 'opened' : ''} />
      <b>{score === null ? '…' : pointsWords(score)}</b>
    </td>
  );
}

/** The standings, with the rounds from index `from` on. */
function CrossTable({ tournament: { players, round }, from }: { tournament: EventView; from: number }) {
  const rounds = Array.from({ length: Math.min(ROUNDS_PER_TABLE, round - from) }, (_, index) => from + index);
  return (
    <table>
      <thead>
        <tr>
          <th>{t('No.', '序号')}</th>
          <th class="name">{t('Player', '棋手')}</th>
          {rounds.map((index) => (
            <th key={index} class="encounter">
              {t(`R${index + 1}`, `${index + 1} 轮`)}
            </th>
          ))}
          <th>{t('Points', '积分')}</th>
          <th>{t('Buch.', '对手分')}</th>
          <th>{t('S–B', '索伯分')}</th>
          <th>{t('Wins', '胜局')}</th>
          <th>{t('Rank', '名次')}</th>
        </tr>
      </thead>
      <tbody>
        {players.map((player, index) => (
          <tr key={index}>
            <td>{index + 1}</td>
            <th scope="row" class="name">
              <bdi>{player.name}</bdi>
              {player.withdrawn && <small>{t(' withdrew', ' 退赛')}</small>}
            </th>
            {rounds.map((each) => (
              <EncounterCell key={each} encounter={player.encounters[each]} />
            ))}
            <td class="total">{pointsWords(player.points)}</td>
            <td>{pointsWords(player.buchholz)}</td>
            <td>{pointsWords(player.sonnebornBerger)}</td>
            <td>{player.wins}</td>
            <td class="total">{player.rank}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface ResultsSheetProps {
  hallName: string;
  tournament: EventView;
  onClose(): void;
}

/** The standings and the cross-table, as they will be printed. */
export function ResultsSheet({ hallName, tournament, onClose }: ResultsSheetProps) {
  const { stage, system, settings, date, round } = tournament;
  const title =
    stage === 'finished'
      ? t('Final standings', '最终排名')
      : `${t('Standings', '排名')} · ${say(roundWords(tournament))}`;
  const day = new Date(date).toLocaleDateString(locale(), { dateStyle: 'long' });
  const starts = Array.from({ length: Math.ceil(round / ROUNDS_PER_TABLE) }, (_, index) => index * ROUNDS_PER_TABLE);
  return (
    <Paper title={title} look="results-sheet" onClose={onClose}>
      {starts.map((from) => (
        <section key={from}>
          <header>
            <h2>{hallName}</h2>
            <h3>{title}</h3>
            <p>{[day, systemName(system), say(titleOf(settings))].join(' · ')}</p>
          </header>
          <CrossTable tournament={tournament} from={from} />
          <footer>
            {sentences(
              t(
                'Each round gives the opponent’s number, ● for moving first or ○ for second, and the points won.',
                '每轮依次为对手序号、先后手（● 先手，○ 后手）和得分。',
              ),
              tournament.byeScores
                ? t('A bye is 1 point.', '轮空得 1 分。')
                : t('A bye scores nothing.', '轮空不得分。'),
              t('Ties are broken by Buchholz, Sonneborn–Berger and wins.', '同分时依次比较对手分、索伯分和胜局数。'),
            )}
          </footer>
        </section>
      ))}
    </Paper>
  );
}
