import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_COMMENT } from '../../shared/features/study/requests';
import type { StudyView } from '../../shared/features/study/view';
import { t } from '../base/language';
import { edit } from './actions';
import { shownMove } from './words';

/** A comment is saved this long after the last key. */
const PAUSE_MS = 400;

/** Give it the node as its key: what is typed belongs to the node at which it was mounted. */
export function CommentBox({ view }: { view: StudyView }) {
  const { key, node, annotation } = view;
  const [draft, setDraft] = useState<string | null>(null);
  const unsent = useRef<{ text: string; timer: number } | null>(null);
  if (draft === annotation.comment && !unsent.current) setDraft(null);

  function send(): void {
    if (!unsent.current) return;
    clearTimeout(unsent.current.timer);
    void edit({ kind: 'comment', text: unsent.current.text }, { key, node });
    unsent.current = null;
  }
  function type(text: string): void {
    clearTimeout(unsent.current?.timer);
    unsent.current = { text, timer: window.setTimeout(send, PAUSE_MS) };
    setDraft(text);
  }
  useLayoutEffect(() => {
    addEventListener('pagehide', send);
    return () => {
      removeEventListener('pagehide', send);
      send();
    };
  }, []);

  const move = shownMove(view);
  return (
    <textarea
      class="comment"
      aria-label={t('Comment', '注释')}
      placeholder={
        move ? t(`Comment on ${move}`, `为 ${move} 写注释`) : t('Comment on this position', '为这个局面写注释')
      }
      value={draft ?? annotation.comment}
      maxLength={MAX_COMMENT}
      readOnly={annotation.comment.length > MAX_COMMENT}
      onInput={({ currentTarget }) => type(currentTarget.value)}
      onBlur={send}
    />
  );
}
