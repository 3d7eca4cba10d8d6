import { lengthWords, opponentWords } from '../../shared/features/history/row';
import type { Summary } from '../../shared/store/archive';
import { locale, say } from '../base/language';

export const opponentOf = (game: Summary): string => say(opponentWords(game));

export const describeGame = (game: Pick<Summary, 'title' | 'moves' | 'date'>): string =>
  [
    say(game.title),
    say(lengthWords(game)),
    new Date(game.date).toLocaleString(locale(), { dateStyle: 'medium', timeStyle: 'short' }),
  ].join(' · ');
