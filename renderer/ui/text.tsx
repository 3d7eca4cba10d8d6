import type { ComponentChildren } from 'preact';
import type { Text } from '../../shared/base';
import { t } from '../base/language';

/** A paragraph of small print, given in both languages. */
export const Note = ({ en, zh }: Text) => <p class="note">{t(en, zh)}</p>;

/** The start of a list's row: a name with a note under it. The note wraps unless `isOneLine`. */
export const RowHeading = ({ title, detail, isOneLine }: { title: string; detail: string; isOneLine?: boolean }) => (
  <div class="grow">
    <b class="clipped">{title}</b>
    <p class={isOneLine ? 'note clipped' : 'note'}>{detail}</p>
  </div>
);

interface FoldedProps {
  summary: string;
  open?: boolean;
  children: ComponentChildren;
}

/** Content that is folded away under a summary. */
export const Folded = ({ summary, open, children }: FoldedProps) => (
  <details open={open}>
    <summary>{summary}</summary>
    <div class="stack">{children}</div>
  </details>
);
