import type { Preferences } from '../../shared/app/preferences';
import { toast } from '../ui/Toasts';
import type { ReceivedState } from './state';

/**
 * Each shell sets and declares `window.wuzi` before any screen loads, and is compiled by a tsconfig of its own. A screen
 * that uses a call or a slice of the state which its shell lacks is therefore a compile error.
 */
export const bridge = window.wuzi;

export type AppState = Parameters<Parameters<typeof bridge.onState>[0]>[0];

/** Makes a bridge call, and shows a toast if it is refused. */
export const ask: typeof bridge.call = async (name, ...argument) => {
  const answer = await bridge.call(name, ...argument);
  if (!answer.ok) toast(answer.problem);
  return answer;
};

/** Changes that have been sent, and that no state shows yet. */
let unconfirmed: { changes: Partial<Preferences>; isAnswered: boolean }[] = [];
let redraw = (): void => {};

/** The change shows at once, so that a second one that follows quickly is made on top of it. */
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

/** Gives each state, and again whenever `prefer` changes it. A state that follows a call's answer has that call's change. */
export function followState(listener: (state: ReceivedState) => void): void {
  bridge.onState((state) => {
    const receivedAt = performance.now();
    unconfirmed = unconfirmed.filter(({ isAnswered }) => !isAnswered);
    redraw = () => {
      const preferences: Preferences = Object.assign(
        {},
        state.preferences,
        ...unconfirmed.map(({ changes }) => changes),
      );
      listener({ ...state, preferences, receivedAt });
    };
    redraw();
  });
}
