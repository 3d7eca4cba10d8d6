import type { App } from '../../shared/app/app';
import type { AppState, Bridge } from '../../shared/app/bridge';
import { makeAddress } from '../../shared/link/address';
import type { Listing } from '../../shared/protocol/listing';
import type { Journal } from '../../shared/store/journal';
import { HOST_ADDRESS } from './machine';
import { type Intent, recall, remember } from './tab';

export const HOST = { address: makeAddress(HOST_ADDRESS) };

/** Our unfinished games with that player, the newest first. */
const gamesWith = ({ archive }: App, host: Listing): Journal[] =>
  archive.current.flatMap(({ journal, summary }) =>
    summary.resumable && summary.opponent.id === host.id ? journal : [],
  );

/** Our game that the host is at now. A host that lets nobody watch does not say which game it is at. */
function gameAwaitingUs(app: App, host: Listing): Journal | undefined {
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
export function joinWhenReady(app: App, call: Bridge['call']): void {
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
    const [host] = app.neighbours.list;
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
