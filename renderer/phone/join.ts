import type { Needs } from '../../shared/app/app';
import type { Cancel } from '../../shared/base/world';
import { makeAddress } from '../../shared/link/address';
import type { Listing } from '../../shared/protocol/listing';
import type { Journal } from '../../shared/store/journal';
import type { AppState } from '../app/bridge';
import { HOST_ADDRESS } from './machine';
import { type Intent, recall, remember } from './tab';

export const HOST = { address: makeAddress(HOST_ADDRESS) };

type PhoneApp = Needs<'archive' | 'network' | 'sessions'> & { subscribe(listener: (state: AppState) => void): Cancel };

/** Our unfinished games with that player, the newest first. */
const gamesWith = ({ archive }: PhoneApp, host: Listing): Journal[] =>
  archive.current.flatMap(({ journal, summary }) =>
    summary.resumable && summary.opponent.id === host.id ? journal : [],
  );

/** Our game that the host is at now. A host that lets nobody watch does not say which game it is at. */
function gameAwaitingUs(app: PhoneApp, host: Listing): Journal | undefined {
  if (host.kind !== 'player' || !host.busy) return undefined;
  return gamesWith(app, host).find(({ header }) => header.match === (host.showing ?? header).match);
}

function intentOf({ session, lobby }: AppState): Intent {
  const hasEnded = session?.link === 'closed' && !lobby;
  if (!session || hasEnded) return 'rest';
  const isWatching = session.calling?.purpose === 'watch' || session.table?.seat === null;
  return isWatching ? 'watch' : 'join';
}

/**
 * Does what the player came for, once they have a nickname and the host has said what it is: after a scan it joins,
 * and after a reload it goes back to where they were.
 */
export function joinWhenReady(app: PhoneApp): void {
  const { call } = window.wuzi;
  const { intent } = recall();
  let hasBegun = false;

  function begin(host: Listing): unknown {
    if (intent === 'rest') return;
    if (host.kind === 'hall') return call('enterHall', { at: HOST });
    if (intent === 'watch') return call('watch', HOST);
    const game = gameAwaitingUs(app, host) ?? (intent && app.sessions.interrupted);
    if (game) return call('resume', game.id);
    // Home offers the choice between an adjourned game and a new one.
    if (gamesWith(app, host).length === 0) return call('invite', HOST);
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

  // A code that is scanned into this tab differs at most in its fragment, so the browser loads nothing by itself.
  addEventListener('popstate', () => {
    stopFollowing();
    remember({ intent: undefined });
    location.reload();
  });
}
