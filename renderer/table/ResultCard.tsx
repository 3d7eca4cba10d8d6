import type { Text } from '../../shared/base/text';
import { isPractice } from '../../shared/games/registry';
import type { Seat } from '../../shared/games/seat';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { bridge } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { AuditWarning, resultWords } from '../games/outcome';
import { screensOf } from '../games/registry';
import { Button } from '../ui/controls';
import { SuddenButtons } from '../ui/delay';
import { OfferButton } from './Actions';

export function ResultCard({ table, sideName }: { table: TableView; sideName(seat: Seat): Text }) {
  const { page, go, show } = useNavigation();
  const [headline, reason] = resultWords(table, sideName);
  const { local, classic, inRoom } = MODE_RULES[table.header.mode];
  const { session } = useApp();
  const reconnecting = session?.link === 'reconnecting';
  const inHall = inRoom && !session?.fault && !reconnecting;
  const mayRematch = !reconnecting && table.offerWaits.rematch !== undefined;
  const unconfirmed = session?.unconfirmed;
  const { studyLabel } = screensOf(table.header.settings);
  return (
    <section class="card prompt result attention" aria-label={t('Result', '结果')}>
      <h2>{headline}</h2>
      <p class="note">{reason}</p>
      {unconfirmed && (
        <p class="note">
          {t(
            'This result is unconfirmed until the other side is next in touch.',
            '此结果尚未确认，下次与对方联系上后才会确定。',
          )}
        </p>
      )}
      <AuditWarning table={table} />
      <SuddenButtons key={mayRematch} look="actions">
        {table.offerWaits.undo !== undefined && (
          <OfferButton table={table} kind="undo">
            {t('Undo', '悔棋')}
          </OfferButton>
        )}
        {table.steps.length > 0 && (
          <Button onClick={() => go({ kind: 'game', table, back: page })}>
            {bridge.shell === 'phone' ? t('Save or share', '保存或分享') : (studyLabel?.() ?? t('Replay', '复盘'))}
          </Button>
        )}
        {!mayRematch ? (
          <Button look="primary" onClick={() => show('leave')}>
            {inHall ? t('Back to the hall', '返回大厅') : t('Back to Home', '返回首页')}
          </Button>
        ) : (
          <OfferButton table={table} kind="rematch" look="primary">
            {local || classic ? t('New game', '新的一局') : t('Rematch', '再来一局')}
          </OfferButton>
        )}
      </SuddenButtons>
      {mayRematch && !classic && !isPractice(table.header.settings) && (
        <OfferButton table={table} kind="rematch" look="link" onClick={() => show('rematch')}>
          {t('Change the sides or settings…', '更改先后或设置…')}
        </OfferButton>
      )}
    </section>
  );
}
