import { useLayoutEffect } from 'preact/hooks';

/** Calls `close` on Escape while `isOpen`. A layout effect listens from the first frame in which it shows. */
export function useEscape(isOpen: boolean, close: () => void): void {
  useLayoutEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    addEventListener('keydown', ({ key }) => key === 'Escape' && close(), listening);
    return () => listening.abort();
  }, [isOpen]);
}
