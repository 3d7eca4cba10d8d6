import { createContext } from 'preact';
import { useContext, useEffect, useReducer } from 'preact/hooks';
import type { AppState } from '../../shared/app/bridge';

/** The times in a state are as of `receivedAt`, on the page's monotonic clock. */
export type Received = AppState & { receivedAt: number };

export const AppContext = createContext<Received | null>(null);

export function useApp(): Received {
  const state = useContext(AppContext);
  if (!state) throw new Error('No state has arrived yet');
  return state;
}

/**
 * What is left now of `ms`, a time given in the state. The component is drawn again each time that passes a multiple
 * of `step`, and not at all once it is 0 or while `ms` is null.
 */
export function useCountdown(ms: number | null | undefined, step = 1000): number {
  const { receivedAt } = useApp();
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const left = Math.max(0, (ms ?? 0) - (performance.now() - receivedAt));
  useEffect(() => {
    if (left === 0) return;
    const timer = setTimeout(() => redraw(undefined), (left % step) + 2);
    return () => clearTimeout(timer);
  });
  return left;
}

export const seconds = (ms: number): number => Math.ceil(ms / 1000);
