import { hasGameAtStake, type SessionView } from '../../../shared/app/session-view';
import { adjournedBy, adjournRisk, unsentWords } from '../../../shared/client/narration';
import { isForTwo } from '../../../shared/games/registry';
import { opposite } from '../../../shared/games/seat';
import { CLAIM_SECONDS } from '../../../shared/table/absence';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { ask, seconds, show, useCountdown, useSlots } from '../../app';
import { say, t } from '../../base/language';
import type { TableProps } from '../../games/screens';
import { Button, Note, Overdue, Spinner } from '../../ui';
import { groupPauseWords, missedSeat, namesOf } from './absence';

/** After a fault here, a game with players on other machines may still be going on. */
function faultTitle({ isReplaced }: SessionView, table: TableView): string {
  if (table.over) return t('Disconnected', '已断开');
  if (table.seat === null) return t('You are no longer watching', '观战已结束');
  return isReplaced ? t('Your game goes on elsewhere', '对局在别处继续') : t('The game has stopped', '对局已暂停');
}

function pauseWords(session: SessionView, table: TableView): [title: string, explanation: string] {
  const { link } = session;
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
  const hearsPlayers = link === 'connected' || table.seat !== null;
  if (!isForTwo(table.header.settings) && hearsPlayers) return groupPauseWords(session, table);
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
  const name = namesOf(table, [opposite(table.seat)]);
  const hasLostHall = link !== 'connected' && MODE_RULES[table.header.mode].inRoom;
  return [
    hasLostHall ? reconnecting : t(`Waiting for ${name}`, `等待 ${name} 回来`),
    t(
      'The game is saved. It goes on once both players are connected and have it open.',
      '对局已保存。双方都连上并打开本局后即可继续。',
    ),
  ];
}

/** Says why the game is not going on, and what can be done about it. */
export function InterruptionCard({ session, table }: TableProps) {
  const { computer, outage } = useSlots();
  const { link, fault, claimInMs, claimsAfterMove } = session;
  const { seat, header } = table;
  const wait = seconds(useCountdown(claimInMs));
  const { hasBot, local } = MODE_RULES[header.mode];
  const isGroup = !isForTwo(header.settings);
  const missed = isGroup ? missedSeat(table) : null;
  const someoneIsAway = isGroup ? missed !== null : claimInMs !== undefined || claimsAfterMove;
  const isPaused = (link === 'reconnecting' || someoneIsAway) && !table.over;
  if (!fault && !isPaused) return null;
  const pause = outage ? [t('The game is paused', '对局已暂停'), outage] : pauseWords(session, table);
  const [title, explanation] = fault ? [faultTitle(session, table), say(fault)] : pause;
  const mayAdjourn = seat !== null && !table.over && !session.isReplaced;
  const risksClaim = mayAdjourn && !local && !isGroup && !outage && !adjournedBy(table);
  // The dialog for leaving tells of that risk, but opens only once a move has been made.
  const asksFirst = risksClaim && hasGameAtStake({ session });
  const adjourn = (): unknown => (asksFirst ? show('leave') : ask('leave', 'adjourn'));
  const hasClaimed = isGroup && seat !== null && table.claimants.includes(seat);
  const claimLabel = isGroup ? t('Put them out', '让其出局') : t('Claim the win', '申请判胜');
  return (
    <section class="card prompt warning" role="status">
      <h2>{title}</h2>
      <p class="note">{explanation}</p>
      {claimsAfterMove && !isGroup && (
        <Note
          en={`It is your turn. You may claim the win ${CLAIM_SECONDS}\u00a0s after your move.`}
          zh={`现在轮到你。走棋 ${CLAIM_SECONDS} 秒后可以申请判胜。`}
        />
      )}
      {risksClaim && !asksFirst && <p class="note">{say(adjournRisk(table, link))}</p>}
      <div class="buttons">
        {mayAdjourn && <Button label={t('Adjourn', '封盘') + (asksFirst ? '…' : '')} onClick={adjourn} />}
        {claimInMs !== undefined && !outage && (
          <Button disabled={wait > 0 || hasClaimed} onClick={() => ask('act', { kind: 'claim' })}>
            {claimLabel + (wait > 0 ? ` (${wait})` : '')}
          </Button>
        )}
        {fault && hasBot && computer && (
          <Button look="primary" label={t('Try again', '重试')} onClick={computer.retry} />
        )}
        {link === 'closed' && !table.over && <Button label={t('Leave', '离开')} onClick={() => show('leave')} />}
      </div>
    </section>
  );
}

export const OutCard = () => (
  <p class="card note" role="status">
    <b>{t('You are out.', '你已出局。')}</b> {t('If your partner wins, so do you.', '队友获胜也算你赢。')}
  </p>
);

/** The player's requests that the referee has yet to confirm. Chat lines wait in the chat instead. */
export const WaitingRequests = ({ waiting }: Pick<SessionView, 'waiting'>) =>
  waiting
    .filter(({ action }) => action.kind !== 'talk')
    .map(({ id, action }) => (
      <Overdue key={id}>
        <Spinner look="card prompt">{say(unsentWords(action))}</Spinner>
      </Overdue>
    ));
