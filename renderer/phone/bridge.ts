import { App, type BridgeTo, type Core } from '../../shared/app/app';
import type { Command } from '../../shared/app/feature';
import { parseValue, problem, refuse } from '../../shared/base';
import { hallFeature } from '../../shared/features/hall';
import { historyFeature } from '../../shared/features/history';
import { playFeature } from '../../shared/features/play';
import { ScannedLink } from '../../shared/link/web-socket';
import type { Listing } from '../../shared/protocol/listing';
import type { Journal } from '../../shared/store/journal';
import { HOST as HOST_SEAT } from '../../shared/table/header';
import type { AppState } from '../app';
import { HOST, linkOptions, PhoneNet } from './net';
import { browserDisk, type Intent, recall, remember, TabLock } from './storage';
import { browserWorld } from './world';

/* On a phone the app runs in the page, so the bridge is a function call. It must be set before any screen loads. */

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

/** Our unfinished games with that player, the newest first. */
const gamesWith = (host: Listing): Journal[] =>
  app.archive.current.flatMap(({ journal, summary }) =>
    summary.resumable && journal.header.players[HOST_SEAT].id === host.id ? journal : [],
  );

/** Our game that the host has open now. If it allows no spectators it names no match, so our newest is assumed. */
function gameAwaitingUs(host: Listing): Journal | undefined {
  if (host.kind !== 'player' || !host.busy || host.table) return undefined;
  return gamesWith(host).find(({ header }) => header.match === (host.showing ?? header).match);
}

function intentOf({ session, lobby }: AppState): Intent {
  const hasEnded = session?.link === 'closed' && !lobby;
  if (!session || hasEnded) return 'rest';
  const isWatching = session.calling?.purpose === 'watch' || session.table?.seat === null;
  return isWatching ? 'watch' : 'join';
}

/**
 * Waits for the player's nickname and the host's announcement. Then it joins the host after a scan, or after a reload
 * returns to the game, hall or watching that the tab had.
 */
function joinWhenReady(): void {
  const { call } = window.wuzi;
  const { intent } = recall();
  let hasBegun = false;

  function begin(host: Listing): unknown {
    if (intent === 'rest') return;
    if (host.kind === 'hall') return call('enterHall', { at: HOST });
    if (intent === 'watch') return call('watch', HOST);
    const game = gameAwaitingUs(host) ?? (intent && !host.table && app.sessions.interrupted);
    if (game) return call('resume', game.id);
    // Home offers the choice between an adjourned game and a new one.
    if (host.table || gamesWith(host).length === 0) return call('invite', HOST);
  }

  const stopFollowing = app.subscribe((state) => {
    const [host] = app.network.neighbours.list;
    if (hasBegun) {
      remember({ intent: intentOf(state) });
    } else if (host && state.preferences.name) {
      hasBegun = true;
      begin(host);
    }
  });

  // Scanning a code into this tab changes at most the URL's fragment, so the browser does not reload the page itself.
  addEventListener('popstate', () => {
    stopFollowing();
    remember({ intent: undefined });
    location.reload();
  });
}

void started.then(joinWhenReady);
