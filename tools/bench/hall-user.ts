import { realNet } from '../../electron/machine/net';
import { realWorld as world } from '../../electron/machine/world';
import type { Problem } from '../../shared/base/result';
import { HallClient } from '../../shared/client/hall-client';
import { ResultSync } from '../../shared/client/results';
import { type Address, LOOPBACK, makeAddress } from '../../shared/link/address';
import type { Wanted } from '../../shared/protocol/hall';
import { Archive } from '../../shared/store/archive';
import { Credentials } from '../../shared/store/credentials';
import { pinsOf } from '../../shared/store/pins';
import { NO_DISK, Store } from '../../shared/store/store';
import { diallingEndpoint } from '../../tests/support/endpoint';
import { must } from '../../tests/support/must';
import { openAsPhone } from '../../tests/support/raw-phone';

export interface HallUser {
  hall: HallClient;
  close(): Promise<void>;
}

function refused({ en }: Problem): never {
  throw new Error(en);
}

/** The app's own hall client on a socket of its own, with no disk and no discovery, so that hundreds fit in a process. */
export async function enterHall(
  /** With `browser`, it comes in as a phone does. */
  address: Address,
  name: string,
  wanted: Wanted | undefined,
  changed: () => void,
): Promise<HallUser> {
  const id = world.token(8);
  const endpoint = diallingEndpoint(world, (bytes, to) => socket.send(bytes, to), { id });
  const listener = { receive: (bytes: Uint8Array, from: Address) => endpoint.receive(bytes, from), error() {} };
  const socket = address.browser
    ? await openAsPhone(`http://${makeAddress(address)}`, listener)
    : must(await realNet(LOOPBACK).open(0, listener));
  const store = new Store(NO_DISK, world, refused);
  const archive = new Archive(store, world);
  const profile = { player: { id, name }, secret: world.token(16), preferences: { watchable: true }, change() {} };
  const options = {
    world,
    archive,
    endpoint,
    profile,
    pins: pinsOf(store, archive),
    addressesOf: () => [],
    changed,
    refused,
  };
  const hallOptions = { ...options, credentials: new Credentials(store), results: new ResultSync(options) };
  const hall = new HallClient(hallOptions, { addresses: [{ host: address.host, port: address.port }] }, { wanted });
  return {
    hall,
    async close() {
      hall.close('leave');
      await endpoint.close();
      await socket.close();
    },
  };
}
