import type { PuzzleSetView } from '../../shared/features/puzzles/library';
import { say, t } from '../base/language';

const SHOWN_UNASKED = 3;

/** Names the parts of a teacher's file that gave no puzzle. A long list stays folded, to leave room for the puzzle. */
export function LeftOut({ set: { leftOut }, isOpen }: { set: PuzzleSetView; isOpen: boolean }) {
  if (leftOut.length === 0) return null;
  return (
    <details class="note" open={isOpen && leftOut.length <= SHOWN_UNASKED}>
      <summary>{t('Part of the file was left out', '文件中有部分内容已略去')}</summary>
      {leftOut.map((part) => (
        <p key={part.en}>{say(part)}</p>
      ))}
    </details>
  );
}
