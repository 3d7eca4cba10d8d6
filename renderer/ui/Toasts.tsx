import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Text } from '../../shared/base/text';
import { say, t } from '../base/language';

type Tone = 'problem' | 'done';

interface Toast {
  words: Text;
  tone: Tone;
}

const SHOWN_MS: Record<Tone, number> = { problem: 7000, done: 1500 };

let show: (toast: Toast) => void = () => {};

export const toast = (words: Text, tone: Tone = 'problem'): void => show({ words, tone });

function Line({ words, tone, onClose }: Toast & { onClose(): void }) {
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

/** The passing answer to what the player just did on this `screen`, and the `lasting` notices that stay until dismissed. */
export function useToasts(screen: string, lasting: (Text & { id: number })[], onDismiss: (id: number) => void): VNode {
  const [passing, setPassing] = useState<Toast | null>(null);
  show = setPassing;
  useEffect(() => setPassing(null), [screen]);
  useEffect(() => {
    const timer = passing && setTimeout(() => setPassing(null), SHOWN_MS[passing.tone]);
    return () => clearTimeout(timer ?? undefined);
  }, [passing]);
  return (
    <div class="toasts" role="alert">
      {lasting.slice(-3).map((notice) => (
        <Line key={notice.id} words={notice} tone="problem" onClose={() => onDismiss(notice.id)} />
      ))}
      {passing && <Line {...passing} onClose={() => setPassing(null)} />}
    </div>
  );
}
