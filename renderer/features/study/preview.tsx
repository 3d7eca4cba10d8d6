import { useState } from 'preact/hooks';
import type { StudyView } from '../../../shared/features/study/view';
import { lineKey } from '../../../shared/games/gomoku/engine/assessment';
import { t } from '../../base/language';
import { moveName } from '../../games/gomoku/scene';
import { Button } from '../../ui';
import { edit } from './view';

/** A line of the engine's that is being stepped through, and is not in the tree. */
interface Preview {
  title: string;
  moves: string[];
  /** How many of them are on the board. */
  shown: number;
}

type SetPreview = (preview: Preview | null) => void;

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

export function PreviewCard({ preview, onChange }: { preview: Preview; onChange: SetPreview }) {
  const { title, moves, shown } = preview;
  return (
    <section class="card column analysis prompt attention" aria-label={t('The computer’s line', '电脑给出的变化')}>
      <h2>{title}</h2>
      <div class="move-row">
        {moves.map((move, index) => (
          <Button
            key={index}
            aria-current={index + 1 === shown}
            onClick={() => onChange({ ...preview, shown: index + 1 })}
          >
            {moveName(move)}
          </Button>
        ))}
      </div>
      <div class="actions">
        <Button label={t('Back to the position', '回到原局面')} onClick={() => onChange(null)} />
        <Button look="primary" label={t('Add to the tree', '加入棋谱')} onClick={() => edit({ kind: 'play', moves })} />
      </div>
    </section>
  );
}
