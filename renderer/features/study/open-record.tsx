import { useLayoutEffect } from 'preact/hooks';
import { type Text, text } from '../../../shared/base';
import type { StudySource } from '../../../shared/features/study/requests';
import type { Line } from '../../../shared/games/gomoku/position';
import { MAX_FILE_BYTES, tooLarge } from '../../../shared/games/gomoku/records/record';
import type { TableView } from '../../../shared/table/view';
import { ask, bridge, go, type Page, useApp, usePage } from '../../app';
import { t } from '../../base/language';
import { Button, Overdue, readBase64, toast, useListeners } from '../../ui';
import { isReplay, openReplay } from '../replays';

const MAX_DROPPED = 100;
const NAMED_REFUSALS = 3;
const TEXT_FIELDS = 'textarea, input:not([type=radio], [type=checkbox], [type=range])';

/** Goes to Study once the study is open. If it is refused, the screen stays as it is. */
export async function openStudy(what: StudySource, back?: Page): Promise<void> {
  const opened = await ask('openStudy', what);
  if (opened.ok && opened.value) go({ kind: 'study', back });
}

export function readRecordFile(file: File, open: (source: StudySource) => void): void {
  if (file.size > MAX_FILE_BYTES) toast(tooLarge().problem);
  else readBase64(file, (base64) => open({ name: file.name, base64 }));
}

/** A Junqi replay has a screen of its own. Any other record opens in Study. */
export async function openFile(file: File): Promise<void> {
  if (await isReplay(file)) openReplay(file);
  else readRecordFile(file, openStudy);
}

/** Stores the file as a study, and returns null, or else the reason for the failure. */
async function keepFile(file: File): Promise<Text | null> {
  if (await isReplay(file)) return text('A Junqi replay must be opened alone.', '军棋复盘文件需要单独打开。');
  if (file.size > MAX_FILE_BYTES) return tooLarge().problem;
  const base64 = await new Promise<string | null>((resolve) => readBase64(file, resolve, () => resolve(null)));
  if (base64 === null) return text('It cannot be read.', '无法读取。');
  const opened = await bridge.call('openStudy', { name: file.name, base64, keep: true });
  if (!opened.ok) return opened.problem;
  return opened.value ? null : text('It was cancelled.', '已取消。');
}

/** Study shows one file at a time, so every file is stored as a study, and the first is left open. */
async function openFiles(files: File[]): Promise<void> {
  if (files.length > MAX_DROPPED) {
    toast(text(`Drop at most ${MAX_DROPPED} files at once.`, `一次最多拖入 ${MAX_DROPPED} 个文件。`));
    return;
  }
  go({ kind: 'study' });
  const refusals: Text[] = [];
  for (const file of [...files].reverse()) {
    const why = await keepFile(file);
    if (why) refusals.unshift(text(` ${file.name}: ${why.en}`, `${file.name}：${why.zh}`));
  }
  const [kept, all] = [files.length - refusals.length, files.length];
  const lines = [
    text(
      `${kept} of ${all} files are now among your studies, in History.`,
      `${all} 个文件中有 ${kept} 个已存入“棋谱”页的研究列表。`,
    ),
    ...refusals.slice(0, NAMED_REFUSALS),
  ];
  toast(text(lines.map(({ en }) => en).join(''), lines.map(({ zh }) => zh).join('')));
}

/** A record may be dropped anywhere, and pasted wherever `pasting` is set and no text field has the focus. */
export function useRecordDrops(pasting: boolean): void {
  function take(event: Event, data: DataTransfer | null): void {
    const files = [...(data?.files ?? [])];
    if (files.length === 0 && (event.target as Element).matches(TEXT_FIELDS)) return;
    event.preventDefault();
    const content = data?.getData('text/plain');
    if (files.length > 1) void openFiles(files);
    else if (files.length > 0) void openFile(files[0]);
    else if (content) void openStudy({ text: content });
  }
  function listen(options: AddEventListenerOptions): void {
    addEventListener('dragover', (event) => event.preventDefault(), options);
    addEventListener('drop', (event) => take(event, event.dataTransfer), options);
    if (pasting) addEventListener('paste', (event) => take(event, event.clipboardData), options);
  }
  useListeners(listen, [pasting]);
}

/** Opens a finished game in Study, and goes there. */
export function OpenInStudy({ table }: { table: TableView }) {
  const page = usePage();
  const back: Page = page.kind === 'game' ? page.back : { kind: 'history' };
  useLayoutEffect(() => {
    void ask('openStudy', { game: table.id }).then(({ ok }) => go(ok ? { kind: 'study', back } : back));
  }, [table.id]);
  return null;
}

/** Opens the game at the table in Study, with a line that was tried in it as a variation. */
export function KeepLine({ line }: { line: Line }) {
  const game = useApp().session?.table?.id ?? '';
  const page = usePage();
  async function keep(): Promise<void> {
    if (!(await ask('openStudy', { game })).ok) return;
    await ask('stepStudy', 'start');
    await ask('editStudy', { edit: { kind: 'play', moves: line.moves } });
    go({ kind: 'study', back: page });
  }
  return <Button label={t('Keep in Study', '存入研究')} onClick={keep} />;
}

/** Floats over any screen while a record is read, and leaves that screen usable. */
export function ReadingProgress() {
  const reading = useApp().study?.reading;
  if (!reading) return null;
  const words = reading.name
    ? t(`Opening ${reading.name}…`, `正在打开 ${reading.name}…`)
    : t('Opening the record…', '正在打开棋谱…');
  return (
    <Overdue>
      <aside class="card row reading-progress" aria-label={words}>
        <label class="field">
          <span class="clipped">{words}</span>
          <progress value={reading.fraction} />
        </label>
        <Button label={t('Cancel', '取消')} onClick={() => ask('cancelOpening')} />
      </aside>
    </Overdue>
  );
}
