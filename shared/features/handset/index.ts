import { hash } from '../../base/hash';
import { makeAddress, sameAddress } from '../../link/address';
import type { Neighbour } from '../../protocol/listing';
import type { SwitchedNet } from './net';
import { type StartUpNeeds, StartUpRouter, type TabMemory } from './start-up';

export { withEviction } from './eviction';
export { SwitchedNet, type SwitchSocket, type SwitchSocketListener } from './net';
export { Intent, type TabMemory } from './start-up';

/** Being a phone on a computer's switch: listing the player there, and going where the phone belongs. */
export function handsetFeature(app: StartUpNeeds, net: SwitchedNet, memory: TabMemory) {
  const { world, profile, network, sessions, changed } = app;
  const startUp = new StartUpRouter(app, memory);
  network.sendToBrowser = net.send;
  net.connect(hash(`switch ${profile.secret}`).slice(0, 16), changed);

  /** The player or hall whose link was opened, while it can be reached. */
  const host = (): Neighbour | null =>
    network.neighbours.list.find(({ addresses }) => sameAddress(addresses[0], net.computer)) ?? null;

  return {
    state: () => ({
      handset: {
        address: makeAddress(net.computer),
        host: host(),
        closeReason: net.closeReason,
        isArriving: startUp.isUnderWay,
      },
    }),
    follow() {
      const { name, listed } = profile.preferences;
      startUp.follow(host());
      net.giveListing(JSON.stringify(name && listed ? sessions.listing : null), world);
    },
  };
}
