import { useEffect } from 'preact/hooks';
import type { DialogName } from '../app/navigation';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { ConnectionHelp } from '../home/ConnectionHelp';
import { Settings } from '../settings/Settings';
import { ResignDialog, RestartDialog, TermsDialog } from '../table/GameDialogs';
import { LeaveDialog } from '../table/LeaveDialog';
import { RematchDialog } from '../table/RematchDialog';
import { Button } from '../ui/controls';
import { Modal } from '../ui/Modal';

export function AppDialog({ dialog, onClose }: { dialog: DialogName; onClose(): void }) {
  const table = useApp().session?.table;
  const inPlay = table && table.seat !== null && !table.over ? table : null;
  const rematchable = table?.over && table.offerWaits.rematch !== undefined && !table.offer ? table : null;
  const isVoid = dialog === 'rematch' ? !rematchable : (dialog === 'resign' || dialog === 'restart') && !inPlay;
  useEffect(() => {
    if (isVoid) onClose();
  }, [isVoid]);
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
    case 'terms':
      return table && <TermsDialog table={table} onClose={onClose} />;
    case 'resign':
      return inPlay && <ResignDialog table={inPlay} onClose={onClose} />;
    case 'restart':
      return inPlay && <RestartDialog table={inPlay} onClose={onClose} />;
    case 'rematch':
      return rematchable && <RematchDialog table={rematchable} onClose={onClose} />;
    case 'leave':
    case 'close':
      return <LeaveDialog key={dialog} closing={dialog === 'close'} onClose={onClose} />;
  }
}
