import type { ComponentChildren, RefObject } from 'preact';
import { PAGE } from '../../shared/features/history';
import { lengthWords, opponentWords, PRACTICE } from '../../shared/features/history/row';
import type { Summary } from '../../shared/store/archive';
import { dateAndTime, dotted, say, t } from '../base/language';
import { Button } from '../ui';

export const opponentOf = (game: Summary): string => say(opponentWords(game));

export const describeGame = (game: Pick<Summary, 'title' | 'moves' | 'date'>): string =>
  dotted(say(game.title), say(lengthWords(game)), dateAndTime(game.date));

export const practiceWords = (): string => say(PRACTICE);

interface RecordRowProps {
  title: string;
  detail: string;
  badge?: ComponentChildren;
  /** Refers to the row's main button. */
  opener?: RefObject<HTMLButtonElement | null>;
  onOpen(): void;
  /** Goes after the main button. */
  children?: ComponentChildren;
}

/** A game or a study in a list with the classes `list games`. */
export const RecordRow = ({ title, detail, badge, opener, onOpen, children }: RecordRowProps) => (
  <li>
    <button ref={opener} type="button" class="entry game row grow" onClick={onOpen}>
      <span class="grow">
        <b class="clipped">{title}</b>
        <span class="note">{detail}</span>
      </span>
      {badge}
    </button>
    {children}
  </li>
);

/** Steps through a list of games that is longer than a page. */
export function Pager({ offset, total, onOffset }: { offset: number; total: number; onOffset(offset: number): void }) {
  if (total <= PAGE) return null;
  return (
    <div class="row">
      <span class="note grow">
        {offset + 1}–{Math.min(total, offset + PAGE)} / {total}
      </span>
      <Button label={t('Newer', '较新')} disabled={offset === 0} onClick={() => onOffset(offset - PAGE)} />
      <Button label={t('Older', '较早')} disabled={offset + PAGE >= total} onClick={() => onOffset(offset + PAGE)} />
    </div>
  );
}
