import { useLayoutEffect } from 'preact/hooks';
import type { Argument } from '../../shared/app/bridge';
import { MAX_FILE_BYTES, tooLarge } from '../../shared/games/gomoku/records/record';
import { ask } from '../app/bridge';
import type { Navigation, Page } from '../app/navigation';
import { readBase64 } from '../ui/files';
import { toast } from '../ui/Toasts';

/** Goes to Study once the study is open. If it is refused, the screen stays as it is. */
export async function openStudy(go: Navigation['go'], what: Argument<'openStudy'>, back?: Page): Promise<void> {
  const opened = await ask('openStudy', what);
  if (opened.ok && opened.value) go({ kind: 'study', back });
}

export function openFile(go: Navigation['go'], file: File): void {
  if (file.size > MAX_FILE_BYTES) toast(tooLarge().problem);
  else readBase64(file, (base64) => openStudy(go, { name: file.name, base64 }));
}

/** A record may be dropped anywhere, and pasted wherever `pasting` is set and no text field has the focus. */
export function useRecordDrops(go: Navigation['go'], pasting: boolean): void {
  useLayoutEffect(() => {
    function take(event: Event, data: DataTransfer | null): void {
      const [file] = data?.files ?? [];
      if (!file && (event.target as Element).matches('input, textarea')) return;
      event.preventDefault();
      const content = data?.getData('text/plain');
      if (file) openFile(go, file);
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
