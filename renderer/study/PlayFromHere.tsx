import { useState } from 'preact/hooks';
import { gomoku } from '../../shared/games/gomoku/gomoku';
import { type Line, positionOf } from '../../shared/games/gomoku/position';
import { USUAL_GOMOKU } from '../../shared/games/gomoku/settings';
import { ask } from '../app/bridge';
import { t } from '../base/language';
import { ComputerDialog } from '../games/ComputerDialog';
import { Button } from '../ui/controls';
import { Modal } from '../ui/Modal';

export function PlayFromHere({ line, disabled }: { line: Line; disabled: boolean }) {
  const [dialog, setDialog] = useState<'opponent' | 'computer' | null>(null);
  const close = (): void => setDialog(null);
  const { size, rule, ...from } = line;
  const settings = { ...USUAL_GOMOKU, size, rule, from };
  const isOver = gomoku.outcome(gomoku.start(settings, 0)) !== null;
  return (
    <>
      <Button disabled={disabled || isOver} onClick={() => setDialog('opponent')}>
        {t('Play from here', '从这里接着下')}
      </Button>
      {dialog === 'opponent' && (
        <Modal
          title={t('Play on from this position', '从当前局面接着下')}
          onClose={close}
          buttons={<Button onClick={close}>{t('Cancel', '取消')}</Button>}
        >
          <div class="actions">
            <Button onClick={() => setDialog('computer')}>{t('Against the computer', '与电脑对弈')}</Button>
            <Button onClick={() => ask('playHere', settings)}>{t('Same screen', '同屏对弈')}</Button>
          </div>
        </Modal>
      )}
      {dialog === 'computer' && (
        <ComputerDialog
          settings={settings}
          wish={positionOf(line).toMove === 'black' ? 'first' : 'second'}
          onClose={close}
        />
      )}
    </>
  );
}
