import type { Summary } from '../../shared/store/summary';
import { locale, plural, say, t } from '../base/language';

export const opponentOf = ({ mode, opponent }: Summary): string =>
  mode === 'screen' ? t('Same screen', '同屏对弈') : opponent.name;

export const describeGame = ({ title, moves, date }: Summary): string =>
  [
    say(title),
    t(plural(moves, 'move'), `${moves} 手`),
    new Date(date).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' }),
  ].join(' · ');
