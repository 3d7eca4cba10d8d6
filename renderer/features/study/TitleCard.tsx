import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { text } from '../../../shared/base/text';
import { MAX_TITLE } from '../../../shared/features/study/requests';
import type { StudyView } from '../../../shared/features/study/view';
import { USUAL_SIZE } from '../../../shared/games/gomoku/board';
import type { Format } from '../../../shared/games/gomoku/records/record';
import { writeRecords } from '../../../shared/games/gomoku/records/write';
import { ask } from '../../app/bridge';
import { dotted, plural, say, t } from '../../base/language';
import { paint } from '../../games/gomoku/paint';
import { ruleName } from '../../games/gomoku/scene';
import { NO_OVERLAY, studyScene } from '../../games/gomoku/tree';
import { paintedCanvas } from '../../ui/canvas';
import { Button, Select, SettingField } from '../../ui/controls';
import { DoneButton, Modal } from '../../ui/dialogs';
import { toast } from '../../ui/feedback';
import { copyText, saveFile } from '../../ui/files';
import { studyTitle } from './opening';
import { RuleChoice } from './tools';
import { pairing, resultOf, shownMove } from './view';

const encodingNames = (): Record<string, string> => ({
  'utf-8': 'Unicode',
  gb18030: t('Simplified Chinese', '简体中文'),
  big5: t('Traditional Chinese', '繁体中文'),
  cp932: t('Japanese', '日文'),
  cp949: t('Korean', '韩文'),
  'windows-1251': t('Cyrillic', '西里尔文'),
  'windows-1250': t('Central European', '中欧'),
  'windows-1252': t('Western European', '西欧'),
  'windows-1257': t('Baltic', '波罗的海'),
});

function EncodingChoice({ encoding }: { encoding: string }) {
  const names = encodingNames();
  const encodings = [...new Set([...Object.keys(names), encoding])];
  const options = encodings.map((each) => [each, names[each] ? `${names[each]} (${each})` : each] as const);
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: Select is the control
    <label class="field">
      <span class="label">{t('Encoding, if names or comments look wrong', '文字编码（姓名或注释是乱码时更换）')}</span>
      <Select options={options} value={encoding} onChange={(chosen) => ask('decodeStudy', chosen)} />
    </label>
  );
}

function DetailsDialog({ view, onClose }: { view: StudyView; onClose(): void }) {
  const { title, heading, line, notes, encoding } = view;
  const facts = [heading.event, heading.date, resultOf(heading)].filter(Boolean);
  const hasFacts = facts.length > 0 || heading.players.black || heading.players.white;
  return (
    <Modal title={t('About this study', '关于这份研究')} onClose={onClose} onSubmit={onClose} buttons={<DoneButton />}>
      {hasFacts && <p>{dotted(pairing(heading), ...facts)}</p>}
      <SettingField
        label={t('Title', '标题')}
        value={title}
        maxLength={MAX_TITLE}
        onChange={(typed) => ask('renameStudy', typed)}
      />
      <RuleChoice line={line} />
      {encoding && <EncodingChoice encoding={encoding.toLowerCase()} />}
      {notes.map((note) => (
        <p key={note.en} class="note">
          {say(note)}
        </p>
      ))}
    </Modal>
  );
}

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

function ShareDialog({ view, onClose }: { view: StudyView; onClose(): void }) {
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

export function TitleCard({ view, onSetUp }: { view: StudyView; onSetUp(): void }) {
  const { title, heading, line, storage, ruleNamed, notes, encoding } = view;
  const [dialog, setDialog] = useState<'details' | 'share' | null>(null);
  const close = (): void => setDialog(null);
  const rule = ruleName(line.rule);
  const stored = { unchanged: '', saved: t('saved', '已保存'), failing: t('not saved', '未能保存') }[storage];
  const hasPlayers = Boolean(heading.players.black || heading.players.white);
  const game = dotted(hasPlayers && pairing(heading) !== title && pairing(heading), resultOf(heading), heading.date);
  const caveats = dotted(
    !ruleNamed && t(`No rule is named, so ${rule} is used`, `棋谱未注明规则，按${rule}处理`),
    encoding && t(`Text read as ${encoding}`, `文字按 ${encoding} 读取`),
    notes.length > 0 && t(plural(notes.length, 'note'), `${notes.length} 条说明`),
  );
  return (
    <section class="card column title-card" aria-label={t('This study', '这份研究')}>
      <div class="row">
        <button type="button" class="study-title grow" onClick={() => setDialog('details')}>
          <b class="clipped">{studyTitle(title)}</b>
          <span class="note clipped">{dotted(`${rule} ▾`, `${line.size}×${line.size}`, stored)}</span>
        </button>
        <Button onClick={onSetUp}>{t('Set up', '摆棋')}</Button>
        <Button onClick={() => setDialog('share')}>{t('Share', '分享')}</Button>
      </div>
      {game && <p class="note clipped">{game}</p>}
      {caveats && (
        <Button look="link caveats" onClick={() => setDialog('details')}>
          {caveats}
        </Button>
      )}
      {dialog === 'details' && <DetailsDialog view={view} onClose={close} />}
      {dialog === 'share' && <ShareDialog view={view} onClose={close} />}
    </section>
  );
}
