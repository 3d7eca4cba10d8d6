import { createContext } from 'preact';
import { useContext, useEffect, useReducer } from 'preact/hooks';
import type { AppState } from './bridge';

/** The times in a state are as of `receivedAt`, on the page's monotonic clock. */
export type ReceivedState = AppState & { receivedAt: number };

export const AppContext = createContext<ReceivedState | null>(null);

export function useApp(): ReceivedState {
  const state = useContext(AppContext);
  if (!state) throw new Error('No state has arrived yet');
  return state;
}

/**
 * Counts down from `ms`, a duration given in the state. The component re-renders whenever the remainder passes a
 * multiple of `step`. No timer runs at 0, or while `ms` is null.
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
