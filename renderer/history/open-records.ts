import { useLayoutEffect } from 'preact/hooks';
import { type Text, text } from '../../shared/base/text';
import { MAX_FILE_BYTES, tooLarge } from '../../shared/games/gomoku/records/record';
import { ask, bridge } from '../app/bridge';
import type { Navigation, Page } from '../app/navigation';
import { readBase64 } from '../ui/files';
import { toast } from '../ui/Toasts';

const MAX_DROPPED = 100;
const NAMED_REFUSALS = 3;
const TEXT_FIELDS = 'textarea, input:not([type=radio], [type=checkbox], [type=range])';

/** Goes to Study once the study is open. If it is refused, the screen stays as it is. */
export async function openStudy(go: Navigation['go'], what: StudySource, back?: Page): Promise<void> {
  const opened = await ask('openStudy', what);
  if (opened.ok && opened.value) go({ kind: 'study', back });
}

export function openFile(go: Navigation['go'], file: File): void {
  if (file.size > MAX_FILE_BYTES) toast(tooLarge().problem);
  else readBase64(file, (base64) => openStudy(go, { name: file.name, base64 }));
}

/** Stores the file as a study, or gives why not. */
async function keepFile(file: File): Promise<Text | null> {
  if (file.size > MAX_FILE_BYTES) return tooLarge().problem;
  const base64 = await new Promise<string | null>((resolve) => readBase64(file, resolve, () => resolve(null)));
  if (base64 === null) return text('It cannot be read.', '无法读取。');
  const opened = await bridge.call('openStudy', { name: file.name, base64, keep: true });
  if (!opened.ok) return opened.problem;
  return opened.value ? null : text('It was cancelled.', '已取消。');
}

/** Study shows one at a time, so all are stored, and the first is left open. */
async function openFiles(go: Navigation['go'], files: File[]): Promise<void> {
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
export function useRecordDrops(go: Navigation['go'], pasting: boolean): void {
  useLayoutEffect(() => {
    function take(event: Event, data: DataTransfer | null): void {
      const files = [...(data?.files ?? [])];
      if (files.length === 0 && (event.target as Element).matches(TEXT_FIELDS)) return;
      event.preventDefault();
      const content = data?.getData('text/plain');
      if (files.length > 1) void openFiles(go, files);
      else if (files.length > 0) openFile(go, files[0]);
      else if (content) void openStudy(go, { text: content });
    }
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('dragover', (event) => event.preventDefault(), { signal });
    addEventListener('drop', (event) => take(event, event.dataTransfer), { signal });
    if (pasting) addEventListener('paste', (event) => take(event, event.clipboardData), { signal });
    return () => listening.abort();
  }, [pasting]);
}
