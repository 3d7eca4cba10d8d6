import type { BridgeTo } from '../../shared/app/app';
import type { Command } from '../../shared/app/bridge';
import { parseValue, refuse } from '../../shared/base';
import { createPhoneApp, type PhoneFeatures } from '../../shared/features/phone';
import { ScannedLink } from '../../shared/link/scanned-link';
import { PageEngine } from './engine';
import { linkOptions, pageNet } from './net';
import { browserDisk, startAfresh, TabLock, tabMemory } from './storage';
import { browserWorld } from './world';

/* On a phone the app runs in the page, so the bridge is a function call. It must be set before any screen loads. */

const OTHER_TAB = refuse('other-tab', 'Wuzi is open in another tab.', 'Wuzi 已在另一个标签页中打开。');

declare global {
  interface Window {
    wuzi: BridgeTo<PhoneFeatures>;
  }
}

let onCommand = (_command: Command): void => {};

const lock = new TabLock(() => onCommand({ kind: 'stopped' }));
const world = browserWorld(lock.isHeld);
export const engine = new PageEngine(world);
// The name stays empty until the player has given one.
const machine = {
  world,
  net: pageNet(lock.isHeld),
  disk: browserDisk,
  engine,
  tab: tabMemory,
  locale: navigator.language,
  defaultName: '',
};
const app = createPhoneApp(machine, { overrides: {}, scanned: parseValue(ScannedLink, linkOptions()) ?? undefined });
const started = app.start();

window.wuzi = {
  shell: 'phone',
  call: async (name, ...argument) => (lock.isHeld() ? app.call(name, ...argument) : OTHER_TAB),
  onState: (listener) => void started.then(() => app.subscribe(listener)),
  onCommand(listener) {
    onCommand = listener;
  },
};

// Scanning a code into this tab changes at most the URL's fragment, so the browser does not reload the page itself.
addEventListener('popstate', ({ state }) => state || startAfresh());
