import * as v from 'valibot';
import { evictIfFull, Id, MAX_NAME, type World, words } from '../../base';
import type { Store } from '../../store/store';
import type { Phone } from './switch';

const MAX_REMOVED = 100;
const MAX_KNOWN = 1000;

/** `name` is the phone's address, if it had no nickname. */
const Removed = v.object({ node: Id, name: words(MAX_NAME) });
const Stored = v.object({ code: Id, removed: v.optional(v.array(Removed), []) });
const FILE = { name: 'phones.json', format: 1, schema: Stored };

/** The code that stands for the player's consent, and the phones that they have put out. Both last until `forget`. */
export class PhoneAccess {
  private stored: v.InferOutput<typeof Stored> | null = null;
  /** By node: the IP address that is barred with it. This is not stored, as another day it may be someone else's. */
  private readonly barredHosts = new Map<string, string>();
  /** The nodes that have been let in. A barred address keeps out only others. */
  private readonly known = new Set<string>();

  constructor(
    private readonly world: World,
    private readonly store: Store,
  ) {}

  get code(): string | null {
    return this.stored?.code ?? null;
  }

  get removed(): v.InferOutput<typeof Removed>[] {
    return this.stored?.removed ?? [];
  }

  load(): void {
    this.stored ??= this.store.load(FILE);
    if (!this.stored) this.save([], this.world.token(8));
  }

  forget(): void {
    if (this.stored) this.store.remove(FILE.name);
    this.stored = null;
    this.barredHosts.clear();
  }

  hasRemoved(node: string | undefined): boolean {
    return this.removed.some((each) => each.node === node);
  }

  readonly admits = (host: string, node: string): boolean => {
    const isBarred = !this.known.has(node) && [...this.barredHosts.values()].includes(host);
    if (isBarred || this.hasRemoved(node)) return false;
    evictIfFull(this.known, MAX_KNOWN);
    this.known.add(node);
    return true;
  };

  /** Bars its address too, so that a private tab does not bring it back, unless another phone shares that. */
  remove({ node, address: { host }, listing }: Phone, connected: Phone[]): void {
    const isShared = connected.some((other) => other.node !== node && other.address.host === host);
    if (!isShared) this.barredHosts.set(node, host);
    const removed = [...this.removed, { node, name: listing?.name ?? host }];
    if (removed.length > MAX_REMOVED) this.barredHosts.delete(removed[0].node);
    this.save(removed.slice(-MAX_REMOVED));
  }

  letBackIn(node: string): void {
    this.barredHosts.delete(node);
    this.save(this.removed.filter((each) => each.node !== node));
  }

  private save(removed: PhoneAccess['removed'], code = this.code): void {
    if (!code) return;
    this.stored = { code, removed };
    this.store.save(FILE, this.stored);
  }
}
