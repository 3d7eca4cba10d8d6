import type { Needs } from '../../app/app';
import { hash } from '../../base/hash';
import { makeAddress, sameAddress } from '../../link/address';
import type { CloseReason } from '../../link/web-socket';
import type { Neighbour } from '../../protocol/listing';
import { Arrival, type TabMemory } from './arrival';
import type { SwitchedNet } from './net';

export { Intent, type TabMemory } from './arrival';
export { SwitchedNet, type SwitchSocket, type SwitchSocketListener } from './net';
export { withRoomMade } from './room';

/** Being a phone on a computer's switch: listing the player there, and going where the phone belongs. */
export function handsetFeature(
  app: Needs<'options' | 'world' | 'profile' | 'archive' | 'network' | 'sessions' | 'changed'>,
  net: SwitchedNet,
  memory: TabMemory,
) {
  const { world, profile, network, sessions, changed } = app;
  const arrival = new Arrival(app, memory);
  let isOpen = false;
  /** Why the switch last hung up, until it lets us in again. */
  let closeReason: CloseReason | null = null;
  /** The listing that the switch has been given on the present connection. */
  let given = '';

  const host = (): Neighbour | undefined =>
    network.neighbours.list.find(({ addresses }) => sameAddress(addresses[0], net.computer));

  function giveListing(): void {
    const { name, listed } = profile.preferences;
    const listing = JSON.stringify(name && listed ? sessions.listing : null);
    if (!isOpen || listing === given) return;
    given = listing;
    net.sendListing(world.encode(listing, 'utf8'));
  }

  network.sendToBrowser = net.send;
  net.connect(hash(`switch ${profile.secret}`).slice(0, 16), {
    opened() {
      isOpen = true;
      closeReason = null;
      given = '';
      changed();
    },
    cut(reason) {
      const isNews = isOpen || (reason !== undefined && reason !== closeReason);
      isOpen = false;
      closeReason = reason ?? closeReason;
      if (isNews) changed();
    },
  });

  return {
    /** `host` is the player or hall whose link was opened, while it can be reached. */
    state: () => ({
      handset: {
        address: makeAddress(net.computer),
        host: host() ?? null,
        closeReason,
        isArriving: arrival.isUnderWay,
      },
    }),
    follow() {
      arrival.follow(host());
      giveListing();
    },
  };
}
