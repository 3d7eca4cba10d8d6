import * as v from 'valibot';
import { oldestIfFull } from '../base/bounded';
import { hex, Id, MAX_NAME, words } from '../base/schema';
import type { FarEnd } from '../link/handshake';
import type { Archive } from './archive';
import { farIdOf } from './local-state';
import type { Store } from './store';

const Pin = v.object({ key: hex(32), name: words(MAX_NAME) });
type Pin = v.InferOutput<typeof Pin>;

const KIND = { name: 'keys.json', format: 1, schema: v.object({ pins: v.record(Id, Pin) }) };
const KEPT = 5000;

/** `changed` has the id that was expected and another key. A `stranger` has neither the id nor the key. */
export type Trust = 'trusted' | 'changed' | 'stranger';

/** The key of each player and hall that this profile has met, by id. The file is read when first needed. */
export class Pins {
  private loaded: Map<string, Pin> | undefined;

  constructor(
    private readonly store: Store,
    private readonly archive: Archive,
    /** How the key begins, by the link that a phone scanned. With it, not even a first contact is taken on trust. */
    private readonly scanned?: string,
  ) {}

  /** Whether the far end may stand for whoever has that id. */
  trustIn(farEnd: FarEnd, id: string): Trust {
    const pinned = this.all.get(id)?.key;
    if (farEnd.key === pinned) return 'trusted';
    if (farEnd.id !== id) return 'stranger';
    const isVouchedFor = this.scanned ? farEnd.key.startsWith(this.scanned) : pinned === undefined;
    return isVouchedFor ? 'trusted' : 'changed';
  }

  trusts(farEnd: FarEnd, id: string): boolean {
    return this.trustIn(farEnd, id) === 'trusted';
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
    const oldest = oldestIfFull(all, KEPT);
    if (oldest) all.delete(oldest);
    all.set(id, { key, name });
    this.store.save(KIND, { pins: Object.fromEntries(all) });
  }

  /** An unfinished game has its key in its journal too, so losing this file does not open its seat. */
  private get all(): Map<string, Pin> {
    this.loaded ??= new Map([
      ...this.archive.unclosedJournals.flatMap(({ header, local }): [string, Pin][] =>
        'key' in local && local.key ? [[farIdOf(header, local), { key: local.key, name: '' }]] : [],
      ),
      ...Object.entries(this.store.load(KIND)?.pins ?? {}),
    ]);
    return this.loaded;
  }
}
