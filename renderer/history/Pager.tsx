import { PAGE } from '../../shared/features/history';
import { t } from '../base/language';
import { Button } from '../ui/controls';

/** Steps through a list of games that is longer than a page. */
export function Pager({ offset, total, onOffset }: { offset: number; total: number; onOffset(offset: number): void }) {
  if (total <= PAGE) return null;
  return (
    <div class="row">
      <span class="note grow">
        {offset + 1}–{Math.min(total, offset + PAGE)} / {total}
      </span>
      <Button disabled={offset === 0} onClick={() => onOffset(offset - PAGE)}>
        {t('Newer', '较新')}
      </Button>
      <Button disabled={offset + PAGE >= total} onClick={() => onOffset(offset + PAGE)}>
        {t('Older', '较早')}
      </Button>
    </div>
  );
}
