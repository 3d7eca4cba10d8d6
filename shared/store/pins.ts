import * as v from 'valibot';
import { evictIfFull, hex, Id, MAX_NAME, words } from '../base';
import type { Link } from '../link/link';
import type { ScannedLink } from '../link/scanned-link';
import type { Archive } from './archive';
import { type FarKind, farKeysOf, farKindOf } from './local-state';
import type { DocumentKind, Store } from './store';

const Pin = v.object({ key: hex(32), name: words(MAX_NAME) });
type Pin = v.InferOutput<typeof Pin>;

const Stored = v.object({ pins: v.record(Id, Pin) });
const KEPT = 5000;

/** `changed` means the expected id with another key. `stranger` means that neither the id nor the key matches. */
type Trust = 'trusted' | 'changed' | 'stranger';

/** The key of each player, or of each hall, that this profile has met, by id. The file is read when first needed. */
export class Pins {
  private loaded: Map<string, Pin> | undefined;
  private readonly file: DocumentKind<typeof Stored>;

  constructor(
    readonly kind: FarKind,
    private readonly store: Store,
    private readonly archive: Archive,
    /** The start of the key, from the link that a phone scanned. Even a first contact with that computer must match it. */
    private readonly scanned?: string,
  ) {
    this.file = { name: `${kind}-keys.json`, format: 1, schema: Stored };
  }

  /** Whether the far end is the player or hall with that id. */
  trustIn({ farEnd, address }: Pick<Link, 'farEnd' | 'address'>, id: string): Trust {
    const pinned = this.all.get(id)?.key;
    // A player who lost their settings has a new id, and once accepted, may use the old one too. A hall may not.
    const mayUseId = farEnd.id === id || this.kind === 'player';
    if (farEnd.key === pinned && mayUseId) return 'trusted';
    if (farEnd.id !== id) return 'stranger';
    const scanned = address.browser ? undefined : this.scanned;
    const isVouchedFor = scanned ? farEnd.key.startsWith(scanned) : pinned === undefined;
    return isVouchedFor ? 'trusted' : 'changed';
  }

  trusts(link: Link, id: string): boolean {
    return this.trustIn(link, id) === 'trusted';
  }

  /** Whether we have met that id with another key. */
  hasOther(id: string, key: string): boolean {
    return (this.all.get(id)?.key ?? key) !== key;
  }

  has(id: string): boolean {
    return this.all.has(id);
  }

  nameOf(id: string): string {
    return this.all.get(id)?.name ?? '';
  }

  /** Replaces any earlier key, so the far end must be trusted, or accepted by the player. */
  pin(id: string, key: string, name = this.nameOf(id)): void {
    const { all } = this;
    const earlier = all.get(id);
    if (earlier?.key === key && earlier.name === name) return;
    all.delete(id);
    evictIfFull(all, KEPT);
    all.set(id, { key, name });
    this.store.save(this.file, { pins: Object.fromEntries(all) });
  }

  /** The keys in the journals of unfinished games count too, so that losing the file lets no stranger take a seat. */
  private get all(): Map<string, Pin> {
    this.loaded ??= new Map([
      ...this.archive.unclosedJournals.flatMap(({ header, local }): [string, Pin][] =>
        farKindOf(local) === this.kind ? farKeysOf(header, local).map(([id, key]) => [id, { key, name: '' }]) : [],
      ),
      ...Object.entries(this.store.load(this.file)?.pins ?? {}),
    ]);
    return this.loaded;
  }
}

/** Players and halls have separate files, so that accepting a player can never change the key of a hall. */
export function pinsOf(store: Store, archive: Archive, scanned?: ScannedLink): Record<FarKind, Pins> {
  // Only a player's link has a code.
  const [playerKey, hallKey] = scanned?.code ? [scanned.key, undefined] : [undefined, scanned?.key];
  return { player: new Pins('player', store, archive, playerKey), hall: new Pins('hall', store, archive, hallKey) };
}
