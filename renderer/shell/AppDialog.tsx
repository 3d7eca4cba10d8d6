import { useEffect } from 'preact/hooks';
import { gameOf } from '../../shared/games/registry';
import type { TableView } from '../../shared/table/view';
import { closeDialog, type DialogName, useApp, useSlots } from '../app';
import { say, t } from '../base/language';
import { LinkFacts } from '../features/play/connecting';
import { LeaveDialog, ResignDialog } from '../features/play/leaving';
import { RematchDialog, RestartDialog } from '../features/play/offers';
import { Terms } from '../games/options';
import { Settings } from '../settings/Settings';
import { Modal } from '../ui';

/** For a screen whose top bar has no room for the game's settings. */
const TermsDialog = ({ table: { header } }: { table: TableView }) => (
  <Modal title={say(gameOf(header.settings).name)} onClose={closeDialog}>
    <Terms settings={header.settings} />
  </Modal>
);

/** The dialog that `show` has opened. One about a game closes when the game is no longer in the state for it. */
export function AppDialog({ dialog }: { dialog: DialogName }) {
  const table = useApp().session?.table;
  const { help } = useSlots();
  const inPlay = table && table.seat !== null && !table.over && !table.out[table.seat] ? table : null;
  const rematchable = table?.over && table.offerWaits.rematch !== undefined && !table.offer ? table : null;
  const isObsolete = dialog === 'rematch' ? !rematchable : (dialog === 'resign' || dialog === 'restart') && !inPlay;
  useEffect(() => {
    if (isObsolete) closeDialog();
  }, [isObsolete]);
  switch (dialog) {
    case 'settings':
      return <Settings />;
    case 'help':
      return (
        <Modal wide title={t('Trouble connecting?', '连不上？')} onClose={closeDialog}>
          {help ?? <LinkFacts />}
        </Modal>
      );
    case 'terms':
      return table && <TermsDialog table={table} />;
    case 'resign':
      return inPlay && <ResignDialog table={inPlay} />;
    case 'restart':
      return inPlay && <RestartDialog table={inPlay} />;
    case 'rematch':
      return rematchable && <RematchDialog table={rematchable} />;
    case 'leave':
    case 'close':
      return <LeaveDialog key={dialog} closing={dialog === 'close'} />;
  }
}
