import type { PuzzleSetView } from '../../shared/features/puzzles/library';
import { useNavigation } from '../app/navigation';
import { t } from '../base/language';

/** A button for each puzzle of a set, which shows how it went. */
export function Numbers({ set, current }: { set: PuzzleSetView; current: number }) {
  const { go } = useNavigation();
  const words = {
    solved: t('solved', '已解出'),
    helped: t('solved with help', '借助提示或重试解出'),
    open: t('not solved yet', '尚未解出'),
  };
  return (
    <div class="puzzle-numbers scroll">
      {set.outcomes.map((outcome, index) => (
        <button
          key={index}
          type="button"
          class={outcome ?? ''}
          title={words[outcome ?? 'open']}
          aria-current={index === current}
          onClick={() => go({ kind: 'puzzles', place: { set: set.id, index } })}
        >
          {index + 1}
        </button>
      ))}
    </div>
  );
}
