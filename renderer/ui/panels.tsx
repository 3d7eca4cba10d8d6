import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../base/language';
import { Button, Choice } from './controls';

export interface Tab {
  label: string;
  content: ComponentChildren;
  /** Identifies its newest item. The tab gets an unread dot if this changes while another tab is shown. */
  latest?: number;
}

interface TabsProps {
  label: string;
  /** Entries that are not tabs are skipped. */
  tabs: (Tab | false | null)[];
  hidden?: boolean;
  /** Makes the tabs a sheet over the page, with this button to close it. */
  closer?: ComponentChildren;
}

export const UnreadDot = () => <i class="unread-dot" role="img" aria-label={t('(new)', '（有新消息）')} />;

export function Tabs({ label, tabs: entries, hidden, closer }: TabsProps) {
  const tabs = entries.flatMap((tab) => tab || []);
  const [chosen, choose] = useState(0);
  const shown = Math.min(chosen, tabs.length - 1);
  const seen = useRef(tabs.map((tab) => tab.latest)).current;
  seen[shown] = tabs[shown].latest;
  const options = tabs.map(({ label: words, latest }, index) => {
    const isUnread = latest !== undefined && latest !== seen[index];
    return [index, [words, isUnread && <UnreadDot key="dot" />]] as const;
  });
  return (
    <section class={`card stack tabs ${closer ? 'sheet' : ''}`} aria-label={label} hidden={hidden}>
      {closer}
      {tabs.length > 1 && <Choice hideLabel label={label} value={shown} onChange={choose} options={options} />}
      {tabs.map((tab, index) => (
        <div key={index} class="tab stack" hidden={index !== shown}>
          {tab.content}
        </div>
      ))}
    </section>
  );
}

interface NumberTableProps {
  look?: string;
  headings: ComponentChildren[];
  rows: [name: string, ...cells: ComponentChildren[]][];
}

export const NumberTable = ({ look = '', headings, rows }: NumberTableProps) => (
  <table class={`number-table ${look}`}>
    <thead>
      <tr>
        {headings.map((heading, column) => (
          <th key={column}>{heading}</th>
        ))}
      </tr>
    </thead>
    <tbody>
      {rows.map(([name, ...cells], row) => (
        <tr key={row}>
          <th scope="row" class="clipped">
            {name}
          </th>
          {cells.map((cell, column) => (
            <td key={column}>{cell}</td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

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
      {hasUnseen && (
        <Button look="chip primary" onClick={showEnd}>
          {t('New lines ↓', '有新消息 ↓')}
        </Button>
      )}
    </div>
  );
}
