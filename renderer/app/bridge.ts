import type { Bridge } from '../../shared/app/bridge';
import type { Preferences } from '../../shared/app/preferences';
import { toast } from '../ui/Toasts';
import { socketBridge } from './socket';

declare global {
  interface Window {
    /** Set by the desktop shell's preload, or below in a browser tab, so that tests reach it alike in both. */
    wuzi?: Bridge;
  }
}

window.wuzi ??= socketBridge();

export const bridge: Bridge = window.wuzi;

/** Makes a bridge call, and shows a toast if it is refused. */
export const ask: Bridge['call'] = async (name, ...argument) => {
  const answer = await bridge.call(name, ...argument);
  if (!answer.ok) toast(answer.problem);
  return answer;
};

export const prefer = (changes: Partial<Preferences>): Promise<unknown> => ask('prefer', changes);
