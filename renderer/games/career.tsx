import { GAMES, type GameName } from '../../shared/games/registry';
import { type Career, RATED_GAMES, SETTLING_GAMES } from '../../shared/protocol/club';
import { dayOf, dotted, plural, say, t } from '../base/language';
import { type Bound, Button, Select } from '../ui';
import { Pager } from './lists';

/* A member's rating and games, as the organiser and the member themselves see them. */

export const GameSelect = (bound: Bound<GameName>) => (
  <Select
    label={t('Game', '棋种')}
    options={RATED_GAMES.map((name) => [name, say(GAMES[name].rules.name)])}
    {...bound}
  />
);

export const signed = (change: number): string => (change < 0 ? `−${-change}` : `+${change}`);

export const unsettledWords = (): string => t(`Rated after ${SETTLING_GAMES} games`, `下满 ${SETTLING_GAMES} 盘后定分`);

export const spreadOf = (trend: number[]): number => (trend.length > 0 ? Math.max(...trend) - Math.min(...trend) : 0);

/** A rating from game to game. Its height stands for `spread` points, so that lines with the same one can be compared. */
export function Trend({ trend, spread }: { trend: number[]; spread: number }) {
  if (trend.length < 2) return null;
  const middle = (Math.max(...trend) + Math.min(...trend)) / 2;
  const points = trend.map((rating, index) => [
    (100 * index) / (trend.length - 1),
    50 - (100 * (rating - middle)) / Math.max(1, spread),
  ]);
  const [first, last] = [trend[0], trend[trend.length - 1]];
  return (
    <svg
      class={`trend ${last < first ? 'falling' : ''}`}
      viewBox="0 0 100 100"
      preserveAspectRatio="none"
      role="img"
      aria-label={t(`From ${first} to ${last}`, `从 ${first} 到 ${last}`)}
    >
      <polyline points={points.join(' ')} />
      <path d={`M${points[points.length - 1]}h0`} />
    </svg>
  );
}

function scoreBadge(score: number) {
  if (score === 0.5) return <span class="badge">{t('Draw', '和')}</span>;
  return score === 1 ? (
    <span class="badge won">{t('Won', '胜')}</span>
  ) : (
    <span class="badge lost">{t('Lost', '负')}</span>
  );
}

interface CareerProps {
  career: Career;
  onOffset(offset: number): void;
  /** Without it, the games cannot be opened. */
  onOpen?(gameId: string): void;
}

export function CareerView({ career: { rating, games, trend, played, offset, total }, onOffset, onOpen }: CareerProps) {
  const isSettled = games >= SETTLING_GAMES;
  return (
    <>
      <div class="row career">
        <div>
          <b class="rating">{isSettled ? rating : t('New', '未定分')}</b>
          <p class="note">{isSettled ? t(plural(games, 'rated game'), `${games} 盘计分对局`) : unsettledWords()}</p>
        </div>
        {isSettled && <Trend trend={trend} spread={spreadOf(trend)} />}
      </div>
      {total === 0 && <p class="empty note">{t('No games yet.', '还没有对局。')}</p>}
      <ul class="list played">
        {played.map(({ gameId, date, opponent, score, change, inTournament }, index) => (
          <li key={`${offset} ${index}`}>
            {scoreBadge(score)}
            <b class="clipped">{opponent}</b>
            <span class="note grow clipped">
              {dotted(dayOf(date), inTournament && t('Tournament', '比赛'), !gameId && t('Wooden board', '实体棋盘'))}
            </span>
            {onOpen && gameId && <Button look="link" label={t('Open', '查看')} onClick={() => onOpen(gameId)} />}
            <span class="note change">{change === null ? t('Unrated', '不计分') : signed(change)}</span>
          </li>
        ))}
      </ul>
      <Pager offset={offset} total={total} onOffset={onOffset} />
    </>
  );
}
