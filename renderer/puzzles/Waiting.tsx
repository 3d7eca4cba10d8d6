import { t } from '../base/language';
import { MainBar } from '../layout/TopBar';
import { Button } from '../ui/controls';
import { Overdue } from '../ui/delay';

/** Stands in for a screen until the solver has what it needs. */
export const Waiting = ({ onCancel }: { onCancel(): void }) => (
  <>
    <MainBar />
    <Overdue>
      <main class="empty">
        <p class="note">{t('The solver is working out the answers…', '求解器正在计算答案…')}</p>
        <Button onClick={onCancel}>{t('Cancel', '取消')}</Button>
      </main>
    </Overdue>
  </>
);
