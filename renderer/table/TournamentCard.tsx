import './tournament-card.css';
import type { ComponentChildren } from 'preact';
import type { Participation } from '../../shared/protocol/tournament';
import { participationWords, pointsWords, roundWords } from '../../shared/protocol/tournament-words';
import { say, t } from '../base/language';

export function scoreWords(points: number): string {
  const figure = pointsWords(points);
  return t(`${figure} ${points > 0 && points <= 1 ? 'point' : 'points'}`, `${figure} 分`);
}

/** Where a player stands in the hall's tournament, and what they wait for. */
export function TournamentCard({ own, children }: { own: Participation; children?: ComponentChildren }) {
  const { round, opponent, points, rank, players, stage } = own;
  const isRanked = rank !== null && round > 0;
  return (
    <section class="card tournament-card" aria-label={t('Tournament', '比赛')}>
      <div class="grow">
        <h2>
          {say(roundWords(own))}
          {opponent && stage !== 'finished' && <span>{t(` against ${opponent}`, ` 对 ${opponent}`)}</span>}
        </h2>
        <p class="note" role="status">
          {say(participationWords(own))}
        </p>
        {children}
      </div>
      {isRanked && (
        <p class="own-score">
          <b>{scoreWords(points)}</b>
          <span class="note">{t(`Rank ${rank} of ${players}`, `第 ${rank} 名，共 ${players} 人`)}</span>
        </p>
      )}
    </section>
  );
}
