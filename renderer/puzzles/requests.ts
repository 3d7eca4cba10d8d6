import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Result } from '../../shared/base/result';
import { toast } from '../ui/Toasts';

export interface Latest<T> {
  value: T | null;
  isWaiting: boolean;
  /** Gives the answer, or null if it was refused or overtaken. A refusal is shown. */
  request(call: Promise<Result<T>>): Promise<T | null>;
}

/** Holds the answer to the latest call. `open` is called whenever `key` changes, and `onRefused` if it fails. */
export function useLatest<T>(key: string, open: () => Promise<Result<T>>, onRefused: () => void): Latest<T> {
  const [value, setValue] = useState<T | null>(null);
  const [isWaiting, setWaiting] = useState(true);
  const latest = useRef<unknown>(null);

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
    };
  }, [key]);
  return { value, isWaiting, request };
}
