import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { text } from '../../../shared/base';
import type { StudyView } from '../../../shared/features/study/view';
import { USUAL_SIZE } from '../../../shared/games/gomoku/board';
import type { Format } from '../../../shared/games/gomoku/records/record';
import { writeRecords } from '../../../shared/games/gomoku/records/write';
import { ask } from '../../app';
import { t } from '../../base/language';
import { paint } from '../../games/gomoku/paint';
import { NO_OVERLAY, studyScene } from '../../games/gomoku/StudyBoard';
import { Button, copyText, Folded, Modal, Note, saveFile, toast } from '../../ui';
import { paintedCanvas } from '../../ui/canvas';
import { shownMove } from './view';

const DIAGRAM_PIXELS_PER_LINE = 1200 / USUAL_SIZE;

function fileName({ title, heading }: StudyView, suffix: string): string {
  const stem = [heading.date, title.replace(/(\.[a-z]{2,3})+$/i, '')].filter(Boolean).join(' ');
  return `${stem || 'study'}.${suffix}`;
}

/** The line up to the move on show. A move string goes to the clipboard, and any other format to a file. */
async function shareLine(view: StudyView, format: Format): Promise<void> {
  const shared = await ask('shareStudy');
  if (!shared.ok) return;
  const { record, sgf } = shared.value;
  if (format === 'sgf') return saveFile(fileName(view, format), sgf);
  const written = writeRecords([record], format);
  if (!written.ok) toast(written.problem);
  else if (format === 'moves') await copyText(String(written.value).trim());
  else saveFile(fileName(view, format), written.value);
}

/** Fetches the SGF a piece at a time, so that a large library blocks neither the page nor a game in progress. */
async function shareTree(view: StudyView, isWanted: () => boolean): Promise<void> {
  const pieces: Blob[] = [];
  while (isWanted()) {
    const piece = await ask('exportStudy', pieces.length);
    if (!piece.ok) return;
    if (piece.value === null) return saveFile(fileName(view, 'sgf'), new Blob(pieces));
    pieces.push(new Blob([piece.value]));
  }
}

function shareDiagram(view: StudyView): void {
  const { line, annotation, orientation } = view;
  const side = Math.round(line.size * DIAGRAM_PIXELS_PER_LINE);
  const scene = studyScene(line, true, { ...NO_OVERLAY, ...annotation }, orientation);
  const canvas = paintedCanvas(side, side, (pen) => paint(pen, side, { ...scene, forbidden: [] }));
  canvas.toBlob((png) =>
    png ? saveFile(fileName(view, 'png'), png) : toast(text('The picture could not be made.', '无法生成图片。')),
  );
}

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
    <Modal title={t('Share', '分享')} onClose={onClose} closeLabel={isWriting ? t('Cancel', '取消') : undefined}>
      <p class="label">
        {move
          ? t(`The line on show, up to move ${move}`, `当前这条变化，到 ${move} 为止`)
          : t('The position on show', '当前的局面')}
      </p>
      <div class="actions">
        <Button label="SGF" onClick={() => shareLine(view, 'sgf')} />
        <Button label={t('Diagram as PNG', '导出 PNG 图')} onClick={() => shareDiagram(view)} />
        <Button label={t('Copy the moves', '复制着法')} onClick={() => shareLine(view, 'moves')} />
      </div>
      <Folded summary={t('Other formats', '其他格式')}>
        <div class="actions">
          <Button label="PSQ" onClick={() => shareLine(view, 'psq')} />
          <Button label="POS" onClick={() => shareLine(view, 'pos')} />
        </div>
        <Note en="Only SGF keeps names, rules and comments." zh="只有 SGF 会保留姓名、规则和注释。" />
      </Folded>
      <hr />
      <p class="label">{t('The whole tree, with every variation and comment', '整棵棋谱树，含全部变化和注释')}</p>
      <Button disabled={isWriting} onClick={writeTree}>
        {isWriting ? t('Writing…', '正在导出…') : t('Whole tree as SGF', '整棵树导出为 SGF')}
      </Button>
    </Modal>
  );
}
