import * as v from 'valibot';
import type { Needs } from '../../app/app';
import { call } from '../../app/feature';
import { NEIGHBOUR_GONE } from '../../app/network';
import { DONE, Id, type Result } from '../../base';
import { type Address, LOOPBACK } from '../../link/address';
import type { Listing } from '../../protocol/listing';
import { PhoneAccess } from './access';
import { Phones, type ServingNet } from './phones';
import type { Attachment } from './switch';

export { type PhoneListener, type PhoneServer, Phones, type PhonesView, type ServingNet } from './phones';
export type { Attachment, PhoneSocket, PhoneSocketListener, Switch } from './switch';

/** Lets phones meet this copy's player and each other, on the port number of its UDP socket. */
export function phonesFeature(
  app: Needs<'world' | 'store' | 'profile' | 'network' | 'endpoint' | 'sessions' | 'changed'>,
  net: ServingNet,
) {
  const { world, store, profile, network, endpoint, sessions, changed } = app;
  const access = new PhoneAccess(world, store);
  const overhear = (announcement: Uint8Array, from: Address): void => network.neighbours.receive(announcement, from);
  const phones = new Phones({ world, net, admits: access.admits, overhear, changed });
  /** A terminal always shows the code. A window says when it does not. */
  let isCodeShown = true;
  let attached: (Attachment & { port: number }) | null = null;

  network.sendToBrowser = (bytes, to) => {
    // A phone that we have cut off is not absent by its own doing, so we may not claim against it.
    if (!phones.isOn || access.hasRemoved(to.node)) network.noteOffline();
    else attached?.send(bytes, to);
  };

  const awaitsPhone = (): boolean => isCodeShown && sessions.isIdle;

  /** Phones get the listing unencrypted, so for an unlisted player it has their address as the name, and no game. */
  function listing(): Listing {
    const awaiting = awaitsPhone() && { awaitsPhone: true as const };
    if (profile.preferences.listed) return { ...sessions.listing, ...awaiting };
    const [name = LOOPBACK] = network.view().addresses;
    return { kind: 'player', id: profile.id, name, busy: !sessions.isFree, showing: null, ...awaiting };
  }

  function turnOn(port: number): Promise<void> {
    access.load();
    if (attached?.port !== port) {
      attached?.detach();
      attached = { port, ...phones.switch.attach({ port, endpoint, listing }) };
    }
    return phones.turnOn(port);
  }

  /** Links that were scanned earlier no longer count as consent. */
  async function turnOff(): Promise<void> {
    access.forget();
    if (phones.isOn) await phones.turnOff('turned-off');
  }

  function putOut(node: string): Result<null> {
    const phone = phones.switch.phones.find((each) => each.node === node);
    if (!phone) return NEIGHBOUR_GONE;
    access.remove(phone, phones.switch.phones);
    phones.switch.putOut(phone, 'removed');
    return DONE;
  }

  return {
    switch: phones.switch,
    hasConsent: (address: Address, code: string | undefined): boolean =>
      address.browser === true && code === access.code && awaitsPhone(),
    calls: {
      showCode: call(v.boolean(), (isShown) => {
        isCodeShown = isShown;
        return DONE;
      }),
      putOutPhone: call(Id, putOut),
      letPhoneBackIn: call(Id, (node) => {
        access.letBackIn(node);
        return DONE;
      }),
    },
    state: () => ({
      phones: phones.view(endpoint.key, access.code),
      removedPhones: access.removed,
      /** A phone is in a game with another, which passes through this machine. */
      carriesGame: phones.switch.phones.some(({ listing, hasPeer }) => hasPeer && listing?.busy),
    }),
    applyPreferences: () => (profile.preferences.phones && network.port !== null ? turnOn(network.port) : turnOff()),
    close: () => phones.turnOff('stopped'),
  };
}
