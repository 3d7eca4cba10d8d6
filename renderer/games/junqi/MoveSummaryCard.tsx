import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { t } from '../../base/language';
import type { News } from './words';

/** What has just happened, or why the player's move could not be made. */
export const Bulletin = ({ news, refusal }: { news: News; refusal?: string | null }) => (
  <section class={`card bulletin ${refusal ? '' : (news.tone ?? '')}`} aria-label={t('Last move', '上一手')}>
    <p class="error" role="alert">
      {refusal}
    </p>
    <p class="note" hidden={Boolean(refusal)}>
      <b>{news.headline}</b> {news.detail}
    </p>
  </section>
);

export function CheckPassed({ table }: { table: TableView }) {
  if (table.audit !== 'sound' || MODE_RULES[table.header.mode].local) return null;
  return (
    <p class="note passed">
      {t('Check passed: every verdict matches the revealed armies.', '核对通过：所有判定都与公开的布阵相符。')}
    </p>
  );
}
