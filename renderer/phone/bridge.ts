import { App, type BridgeTo, type Core } from '../../shared/app/app';
import type { Command } from '../../shared/app/feature';
import { problem, refuse } from '../../shared/base/result';
import { parseValue } from '../../shared/base/schema';
import { hallFeature } from '../../shared/features/hall';
import { historyFeature } from '../../shared/features/history';
import { playFeature } from '../../shared/features/play';
import { ScannedLink } from '../../shared/link/web-socket';
import { browserDisk } from './disk';
import { joinWhenReady } from './join';
import { linkOptions } from './link';
import { PhoneNet } from './machine';
import { TabLock } from './tab';
import { browserWorld } from './world';

/* On a phone the app runs in the page, so the bridge is a function call. It must be in place before any screen loads. */

const TURNED_OFF = problem(
  'phones-off',
  'The host has turned phones off. Your game is saved, and goes on when they turn them on again.',
  '对方已关闭手机加入。对局已保存，重新开启后即可继续。',
);
const OTHER_TAB = refuse('other-tab', 'Wuzi is open in another tab.', 'Wuzi 已在另一个标签页中打开。');

function listFeatures(core: Core) {
  const history = historyFeature(core);
  const play = playFeature(core, { tallyAgainst: history.tallyAgainst, hasConsent: () => false });
  return { play, history, hall: hallFeature(core) };
}

declare global {
  interface Window {
    wuzi: BridgeTo<ReturnType<typeof listFeatures>>;
  }
}

let onCommand = (_command: Command): void => {};

const lock = new TabLock(() => {
  net.socket.close();
  onCommand({ kind: 'stopped' });
});
const net = new PhoneNet(lock.isHeld, () => {
  const isReported = app.notices.list.some(({ code }) => code === TURNED_OFF.code);
  if (!isReported) app.notices.report(TURNED_OFF, { holds: () => net.socket.isTurnedOff });
});
// The name stays empty until the player has given one.
const machine = {
  world: browserWorld(lock.isHeld),
  net,
  disk: browserDisk,
  locale: navigator.language,
  defaultName: '',
};
const app = new App(
  machine,
  { overrides: {}, scanned: parseValue(ScannedLink, linkOptions()) ?? undefined },
  listFeatures,
);
const started = app.start();

window.wuzi = {
  shell: 'phone',
  call: async (name, ...argument) => (lock.isHeld() ? app.call(name, ...argument) : OTHER_TAB),
  onState: (listener) => void started.then(() => app.subscribe(listener)),
  onCommand(listener) {
    onCommand = listener;
  },
};

void started.then(() => joinWhenReady(app));
