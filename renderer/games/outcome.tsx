import type { Text } from '../../shared/base/text';
import { outcomeWords } from '../../shared/client/narration';
import type { Seat } from '../../shared/games/seat';
import type { TableView } from '../../shared/table/view';
import { say, t } from '../base/language';

export function resultWords(table: TableView, sideName: (seat: Seat) => Text): [headline: string, reason: string] {
  const words = outcomeWords(table, sideName);
  if (!table.over) return [t('No result yet', '尚无结果'), t('The game is not over.', '对局还没有结束。')];
  if (!words) return [t('No result', '没有结果'), t('The game was left unfinished.', '对局没有下完。')];
  return [say(words.headline), say(words.reason).replace(/^./, (initial) => initial.toUpperCase())];
}

export function AuditWarning({ table }: { table: TableView }) {
  if (table.audit !== 'mismatch') return null;
  return (
    <p class="error" role="alert">
      {t(
        'The referee’s verdicts do not match the armies that it revealed. This result cannot be trusted.',
        '裁判给出的判定与其最后公开的布阵不符，本局结果不可信。',
      )}
    </p>
  );
}
