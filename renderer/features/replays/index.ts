import { useEffect } from 'preact/hooks';
import { isJgs, JGS_HEADER, JGS_TOO_LARGE, MAX_JGS_BYTES } from '../../../shared/games/junqi/jgs';
import { ask, go, useApp, usePage } from '../../app';
import { readBase64, toast } from '../../ui';

/** A file that cannot be read is judged by its name alone. Opening it then reports the failure. */
export async function isReplay(file: File): Promise<boolean> {
  const start = await file
    .slice(0, JGS_HEADER.length)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  return isJgs(file.name, new Uint8Array(start));
}

export function openReplay(file: File): void {
  if (file.size > MAX_JGS_BYTES) toast(JGS_TOO_LARGE.problem);
  else readBase64(file, (base64) => ask('openReplay', base64));
}

/** Goes to each replay that the app opens, whether this page, the menu or a launch gave it the file. */
export function useOpenedReplay(): void {
  const table = useApp().openedReplay;
  const page = usePage();
  useEffect(() => {
    if (!table) return;
    go({ kind: 'game', table, back: page.kind === 'game' ? page.back : page });
    void ask('takeReplay');
  }, [table?.id]);
}
