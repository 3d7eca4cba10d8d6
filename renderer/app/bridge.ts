import { createContext } from 'preact';
import { useContext, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Preferences } from '../../shared/app/preferences';
import type { Result } from '../../shared/base';
import { toast, useRerender, useTimeout } from '../ui';

/**
 * Each shell sets and declares `window.wuzi` before any screen loads, and is compiled by a tsconfig of its own. A
 * screen that uses a call or a slice of the state which its shell lacks is therefore a compile error.
 */
export const bridge = window.wuzi;

export type AppState = Parameters<Parameters<typeof bridge.onState>[0]>[0];

/** Makes a bridge call, and shows a toast if it is refused. */
export const ask: typeof bridge.call = async (name, ...argument) => {
  const answer = await bridge.call(name, ...argument);
  if (!answer.ok) toast(answer.problem);
  return answer;
};

/** Changes of preferences that have been sent to the app, and are not yet in the state that it sent back. */
let unconfirmed: { changes: Partial<Preferences>; isAnswered: boolean }[] = [];
let redraw = (): void => {};

/** Changes preferences. The page does not wait for the app to confirm, so that a quick second change builds on this. */
export async function prefer(changes: Partial<Preferences>): Promise<void> {
  const sent = { changes, isAnswered: false };
  unconfirmed.push(sent);
  redraw();
  const { ok } = await ask('prefer', changes);
  sent.isAnswered = true;
  if (ok) return;
  unconfirmed = unconfirmed.filter((each) => each !== sent);
  redraw();
}

/** Calls `listener` with each state and after each `prefer`, with the unconfirmed preferences applied. */
export function followState(listener: (state: ReceivedState) => void): void {
  bridge.onState((state) => {
    const receivedAt = performance.now();
    // A state that arrives after a call's answer already has that call's change.
    unconfirmed = unconfirmed.filter(({ isAnswered }) => !isAnswered);
    redraw = () => {
      const pending = unconfirmed.map(({ changes }) => changes);
      const preferences: Preferences = Object.assign({}, state.preferences, ...pending);
      listener({ ...state, preferences, receivedAt });
    };
    redraw();
  });
}

/** The times in a state are as of `receivedAt`, on the page's monotonic clock. */
export type ReceivedState = AppState & { receivedAt: number };

export const AppContext = createContext<ReceivedState | null>(null);

export function useApp(): ReceivedState {
  const state = useContext(AppContext);
  if (!state) throw new Error('No state has arrived yet');
  return state;
}

/** What is left now of `ms`, a duration given in the state. */
function useRemainder(ms: number | null | undefined): number {
  const { receivedAt } = useApp();
  return Math.max(0, (ms ?? 0) - (performance.now() - receivedAt));
}

/** Re-renders whenever the remainder of `ms` passes a multiple of `step`. No timer runs at 0, or while `ms` is null. */
export function useCountdown(ms: number | null | undefined, step = 1000): number {
  const left = useRemainder(ms);
  useTimeout(left === 0 ? null : (left % step) + 2, useRerender());
  return left;
}

/** Like `useCountdown`, but ticks when the page's own clock passes a multiple of `step`, so that many cost one paint. */
export function useCountdownInUnison(ms: number | null, step: number): number {
  const left = useRemainder(ms);
  const now = performance.now();
  useTimeout(left === 0 ? null : step - (now % step) + 2, useRerender());
  // A state that arrives between two ticks changes nothing, unless it starts or stops the countdown.
  return useMemo(() => left, [Math.floor(now / step), ms === null]);
}

export const seconds = (ms: number): number => Math.ceil(ms / 1000);

/** What a call answers, asked again whenever one of `inputs` changes. It is null at first, and while it is refused. */
export function useAnswer<Answer>(request: () => Promise<Result<Answer>>, inputs: unknown[]): Answer | null {
  const [answer, setAnswer] = useState<Answer | null>(null);
  useLayoutEffect(() => {
    let isWanted = true;
    void request().then((result) => isWanted && setAnswer(result.ok ? result.value : null));
    return () => {
      isWanted = false;
    };
  }, inputs);
  return answer;
}
