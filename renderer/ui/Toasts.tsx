import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { Text } from '../../shared/base/text';
import { say, t } from '../base/language';

type Tone = 'problem' | 'done';

interface Toast {
  words: Text;
  tone: Tone;
}

const SHOWN_MS: Record<Tone, number> = { problem: 7000, done: 1500 };

const SHOWN_NOTICES = 3;

let show: (toast: Toast) => void = () => {};

export const toast = (words: Text, tone: Tone = 'problem'): void => show({ words, tone });

function ToastView({ words, tone, onClose }: Toast & { onClose(): void }) {
  return (
    <div class={`toast ${tone}`}>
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
 * Renders the latest toast, which goes on a timer or when `screen` changes, and `notices`, which the app takes down.
 * `above` is stacked over them.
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
  useEffect(() => {
    const timer = transient && setTimeout(() => setTransient(null), SHOWN_MS[transient.tone]);
    return () => clearTimeout(timer ?? undefined);
  }, [transient]);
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
