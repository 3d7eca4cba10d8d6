import type { StudyView } from '../../../shared/features/study/view';
import { t } from '../../base/language';
import type { Overlay } from '../../games/gomoku/StudyBoard';
import { moveName } from '../../games/gomoku/scene';
import { Button } from '../../ui';
import { step } from './view';

/** The position's own labels and marks cover those that it has elsewhere. */
export function annotationWithTranspositions({
  annotation,
  next,
  transpositions,
}: StudyView): Omit<Overlay, 'candidates'> {
  const all = [annotation, ...transpositions].reverse();
  const elsewhere = new Set(transpositions.flatMap((other) => other.next));
  return {
    labels: Object.assign({}, ...all.map(({ labels }) => labels)),
    marks: Object.assign({}, ...all.map(({ marks }) => marks)),
    next,
    nextElsewhere: [...elsewhere].filter((move) => !next.includes(move)),
  };
}

/** Lists the other ways to the position, with the comments that it has there. Those with most to show come first. */
export function Transpositions({ view: { transpositions, game, annotation } }: { view: StudyView }) {
  if (transpositions.length === 0) return null;
  const sorted = [...transpositions].sort(
    (a, b) => b.comment.length - a.comment.length || b.next.length - a.next.length,
  );
  return (
    <ul class="transpositions" aria-label={t('The same position elsewhere', '别处的相同局面')}>
      {sorted.map(({ node, orientation, moves, comment }) => (
        <li key={node}>
          <Button
            look="link clipped"
            title={t('Go there', '转到那里')}
            onClick={() => step({ game, node, orientation })}
          >
            {t('Also after', '同形：')} {moves.map(moveName).join(' ') || t('a set-up', '摆出的局面')}
          </Button>
          {comment && comment !== annotation.comment && <p class="note">{comment}</p>}
        </li>
      ))}
    </ul>
  );
}
