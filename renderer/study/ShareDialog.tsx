import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StudyView } from '../../shared/features/study/view';
import { t } from '../base/language';
import { Button } from '../ui/controls';
import { Modal } from '../ui/Modal';
import { shareDiagram, shareLine, shareTree } from './share';
import { shownMove } from './words';

export function ShareDialog({ view, onClose }: { view: StudyView; onClose(): void }) {
  const [isWriting, setWriting] = useState(false);
  const isOpen = useRef(true);
  useLayoutEffect(
    () => () => {
      isOpen.current = false;
    },
    [],
  );
  async function writeTree(): Promise<void> {
    setWriting(true);
    await shareTree(view, () => isOpen.current);
    setWriting(false);
  }
  const move = shownMove(view);
  return (
    <Modal
      title={t('Share', '分享')}
      onClose={onClose}
      buttons={<Button onClick={onClose}>{isWriting ? t('Cancel', '取消') : t('Close', '关闭')}</Button>}
    >
      <p class="label">
        {move
          ? t(`The line on show, up to move ${move}`, `当前这条变化，到 ${move} 为止`)
          : t('The position on show', '当前的局面')}
      </p>
      <div class="actions">
        <Button onClick={() => shareLine(view, 'sgf')}>SGF</Button>
        <Button onClick={() => shareDiagram(view)}>{t('Diagram as PNG', '导出 PNG 图')}</Button>
        <Button onClick={() => shareLine(view, 'moves')}>{t('Copy the moves', '复制着法')}</Button>
      </div>
      <details>
        <summary>{t('Other formats', '其他格式')}</summary>
        <div class="stack">
          <div class="actions">
            <Button onClick={() => shareLine(view, 'psq')}>PSQ</Button>
            <Button onClick={() => shareLine(view, 'pos')}>POS</Button>
          </div>
          <p class="note">{t('Only SGF keeps names, rules and comments.', '只有 SGF 会保留姓名、规则和注释。')}</p>
        </div>
      </details>
      <hr />
      <p class="label">{t('The whole tree, with every variation and comment', '整棵棋谱树，含全部变化和注释')}</p>
      <Button disabled={isWriting} onClick={writeTree}>
        {isWriting ? t('Writing…', '正在导出…') : t('Whole tree as SGF', '整棵树导出为 SGF')}
      </Button>
    </Modal>
  );
}
