import type { SessionView } from '../../shared/app/session-view';
import { adjournRisk } from '../../shared/client/narration';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { seconds, useCountdown } from '../app/state';
import { say, t } from '../base/language';
import { Button } from '../ui/controls';

/** Says why the game is not going on, and what can be done about it. */
export function InterruptionCard({ session, table }: { session: SessionView; table: TableView }) {
  const { show } = useNavigation();
  const { link, fault, claimInMs } = session;
  const { seat, header } = table;
  const wait = seconds(useCountdown(claimInMs));
  const { inRoom, hasBot, local } = MODE_RULES[header.mode];
  const someoneIsAway = link === 'reconnecting' || claimInMs !== undefined;
  const isPaused = someoneIsAway && !table.over;
  if (!fault && !isPaused) return null;
  const title = link === 'connected' ? t('The other player is away', '对方已离线') : t('Reconnecting…', '正在重连…');
  const stopped = table.over ? t('Disconnected', '已断开') : t('The game has stopped', '对局已暂停');
  const explanation =
    inRoom && link === 'reconnecting'
      ? t(
          'The hall is closed or out of reach. The game is saved, and goes on once the hall is open again.',
          '大厅已关闭或暂时连不上。对局已保存，大厅重新开放后即可继续。',
        )
      : t(
          'The game is saved. It goes on once both players are connected and have it open.',
          '对局已保存。双方都连上并打开本局后即可继续。',
        );
  const mayAdjourn = seat !== null && !table.over;
  return (
    <section class="card prompt warning" role="status">
      <h2>{fault ? stopped : title}</h2>
      <p class="note">{fault ? say(fault) : explanation}</p>
      {mayAdjourn && !local && <p class="note">{say(adjournRisk(table, link))}</p>}
      <div class="buttons">
        {mayAdjourn && <Button onClick={() => ask('leave', 'adjourn')}>{t('Adjourn', '封盘')}</Button>}
        {claimInMs !== undefined && (
          <Button disabled={wait > 0} onClick={() => ask('act', { kind: 'claim' })}>
            {t('Claim the win', '申请判胜') + (wait > 0 ? ` (${wait})` : '')}
          </Button>
        )}
        {fault && hasBot && (
          <Button look="primary" onClick={() => ask('retry')}>
            {t('Try again', '重试')}
          </Button>
        )}
        {link === 'closed' && !table.over && <Button onClick={() => show('leave')}>{t('Leave', '离开')}</Button>}
      </div>
    </section>
  );
}
