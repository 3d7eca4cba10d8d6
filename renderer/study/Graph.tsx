import type { GraphPoint } from '../../shared/features/study/view';
import { t } from '../base/language';
import { step } from './actions';
import { sideName } from './words';

/** Black's winning chance after each move, as the dark area. A click shows that move. */
export function Graph({ points, shown }: { points: GraphPoint[]; shown: number }) {
  const last = Math.max(1, points.length - 1);
  const x = (ply: number): number => (100 * ply) / last;
  const y = (chance: number): number => 100 * (1 - chance);
  const now = points.findIndex(({ node }) => node === shown);
  function showNearest({ clientX, currentTarget }: PointerEvent): void {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const nearest = points[Math.round(((clientX - left) / width) * last)];
    if (nearest) void step({ node: nearest.node });
  }
  return (
    <figure class="graph">
      <div class="graph-scale" aria-hidden="true">
        <span>100%</span>
        <span>50%</span>
        <span>0%</span>
      </div>
      <svg role="img" aria-label={t('Who stood better, move by move', '每一手的形势')} onPointerDown={showNearest}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${points.map(({ chance }, ply) => `${x(ply)},${y(chance)}`).join(' ')} 100,100`} />
        </svg>
        <line class="even" x1="0" x2="100%" y1="50%" y2="50%" />
        {now >= 0 && <line class="now" x1={`${x(now)}%`} x2={`${x(now)}%`} y1="0" y2="100%" />}
        {points.map(
          ({ node, chance, quality }, ply) =>
            quality && <circle key={node} class={quality} cx={`${x(ply)}%`} cy={`${y(chance)}%`} r="4" />,
        )}
      </svg>
      <figcaption>
        <span>0</span>
        {t(`${sideName('black')}’s chance, by move`, `各手之后${sideName('black')}的胜率`)}
        <span>{points.length - 1}</span>
      </figcaption>
    </figure>
  );
}
