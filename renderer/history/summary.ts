import type { Summary } from '../../shared/store/summary';
import { MODE_RULES } from '../../shared/table/header';
import { locale, plural, say, t } from '../base/language';

export const opponentOf = ({ mode, opponent }: Summary): string =>
  MODE_RULES[mode].oneScreen ? t('Same screen', '同屏对弈') : opponent.name;

export const describeGame = ({ title, moves, date }: Summary): string =>
  [
    say(title),
    t(plural(moves, 'move'), `${moves} 手`),
    new Date(date).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' }),
  ].join(' · ');
