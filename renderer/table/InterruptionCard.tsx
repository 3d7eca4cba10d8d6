import type { SessionView } from '../../shared/app/session-view';
import { adjournedBy, adjournRisk } from '../../shared/client/narration';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { ask } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { seconds, useCountdown } from '../app/state';
import { say, t } from '../base/language';
import { Button } from '../ui/controls';

type Words = [title: string, explanation: string];

/** A fault ends only this screen's part, if the game has players elsewhere. */
function faultTitle({ isReplaced }: SessionView, table: TableView): string {
  if (table.over) return t('Disconnected', '已断开');
  if (table.seat === null) return t('You are no longer watching', '观战已结束');
  return isReplaced ? t('Your game goes on elsewhere', '对局在别处继续') : t('The game has stopped', '对局已暂停');
}

function pauseWords({ link }: SessionView, table: TableView): Words {
  const reconnecting = t('Reconnecting…', '正在重连…');
  const adjourner = adjournedBy(table);
  if (MODE_RULES[table.header.mode].inRoom && link === 'reconnecting' && table.seat !== null) {
    return [
      reconnecting,
      t(
        'The hall is closed or out of reach. The game is saved, and goes on once the hall is open again.',
        '大厅已关闭或暂时连不上。对局已保存，大厅重新开放后即可继续。',
      ),
    ];
  }
  if (adjourner) {
    return [
      t(`${adjourner} has adjourned the game`, `${adjourner} 已封盘`),
      t('It is saved, and goes on when they open it again.', '对局已保存，对方重新打开后即可继续。'),
    ];
  }
  if (table.seat === null) {
    return [
      reconnecting,
      t(
        'The game may be going on. You will see any moves that you miss.',
        '对局可能仍在进行。重连后会补上错过的着法。',
      ),
    ];
  }
  return [
    link === 'connected' ? t('The other player is away', '对方已离线') : reconnecting,
    t(
      'The game is saved. It goes on once both players are connected and have it open.',
      '对局已保存。双方都连上并打开本局后即可继续。',
    ),
  ];
}

/** Says why the game is not going on, and what can be done about it. */
export function InterruptionCard({ session, table }: { session: SessionView; table: TableView }) {
  const { show } = useNavigation();
  const { link, fault, claimInMs, claimsAfterMove } = session;
  const { seat, header } = table;
  const wait = seconds(useCountdown(claimInMs));
  const { hasBot, local } = MODE_RULES[header.mode];
  const someoneIsAway = link === 'reconnecting' || claimInMs !== undefined || claimsAfterMove;
  const isPaused = someoneIsAway && !table.over;
  if (!fault && !isPaused) return null;
  const [title, explanation] = fault ? [faultTitle(session, table), say(fault)] : pauseWords(session, table);
  const mayAdjourn = seat !== null && !table.over && !session.isReplaced;
  return (
    <section class="card prompt warning" role="status">
      <h2>{title}</h2>
      <p class="note">{explanation}</p>
      {claimsAfterMove && (
        <p class="note">
          {t('It is your turn. You may claim the win 60 s after your move.', '现在轮到你。走棋 60 秒后可以申请判胜。')}
        </p>
      )}
      {mayAdjourn && !local && !adjournedBy(table) && <p class="note">{say(adjournRisk(table, link))}</p>}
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
