import { ask } from '../app/bridge';
import type { DialogName } from '../app/navigation';
import { t } from '../base/language';
import { ConnectionHelp } from '../home/ConnectionHelp';
import { Settings } from '../settings/Settings';
import { offer } from '../table/Actions';
import { LeaveDialog } from '../table/LeaveDialog';
import { Confirm } from '../ui/Confirm';
import { Button } from '../ui/controls';
import { Modal } from '../ui/Modal';

export function AppDialog({ dialog, onClose }: { dialog: DialogName; onClose(): void }) {
  switch (dialog) {
    case 'settings':
      return <Settings onClose={onClose} />;
    case 'help':
      return (
        <Modal
          wide
          title={t('Trouble connecting?', '连不上？')}
          onClose={onClose}
          buttons={<Button onClick={onClose}>{t('Close', '关闭')}</Button>}
        >
          <ConnectionHelp />
        </Modal>
      );
    case 'resign':
      return (
        <Confirm
          title={t('Resign this game?', '确定认输？')}
          detail={t('It counts as a loss.', '本局将判负。')}
          action={t('Resign', '认输')}
          onConfirm={() => ask('act', { kind: 'resign' })}
          onClose={onClose}
        />
      );
    case 'restart':
      return (
        <Confirm
          title={t('Start over?', '重新开始？')}
          detail={t(
            'Sides are swapped. This game stays in History, and does not count.',
            '双方交换先后。本局保留在棋谱中，不计胜负。',
          )}
          action={t('Start over', '重新开始')}
          onConfirm={() => offer('rematch')}
          onClose={onClose}
        />
      );
    case 'leave':
    case 'close':
      return <LeaveDialog key={dialog} closing={dialog === 'close'} onClose={onClose} />;
  }
}
