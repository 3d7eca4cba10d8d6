import { useEffect } from 'preact/hooks';
import { hasGameAtStake, type SessionView } from '../../shared/app/session-view';
import { adjournRisk } from '../../shared/client/narration';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { SEAT_KEPT } from '../../shared/table/words';
import { ask, bridge } from '../app/bridge';
import { useApp } from '../app/state';
import { say, sentences, t } from '../base/language';
import { useChange } from '../ui/change';
import { Button } from '../ui/controls';
import { Modal } from '../ui/Modal';

function consequences(table: TableView, link: SessionView['link']): string {
  const { mode } = table.header;
  if (MODE_RULES[mode].classic)
    return t('A game with the classic program cannot be resumed.', '与经典程序的对局无法续下。');
  const leaving = table.leavingLoses
    ? t('Leaving now loses the game.', '现在离开将判负。')
    : t('Leaving ends the game with no result.', '离开则本局结束，不计胜负。');
  const adjourning = t('Adjourn it, and go on later from Home.', '封盘后，可以随时从首页继续。');
  const risk = !MODE_RULES[mode].local && say(adjournRisk(table, link));
  const seat = MODE_RULES[mode].inRoom && say(SEAT_KEPT);
  return sentences(leaving, adjourning, risk, seat);
}

/** Leaves the table, or quits if `closing`. It asks first only if a game or a hall would be interrupted. */
export function LeaveDialog({ closing, onClose }: { closing: boolean; onClose(): void }) {
  const state = useApp();
  const table = hasGameAtStake(state) ? state.session?.table : null;
  const stopsHall = closing && state.organiser !== null;

  async function leave(how: 'leave' | 'adjourn'): Promise<void> {
    onClose();
    const returnsToLobby = !closing && how === 'leave' && state.lobby !== null;
    if (returnsToLobby) {
      const stood = await bridge.call('stand');
      if (stood.ok) return;
    }
    await ask(closing ? 'quit' : 'leave', how);
  }

  const needsConfirmation = Boolean(table) || stopsHall;
  useEffect(() => {
    if (!needsConfirmation) void leave('leave');
  }, []);
  useChange(needsConfirmation, onClose);
  if (!needsConfirmation) return null;
  return (
    <Modal
      title={table ? t('This game is not finished', '这盘棋还没下完') : t('Stop the hall?', '关闭大厅？')}
      onClose={onClose}
      buttons={
        <>
          <Button onClick={onClose}>{t('Cancel', '取消')}</Button>
          <Button look="danger" onClick={() => leave('leave')}>
            {table ? t('Leave the game', '离开对局') : t('Stop and close', '关闭并退出')}
          </Button>
          {table && !MODE_RULES[table.header.mode].classic && (
            <Button look="primary" onClick={() => leave('adjourn')}>
              {t('Adjourn', '封盘')}
            </Button>
          )}
        </>
      }
    >
      {table && state.session && <p class="note">{consequences(table, state.session.link)}</p>}
      {stopsHall && (
        <p class="note">
          {t(
            'Closing stops your hall. Its games go on when you open it again.',
            '退出会关闭你的大厅，其中的对局会在重新开放后继续。',
          )}
        </p>
      )}
    </Modal>
  );
}
