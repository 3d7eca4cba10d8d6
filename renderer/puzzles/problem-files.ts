import { useLayoutEffect } from 'preact/hooks';
import { text } from '../../shared/base/text';
import { MAX_PUZZLE_FILE_MB } from '../../shared/features/puzzles/view';
import { ask } from '../app/bridge';
import type { Navigation } from '../app/navigation';
import { readBase64 } from '../ui/files';
import { toast } from '../ui/Toasts';

const TOO_LARGE = text(
  `This is larger than ${MAX_PUZZLE_FILE_MB} MB, the limit for a file of problems.`,
  `文件超过了题目文件的大小上限 ${MAX_PUZZLE_FILE_MB} MB。`,
);

/** Adds a file's problems as a set, and opens the first. */
export function openProblems(go: Navigation['go'], file: File): void {
  async function add(base64: string): Promise<void> {
    const added = await ask('importPuzzles', { name: file.name, base64 });
    if (added.ok) go({ kind: 'puzzles', place: added.value });
  }
  if (file.size > MAX_PUZZLE_FILE_MB * 2 ** 20) toast(TOO_LARGE);
  else readBase64(file, add);
}

/** A file that is dropped here opens as puzzles, and not in Study, which would show its answers. */
export function useProblemDrops(go: Navigation['go']): void {
  useLayoutEffect(() => {
    function onDrop(event: DragEvent): void {
      const [file] = event.dataTransfer?.files ?? [];
      if (!file) return;
      event.preventDefault();
      event.stopPropagation();
      openProblems(go, file);
    }
    document.addEventListener('drop', onDrop);
    return () => document.removeEventListener('drop', onDrop);
  }, []);
}
