import os from 'node:os';
import type { Adapter } from '../../shared/link/adapter';
import { isLoopback } from '../../shared/link/address';
import { defaultRouteAddress } from './default-route';

const FRESH_MS = 900;

function readAdapters(bind: string | null): Adapter[] {
  if (bind && isLoopback(bind)) return [{ name: 'loopback', address: bind, netmask: '255.0.0.0' }];
  try {
    return Object.entries(os.networkInterfaces()).flatMap(([name, addresses = []]) =>
      addresses
        .filter(({ family, address }) => family === 'IPv4' && (bind ?? address) === address)
        .map(({ address, netmask, mac }) => ({ name, address, netmask, mac })),
    );
  } catch {
    // Some systems fail this call while an adapter is coming or going.
    return [];
  }
}

/** This machine's adapters, or the one that has `bind`, as they were within the last second or so. */
export class AdapterList {
  private adapters: Adapter[] = [];
  private readAt = -Infinity;
  private routed: string | null = null;

  constructor(private readonly bind: string | null) {}

  readonly current = (): Adapter[] => {
    if (performance.now() - this.readAt > FRESH_MS) void this.refresh();
    return this.adapters.map((adapter) => ({ ...adapter, hasDefaultRoute: adapter.address === this.routed }));
  };

  async refresh(): Promise<void> {
    this.adapters = readAdapters(this.bind);
    this.readAt = performance.now();
    const outward = this.adapters.filter(({ address }) => !isLoopback(address));
    const hasChoice = !this.bind && outward.length > 1;
    this.routed = hasChoice ? await defaultRouteAddress() : null;
  }
}
