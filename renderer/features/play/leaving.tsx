import { useEffect } from 'preact/hooks';
import { hasGameAtStake, type SessionView } from '../../../shared/app/session-view';
import { adjournRisk } from '../../../shared/client/narration';
import { gameOf, isForTwo, isPractice } from '../../../shared/games/registry';
import { MODE_RULES } from '../../../shared/table/header';
import type { TableView } from '../../../shared/table/view';
import { SEAT_KEPT } from '../../../shared/table/words';
import { ask, bridge, closeDialog, useApp, useSlots } from '../../app';
import { say, sentences, t } from '../../base/language';
import { useReplay } from '../../games/table';
import { Button, Confirm, Modal, useChange } from '../../ui';
import { groupLeavingWords } from './absence';

export function ResignDialog({ table }: { table: TableView }) {
  const { mode, settings } = table.header;
  const game = gameOf(settings);
  const side = say(game.sides[game.sideOf(useReplay(table).state, table.seat ?? 0)]);
  const { oneScreen } = MODE_RULES[mode];
  const lossForTwo = oneScreen
    ? t(`${side} loses the game.`, `${side}将判负。`)
    : t('It counts as a loss.', '本局将判负。');
  const lossForMore = t(
    'Your pieces leave the board, and you stay to watch. Your team loses once both of you are out.',
    '你的棋子将全部移走，你可以留下观战。你和队友都出局才算输。',
  );
  const loss = isForTwo(settings) ? lossForTwo : lossForMore;
  return (
    <Confirm
      title={oneScreen ? t(`Resign for ${side}?`, `${side}确定认输？`) : t('Resign this game?', '确定认输？')}
      detail={isPractice(settings) ? t('This is practice, and does not count.', '这是练习局，不计胜负。') : loss}
      action={t('Resign', '认输')}
      onConfirm={() => ask('act', { kind: 'resign' })}
      onClose={closeDialog}
    />
  );
}

function consequences(table: TableView, link: SessionView['link']): string {
  const { mode, settings } = table.header;
  if (MODE_RULES[mode].classic)
    return t('A game with the classic program cannot be resumed.', '与经典程序的对局无法续下。');
  const seat = MODE_RULES[mode].inRoom && say(SEAT_KEPT);
  if (!isForTwo(settings) && !MODE_RULES[mode].local) return sentences(groupLeavingWords(table), seat);
  const leaving = table.leavingLoses
    ? t('Leaving now loses the game.', '现在离开将判负。')
    : t('Leaving ends the game with no result.', '离开则本局结束，不计胜负。');
  const adjourning = t('Adjourn it, and go on later from Home.', '封盘后，可以随时从首页继续。');
  const risk = !MODE_RULES[mode].local && say(adjournRisk(table, link));
  return sentences(leaving, adjourning, risk, seat);
}

/** Leaves the table, or quits if `closing`. It asks first only if something would be interrupted or lost. */
export function LeaveDialog({ closing }: { closing: boolean }) {
  const state = useApp();
  const table = hasGameAtStake(state) ? state.session?.table : null;
  const { tabs, quit, costsOfQuitting = [] } = useSlots();
  const costs = closing ? costsOfQuitting : [];

  async function leave(how: 'leave' | 'adjourn'): Promise<void> {
    closeDialog();
    const returnsToLobby = !closing && how === 'leave' && state.lobby !== null;
    if (returnsToLobby) {
      const stood = await bridge.call('stand');
      if (stood.ok) return;
    }
    await (closing ? quit?.(how) : ask('leave', how));
  }

  const needsConfirmation = Boolean(table) || costs.length > 0;
  useEffect(() => {
    if (!needsConfirmation) void leave('leave');
  }, []);
  useChange(needsConfirmation, closeDialog);
  if (!needsConfirmation) return null;
  const quitTitle = tabs.includes('organiser') ? t('Stop the hall?', '关闭大厅？') : t('Close Wuzi?', '退出 Wuzi？');
  const title = table ? t('This game is not finished', '这盘棋还没下完') : quitTitle;
  const buttons = (
    <>
      <Button look="danger" onClick={() => leave('leave')}>
        {table ? t('Leave the game', '离开对局') : t('Stop and close', '关闭并退出')}
      </Button>
      {table && !MODE_RULES[table.header.mode].classic && (
        <Button look="primary" label={t('Adjourn', '封盘')} onClick={() => leave('adjourn')} />
      )}
    </>
  );
  return (
    <Modal title={title} closeLabel={t('Cancel', '取消')} buttons={buttons} onClose={closeDialog}>
      {table && state.session && <p class="note">{consequences(table, state.session.link)}</p>}
      {costs.map((cost) => (
        <p key={cost} class="note">
          {cost}
        </p>
      ))}
    </Modal>
  );
}
