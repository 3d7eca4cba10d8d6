import { t } from '../base/language';
import { moveName } from '../games/gomoku/scene';
import { Button } from '../ui/controls';
import { edit } from './actions';
import type { Preview, SetPreview } from './preview';

export function PreviewCard({ preview, onChange }: { preview: Preview; onChange: SetPreview }) {
  const { title, moves, shown } = preview;
  return (
    <section class="card analysis prompt attention" aria-label={t('The computer’s line', '电脑给出的变化')}>
      <h2>{title}</h2>
      <div class="move-row">
        {moves.map((move, index) => (
          <button
            key={index}
            type="button"
            aria-current={index + 1 === shown}
            onClick={() => onChange({ ...preview, shown: index + 1 })}
          >
            {moveName(move)}
          </button>
        ))}
      </div>
      <div class="actions">
        <Button onClick={() => onChange(null)}>{t('Back to the position', '回到原局面')}</Button>
        <Button look="primary" onClick={() => edit({ kind: 'play', moves })}>
          {t('Add to the tree', '加入棋谱')}
        </Button>
      </div>
    </section>
  );
}
