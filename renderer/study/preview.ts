import { useState } from 'preact/hooks';
import type { StudyView } from '../../shared/features/study/view';
import { lineKey } from '../../shared/games/gomoku/engine/assessment';

/** A line of the engine's that is being stepped through, and is not in the tree. */
export interface Preview {
  title: string;
  moves: string[];
  /** How many of them are on the board. */
  shown: number;
}

export type SetPreview = (preview: Preview | null) => void;

/** A preview lasts while the position that it starts from is on show. */
export function usePreview({ key, line }: StudyView): [Preview | null, SetPreview] {
  const position = key + lineKey(line);
  const [held, hold] = useState<{ position: string; preview: Preview | null } | null>(null);
  if (held && held.position !== position) hold(null);
  return [held?.position === position ? held.preview : null, (preview) => hold({ position, preview })];
}

/** Stepping back from its first move ends it. */
export function stepPreview(preview: Preview, direction: string): Preview | null {
  const { shown, moves } = preview;
  const to = { start: 0, back: shown - 1, forward: shown + 1, end: moves.length }[direction] ?? shown;
  return to === 0 ? null : { ...preview, shown: Math.min(to, moves.length) };
}
