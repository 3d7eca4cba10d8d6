import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** Longer than a round trip on a sound link. */
const OVERDUE_MS = 500;
/** Longer than it takes to notice a change and hold back a click. */
const SETTLE_MS = 600;

/** Whether the component has been on the screen for `ms`. */
function useElapsed(ms: number): boolean {
  const [elapsed, setElapsed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setElapsed(true), ms);
    return () => clearTimeout(timer);
  }, []);
  return elapsed;
}

/** Shows a wait only once it has lasted, so that a prompt answer causes no flicker. */
export const Overdue = ({ children }: { children: ComponentChildren }) => (useElapsed(OVERDUE_MS) ? children : null);

/** Buttons that appear unasked. They start disabled, so that they cannot take a click meant for what was there before. */
export const SuddenButtons = ({ look, children }: { look: 'buttons' | 'actions'; children: ComponentChildren }) => (
  <fieldset class={look} disabled={!useElapsed(SETTLE_MS)}>
    {children}
  </fieldset>
);
