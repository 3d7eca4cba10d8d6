import type { ComponentChildren } from 'preact';
import { type GameSettings, teamsOf, titleOf } from '../../shared/games/registry';
import type { Seat } from '../../shared/games/seat';
import type { PostOf } from '../../shared/protocol/hall';
import type { Participation, TournamentProgress } from '../../shared/protocol/tournament';
import { participationWords, pointsWords, roundWords } from '../../shared/protocol/tournament-words';
import { dotted, plural, say, t } from '../base/language';

/** `winner` is null for a draw. */
export const winWords = (winner: string | null): string =>
  winner === null ? t('Draw', '和棋') : t(`${winner} won`, `${winner} 胜`);

/** The names of a seat's team. */
export function teamName(settings: GameSettings, seats: PostOf<'room'>['seats'], seat: Seat): string {
  const team = teamsOf(settings).find((each) => each.includes(seat)) ?? [];
  return team.flatMap((each) => seats[each]?.name ?? []).join(' & ');
}

/** Describes a neighbour's open table. */
export const openTableWords = ({ settings, free }: { settings: GameSettings; free: number }): string =>
  dotted(
    say(titleOf(settings)),
    free === 0 ? t('every seat is taken', '已坐满') : t(plural(free, 'free seat'), `还有 ${free} 个空位`),
  );

export const systemName = (system: TournamentProgress['system']): string =>
  system === 'swiss' ? t('Swiss', '瑞士制') : t('Round robin', '循环赛');

export const boardName = (number: number): string => t(`Board ${number}`, `第 ${number} 台`);

export const roomName = (number: number): string => t(`Room ${number}`, `${number} 号房间`);

export const byeWords = (names: string[]): string => t(`Bye: ${names.join(', ')}`, `轮空：${names.join('、')}`);

export function scoreWords(points: number): string {
  const figure = pointsWords(points);
  return t(`${figure} ${points > 0 && points <= 1 ? 'point' : 'points'}`, `${figure} 分`);
}

/** Where a player stands in the hall's tournament, and what they wait for. */
export function TournamentCard({ own, children }: { own: Participation; children?: ComponentChildren }) {
  const { round, opponent, points, rank, players, stage } = own;
  const isRanked = rank !== null && round > 0;
  return (
    <section class="card row tournament-card" aria-label={t('Tournament', '比赛')}>
      <div class="grow">
        <h2>
          {say(roundWords(own))}
          {opponent && stage !== 'finished' && (
            <span class="regular">{t(` against ${opponent}`, ` 对 ${opponent}`)}</span>
          )}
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
