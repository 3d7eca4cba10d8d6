import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Result } from '../../../shared/base';
import { bridge } from '../../app';
import { t } from '../../base/language';
import { MainBar } from '../../layout/TopBar';
import { Button, Note, Overdue, toast } from '../../ui';

/** Holds the answer to the latest call. `open` is called whenever `key` changes, and `onRefused` if it fails. Leaving stops the solver. */
export function useLatest<T>(key: string, open: () => Promise<Result<T>>, onRefused: () => void) {
  const [value, setValue] = useState<T | null>(null);
  const [isWaiting, setWaiting] = useState(true);
  const latest = useRef<unknown>(null);

  /** Returns the answer, or null if the call was refused or a later one was made. A refusal shows a toast. */
  async function request(call: Promise<Result<T>>, refused?: () => void): Promise<T | null> {
    latest.current = call;
    setWaiting(true);
    const answer = await call;
    if (latest.current !== call) return null;
    setWaiting(false);
    if (answer.ok) {
      setValue(answer.value);
      return answer.value;
    }
    refused?.();
    toast(answer.problem);
    return null;
  }
  useLayoutEffect(() => {
    void request(open(), onRefused);
    return () => {
      latest.current = null;
      void bridge.call('stopSolving');
    };
  }, [key]);
  return { value, isWaiting, request };
}

/** Shown in place of a puzzle or a worksheet while the solver works out its answers. */
export const Waiting = ({ onCancel }: { onCancel(): void }) => (
  <>
    <MainBar />
    <Overdue>
      <main class="empty">
        <Note en="The solver is working out the answers…" zh="求解器正在计算答案…" />
        <Button label={t('Cancel', '取消')} onClick={onCancel} />
      </main>
    </Overdue>
  </>
);
