import type * as v from 'valibot';
import { type Cancel, every, Id, parseJson, parseValue, type World } from '../base';
import { type Adapter, broadcastAddress, likeliestFirst } from './adapter';
import { type Address, DISCOVERY_PORT, makeAddress } from './address';
import type { Endpoint } from './endpoint';
import { MAX_DATAGRAM_BYTES, type Message, makeMessage, parseMessage } from './message';

const ANNOUNCE_MS = 1000;
const FORGET_MS = 4500;
/** More than a switch has connections, so that phones cannot crowd out the computer that they are on. */
const MAX_NEIGHBOURS = 1000;
const MAX_ADDRESSES = 8;

/** What an announcement says of its sender. `id` lasts from run to run, unlike `node`. */
interface Identified {
  id: string;
  name: string;
}

export type Discovered<Listing> = Listing & { node: string; addresses: Address[] };

export const broadcastAddresses = (adapters: Adapter[]): string[] => [
  ...new Set(likeliestFirst(adapters).map(broadcastAddress)),
];

export function makeAnnouncement(world: World, node: string, listing: Identified | null): Uint8Array {
  const message: Message = listing ? ['Here', node, JSON.stringify(listing)] : ['Left', node];
  return world.encode(makeMessage(message), 'utf8');
}

/** Whether it begins with an announcement's verb. `Neighbours` takes nothing else. */
export const isAnnouncement = (bytes: Uint8Array): boolean =>
  ['Here|', 'Left|'].includes(String.fromCharCode(...bytes.subarray(0, 'Here|'.length)));

/**
 * Announces from the game's own socket, so that the sender's address is the one to dial. Each subnet gets its own
 * broadcast: one to 255.255.255.255 would leave by a single adapter. A null listing stays hidden.
 */
export function announce(
  world: World,
  endpoint: Endpoint,
  adapters: () => Adapter[],
  listing: () => Identified | null,
): Cancel {
  let listed = false;
  const broadcast = (current: Identified | null): void => {
    if (!current && !listed) return;
    listed = current !== null;
    const bytes = makeAnnouncement(world, endpoint.node, current);
    for (const host of broadcastAddresses(adapters())) endpoint.send(bytes, { host, port: DISCOVERY_PORT });
  };
  const stop = every(world, ANNOUNCE_MS, () => broadcast(listing()));
  return () => {
    stop();
    broadcast(null);
  };
}

interface Sighting<Listing> {
  listing: Listing;
  addresses: Map<string, { address: Address; heardAt: number }>;
}

/**
 * Who has announced lately. Someone heard from several addresses is one neighbour. A phone is announced by its switch,
 * only when there is news, so it is never forgotten for its silence.
 */
export class Neighbours<Listing extends Identified> {
  private readonly sightings = new Map<string, Sighting<Listing>>();

  constructor(
    private readonly world: World,
    private readonly ownNode: string,
    private readonly schema: v.GenericSchema<unknown, Listing>,
    private readonly changed: () => void,
  ) {}

  get list(): Discovered<Listing>[] {
    return [...this.sightings]
      .map(([node, { listing, addresses }]) => ({
        ...listing,
        node,
        addresses: [...addresses.values()].map(({ address }) => address),
      }))
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  addressesOf(id: string): Address[] {
    return this.list.filter((neighbour) => neighbour.id === id).flatMap(({ addresses }) => addresses);
  }

  receive(bytes: Uint8Array, from: Address): void {
    if (bytes.length > MAX_DATAGRAM_BYTES || !isAnnouncement(bytes)) return;
    const [verb, field, json] = parseMessage(this.world.decode(bytes, 'utf8') ?? '');
    const node = parseValue(Id, field);
    if (!node || node === this.ownNode) return;
    if (verb === 'Left' && this.sightings.delete(node)) this.changed();
    const listing = verb === 'Here' && parseJson(this.schema, json);
    const known = this.sightings.get(node);
    if (!listing || (!known && this.sightings.size >= MAX_NEIGHBOURS)) return;
    const addresses = known?.addresses ?? new Map();
    const key = makeAddress(from);
    if (!addresses.has(key) && addresses.size >= MAX_ADDRESSES) return;
    const isNews = !addresses.has(key) || JSON.stringify(known?.listing) !== JSON.stringify(listing);
    addresses.set(key, { address: from, heardAt: this.world.now() });
    this.sightings.set(node, { listing, addresses });
    if (isNews) this.changed();
  }

  forgetAll(): void {
    if (this.sightings.size > 0) this.changed();
    this.sightings.clear();
  }

  forgetSilent(): void {
    for (const [node, { addresses }] of this.sightings) {
      for (const [key, { address, heardAt }] of addresses) {
        if (address.browser || this.world.now() - heardAt < FORGET_MS) continue;
        addresses.delete(key);
        if (addresses.size === 0) this.sightings.delete(node);
        this.changed();
      }
    }
  }
}
