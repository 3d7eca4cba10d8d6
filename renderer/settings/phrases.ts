import type { Preferences } from '../../shared/app/preferences';
import { t } from '../base/language';

export const phrasesOf = ({ phrases }: Preferences): string[] =>
  phrases ?? [t('Nice move', '好棋'), t('Good game', '下得漂亮'), t('One moment', '请稍等')];
