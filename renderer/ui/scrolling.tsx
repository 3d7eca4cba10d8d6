import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../base/language';
import { Button } from './controls';

/** Scrolls content that has nothing to focus, so that the keyboard can scroll it too. */
export const Scroller = ({ label, children }: { label: string; children: ComponentChildren }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <section class="scroll" aria-label={label} tabIndex={0}>
    {children}
  </section>
);

const NEAR_END_PX = 40;

interface LogProps {
  label: string;
  /** Identifies the newest line. */
  latest: number | undefined;
  children: ComponentChildren;
}

/** A list that scrolls to its newest line. If the reader has scrolled back, it shows a button for new lines instead. */
export function Log({ label, latest, children }: LogProps) {
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const lastTop = useRef(0);
  const [hasUnseen, setHasUnseen] = useState(false);

  function showEnd(): void {
    const element = box.current;
    if (!element) return;
    element.scrollTop = element.scrollHeight;
    lastTop.current = element.scrollTop;
    following.current = true;
    setHasUnseen(false);
  }

  /** A change of layout also fires a scroll event, so the log stops following new lines only on a scroll upwards. */
  function onScroll({ scrollHeight, scrollTop, clientHeight }: HTMLElement): void {
    const isNearEnd = scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    const movedUp = scrollTop < lastTop.current;
    lastTop.current = scrollTop;
    if (isNearEnd || movedUp) following.current = isNearEnd;
    if (isNearEnd) setHasUnseen(false);
  }

  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const observer = new ResizeObserver(() => following.current && showEnd());
    for (const watched of [element, ...element.children]) observer.observe(watched);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => (following.current ? showEnd() : setHasUnseen(true)), [latest]);

  return (
    <div class="log-frame stack">
      <div
        ref={box}
        class="log stack scroll"
        role="log"
        aria-label={label}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        tabIndex={0}
        onScroll={({ currentTarget }) => onScroll(currentTarget)}
      >
        <div class="log-lines stack">{children}</div>
      </div>
      {hasUnseen && <Button look="chip primary" label={t('New lines ↓', '有新消息 ↓')} onClick={showEnd} />}
    </div>
  );
}

/** Scrolls only the list. `scrollIntoView` would also scroll the panel, and so move what was just clicked. */
export function keepCurrentInSight(list: HTMLElement): void {
  const item = list.querySelector('[aria-current=true]')?.getBoundingClientRect();
  if (!item) return;
  const { top, bottom } = list.getBoundingClientRect();
  list.scrollTop += Math.min(item.top - top, Math.max(0, item.bottom - bottom));
}
