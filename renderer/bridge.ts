import type { Bridge } from '../shared/app/bridge';
import type { Preferences } from '../shared/app/preferences';
import { socketBridge } from './socket';
import { toast } from './ui/Toasts';

declare global {
  interface Window {
    /** Put here by the desktop shell's preload. */
    wuzi?: Bridge;
  }
}

export const bridge: Bridge = window.wuzi ?? socketBridge();

/** A call whose refusal the player is told of. */
export const ask: Bridge['call'] = async (name, ...argument) => {
  const answer = await bridge.call(name, ...argument);
  if (!answer.ok) toast(answer.problem);
  return answer;
};

export const prefer = (changes: Partial<Preferences>): Promise<unknown> => ask('prefer', changes);
