import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Text } from '../../shared/base';
import { say, t } from '../base/language';
import { useListeners, useTimeout } from './effects';

/** Longer than a round trip on a healthy link. */
const OVERDUE_MS = 500;
/** Long enough for a player to notice that the screen has changed, and not click. */
const SETTLE_MS = 600;

/** Whether the component has been on the screen for `ms`. */
export function useElapsed(ms: number): boolean {
  const [elapsed, setElapsed] = useState(false);
  useTimeout(ms, () => setElapsed(true), []);
  return elapsed;
}

/** Shows its children after a short delay, so that a waiting message does not flicker when the answer is prompt. */
export const Overdue = ({ children }: { children: ComponentChildren }) => (useElapsed(OVERDUE_MS) ? children : null);

/** For buttons that can appear under the pointer. They start disabled, so that they take no click meant for another. */
export const SuddenButtons = ({ look, children }: { look: string; children: ComponentChildren }) => (
  <fieldset class={look} disabled={!useElapsed(SETTLE_MS)}>
    {children}
  </fieldset>
);

export const Spinner = ({ look = '', children }: { look?: string; children: string }) => (
  <p class={`${look} row`} role="status">
    <span class="spinner" />
    {children}
  </p>
);

export const ErrorLine = ({ children }: { children: ComponentChildren }) => (
  <p class="error" role="alert">
    {children}
  </p>
);

interface Toast {
  words: Text;
  tone: keyof typeof SHOWN_MS;
}

const SHOWN_MS = { problem: 7000, done: 1500 };

const SHOWN_NOTICES = 3;

let show: (toast: Toast) => void = () => {};

export const toast = (words: Text, tone: Toast['tone'] = 'problem'): void => show({ words, tone });

function ToastView({ words, tone, onClose }: Toast & { onClose(): void }) {
  return (
    <div class={`toast row tight ${tone}`}>
      <span>{say(words)}</span>
      {tone === 'problem' && (
        <button type="button" class="quiet" aria-label={t('Dismiss', '关闭')} onClick={onClose}>
          ✕
        </button>
      )}
    </div>
  );
}

/**
 * Renders `above`, the app's `notices` and the latest toast. The toast is removed on a timer, when `screen` changes,
 * or when the player goes on to do something else. A notice stays until the app removes it.
 */
export function useToasts(
  screen: string,
  notices: (Text & { id: number })[],
  onDismiss: (id: number) => void,
  above: ComponentChildren,
): VNode {
  const [transient, setTransient] = useState<Toast | null>(null);
  show = setTransient;
  useLayoutEffect(() => setTransient(null), [screen]);
  useTimeout(transient && SHOWN_MS[transient.tone], () => setTransient(null), [transient]);
  useListeners(
    (options) => {
      if (!transient) return;
      const shownAt = performance.now();
      function clearOnAction({ target }: Event): void {
        const isSettled = performance.now() - shownAt > SETTLE_MS;
        if (isSettled && !(target as Element).closest('.toast')) setTransient(null);
      }
      const early = { ...options, capture: true };
      addEventListener('pointerdown', clearOnAction, early);
      addEventListener('keydown', (event) => event.key === 'Enter' && clearOnAction(event), early);
    },
    [transient],
  );
  return (
    <div class="toasts" role="alert">
      {above}
      {notices.slice(-SHOWN_NOTICES).map((notice) => (
        <ToastView key={notice.id} words={notice} tone="problem" onClose={() => onDismiss(notice.id)} />
      ))}
      {transient && <ToastView {...transient} onClose={() => setTransient(null)} />}
    </div>
  );
}

/** Says something to a screen reader. */
export function announce(words: string): void {
  const region = document.getElementById('announcer');
  if (region) region.textContent = words;
}
