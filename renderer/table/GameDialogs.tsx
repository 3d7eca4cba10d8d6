import { gameOf, isPractice } from '../../shared/games/registry';
import { MODE_RULES } from '../../shared/table/header';
import type { TableView } from '../../shared/table/view';
import { ask } from '../app/bridge';
import { say, sentences, t } from '../base/language';
import { useReplay } from '../games/replay';
import { Terms } from '../games/Terms';
import { Confirm } from '../ui/Confirm';
import { Button } from '../ui/controls';
import { Modal } from '../ui/Modal';
import { offer } from './Actions';
import { rematchWords } from './RematchDialog';

interface GameDialogProps {
  table: TableView;
  onClose(): void;
}

export function ResignDialog({ table, onClose }: GameDialogProps) {
  const { mode, settings } = table.header;
  const game = gameOf(settings);
  const side = say(game.sides[game.sideOf(useReplay(table).state, table.seat ?? 0)]);
  const { oneScreen } = MODE_RULES[mode];
  const loss = oneScreen ? t(`${side} loses the game.`, `${side}将判负。`) : t('It counts as a loss.', '本局将判负。');
  return (
    <Confirm
      title={oneScreen ? t(`Resign for ${side}?`, `${side}确定认输？`) : t('Resign this game?', '确定认输？')}
      detail={isPractice(settings) ? t('This is practice, and does not count.', '这是练习局，不计胜负。') : loss}
      action={t('Resign', '认输')}
      onConfirm={() => ask('act', { kind: 'resign' })}
      onClose={onClose}
    />
  );
}

export function RestartDialog({ table, onClose }: GameDialogProps) {
  const sides = isPractice(table.header.settings)
    ? t('You start again from the same position.', '从同一局面重新开始。')
    : rematchWords(table);
  return (
    <Confirm
      title={t('Start over?', '重新开始？')}
      detail={sentences(sides, t('This game stays in History, and does not count.', '本局保留在棋谱中，不计胜负。'))}
      action={t('Start over', '重新开始')}
      onConfirm={() => offer('rematch')}
      onClose={onClose}
    />
  );
}

/** For a screen whose top bar has no room for the game's settings. */
export const TermsDialog = ({ table: { header }, onClose }: { table: TableView; onClose(): void }) => (
  <Modal
    title={say(gameOf(header.settings).name)}
    onClose={onClose}
    buttons={<Button onClick={onClose}>{t('Close', '关闭')}</Button>}
  >
    <Terms settings={header.settings} />
  </Modal>
);
