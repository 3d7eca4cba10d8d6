import { WorkerEngineClient } from '../../electron/engine/client';
import { realNet } from '../../electron/machine/net';
import { realWorld as world } from '../../electron/machine/world';
import type { Problem } from '../../shared/base/result';
import { HallVisit } from '../../shared/client/hall-client';
import { type Address, LOOPBACK } from '../../shared/link/address';
import { Neighbours } from '../../shared/link/discovery';
import { Endpoint } from '../../shared/link/endpoint';
import type { Wanted } from '../../shared/protocol/hall';
import { Archive } from '../../shared/store/archive';
import { type Disk, Store } from '../../shared/store/store';
import { must } from './parts';

const NO_DISK: Disk = {
  list: () => [],
  read: () => null,
  append() {},
  write() {},
  rename() {},
  remove() {},
  locate: String,
};

export interface Visitor {
  visit: HallVisit;
  close(): Promise<void>;
}

function report({ en }: Problem): never {
  throw new Error(en);
}

/** The app's own hall client on a socket of its own, with no disk and no discovery, so that hundreds fit in a process. */
export async function visitHall(hall: Address, name: string, wanted: Wanted, changed: () => void): Promise<Visitor> {
  const id = world.token(8);
  const endpoint = new Endpoint(
    world,
    id,
    (bytes, to) => socket.send(bytes, to),
    (link) => link.end(),
  );
  const listener = { receive: (bytes: Uint8Array, from: Address) => endpoint.receive(bytes, from), error() {} };
  const socket = must(await realNet(LOOPBACK).open(0, listener));
  const context = {
    world,
    endpoint,
    changed,
    report,
    engine: new WorkerEngineClient(),
    archive: new Archive(new Store(NO_DISK, world, report)),
    neighbours: new Neighbours(world, id, () => {}),
    me: () => ({ id, name }),
    watchable: () => true,
    origin: undefined,
    retract() {},
  };
  const visit = new HallVisit(context, [hall], { secret: world.token(16), wanted });
  return {
    visit,
    async close() {
      visit.close('leave');
      await endpoint.close();
      await socket.close();
    },
  };
}
