import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { t } from '../../base/language';
import type { MoveSummary } from './words';

/** What has just happened, or why the player's move could not be made. */
export const MoveSummaryCard = ({ summary, refusal }: { summary: MoveSummary; refusal?: string | null }) => (
  <section class={`card move-summary ${refusal ? '' : (summary.tone ?? '')}`} aria-label={t('Last move', '上一手')}>
    <p class="error" role="alert">
      {refusal}
    </p>
    <p class="note" hidden={Boolean(refusal)}>
      <b>{summary.headline}</b> {summary.detail}
    </p>
  </section>
);

export function AuditPassed({ table }: { table: TableView }) {
  if (table.audit !== 'sound' || MODE_RULES[table.header.mode].local) return null;
  return (
    <p class="note passed">
      {t('Check passed: every verdict matches the revealed armies.', '核对通过：所有判定都与公开的布阵相符。')}
    </p>
  );
}
