import type { StudyView } from '../../shared/features/study/view';
import { followedBy, type Orientation } from '../../shared/games/gomoku/board';
import { ask, prefer } from '../app/bridge';
import { useNavigation } from '../app/navigation';
import { useApp } from '../app/state';
import { t } from '../base/language';
import { openFile } from '../history/open-records';
import { Button } from '../ui/controls';
import { pickFile } from '../ui/files';
import { edit } from './actions';
import { Icon } from './Icon';

const CLOCKWISE = 6;
const LEFT_TO_RIGHT = 1;

/** Study's part of the top bar. */
export function Toolbar({ view: { line, orientation, canUndo, canRedo } }: { view: StudyView }) {
  const { moveNumbers } = useApp().preferences;
  const { go } = useNavigation();
  const turn = (by: Orientation) => () => ask('turnStudy', followedBy(orientation, by));
  const numbersLabel = moveNumbers ? t('Hide move numbers', '隐藏手数') : t('Show move numbers', '显示手数');
  return (
    <div class="study-toolbar">
      <Button look="quiet" label={t('Undo', '撤销')} disabled={!canUndo} onClick={() => edit({ kind: 'undo' })}>
        <Icon name="undo" />
      </Button>
      <Button look="quiet" label={t('Redo', '重做')} disabled={!canRedo} onClick={() => edit({ kind: 'redo' })}>
        <Icon name="redo" />
      </Button>
      <Button look="quiet" label={t('Turn the board', '旋转棋盘')} onClick={turn(CLOCKWISE)}>
        <Icon name="turn" />
      </Button>
      <Button look="quiet" label={t('Flip the board', '翻转棋盘')} onClick={turn(LEFT_TO_RIGHT)}>
        <Icon name="flip" />
      </Button>
      <Button look="quiet" label={numbersLabel} onClick={() => prefer({ moveNumbers: !moveNumbers })}>
        <Icon name="numbers" />
      </Button>
      <Button look="quiet" onClick={() => ask('openStudy', { size: line.size, rule: line.rule })}>
        {t('New', '新建')}
      </Button>
      <Button look="quiet" onClick={() => pickFile((file) => openFile(go, file))}>
        {t('Open…', '打开…')}
      </Button>
    </div>
  );
}
