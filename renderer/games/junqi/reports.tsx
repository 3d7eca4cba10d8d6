import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { t } from '../../base/language';
import { ErrorLine } from '../../ui';
import type { MoveSummary } from './words';

interface MoveSummaryCardProps {
  summary: MoveSummary;
  /** The move before, if it is still worth showing. */
  earlier?: MoveSummary | null;
  refusal?: string | null;
}

/** What has just happened, or why the player's move could not be made. */
export function MoveSummaryCard({ summary, earlier, refusal }: MoveSummaryCardProps) {
  return (
    <section class="card move-summary" aria-label={t('Last move', '上一手')}>
      <ErrorLine>{refusal}</ErrorLine>
      {[...(earlier ? [earlier] : []), summary].map(({ headline, detail, tone }, index) => (
        <p key={index} class={`note ${tone ?? ''}`} hidden={Boolean(refusal)}>
          <b>{headline}</b> {detail}
        </p>
      ))}
    </section>
  );
}

export function AuditPassed({ table }: { table: TableView }) {
  if (table.audit !== 'sound' || MODE_RULES[table.header.mode].local) return null;
  return (
    <p class="note passed">
      {t('Check passed: every verdict matches the revealed armies.', '核对通过：所有判定都与公开的布阵相符。')}
    </p>
  );
}
