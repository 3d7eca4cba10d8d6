import type { ComponentChildren } from 'preact';
import type { LobbyView } from '../../shared/client/lobby';
import type { Standing, TournamentProgress } from '../../shared/protocol/tournament';
import { pointsWords } from '../../shared/protocol/tournament-words';
import { t } from '../base/language';

interface StandingsProps<Row> {
  progress: TournamentProgress;
  rows: Row[];
  /** The name of the player at this screen, whose row is highlighted. */
  me?: string | null;
  /** Rendered in place of the name. */
  nameCell?(row: Row): ComponentChildren;
}

/** In a round robin everyone meets the same players, so Buchholz breaks no ties. */
const tieBreakOf = ({ system }: TournamentProgress) =>
  system === 'swiss'
    ? ({ key: 'buchholz', name: t('Buchholz: the points of the opponents met', '对手分：所遇对手的积分之和') } as const)
    : ({ key: 'sonnebornBerger', name: t('Sonneborn–Berger', '索伯分') } as const);

export function Standings<Row extends Standing>({ progress, rows, me, nameCell }: StandingsProps<Row>) {
  const tieBreak = tieBreakOf(progress);
  return (
    <table class="number-table standings">
      <thead>
        <tr>
          <th>
            <span class="visually-hidden">{t('Rank', '名次')}</span>
          </th>
          <th>{t('Player', '棋手')}</th>
          <th>{t('Points', '积分')}</th>
          <th title={tieBreak.name}>{t('Tie-break', '小分')}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.name} class={`${row.name === me ? 'mine' : ''} ${row.withdrawn ? 'withdrawn' : ''}`}>
            <td>{progress.round > 0 && row.rank}</td>
            <th scope="row" class="clipped">
              {nameCell?.(row) ?? row.name}
            </th>
            <td>{pointsWords(row.points)}</td>
            <td>{pointsWords(row[tieBreak.key])}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A member's rating, or "New" until it has settled. A guest has none. */
export const ratingWords = ({ rating }: LobbyView['users'][number]): string | null =>
  rating === 'new' ? t('New', '未定分') : (rating?.toString() ?? null);
