import * as v from 'valibot';
import { hex, Id, type World } from '../../base';
import { hash } from '../../base/hash';
import { backgroundSaver } from '../../store/saver';
import type { Store } from '../../store/store';
import type { Syncer } from '../../store/syncer';
import { Member, Members } from './members';

const Stored = v.object({
  id: Id,
  /** The hall's key pair is derived from it. A file that lacks it gets one when it is read. */
  secret: v.optional(hex(16)),
  /** By the hash of a secret: the public key that has claimed it. See `Accounts.identify`. */
  claims: v.optional(v.record(v.string(), v.string()), {}),
  /** Those of format 1 have no id. */
  accounts: v.array(v.partial(Member, ['id'])),
  /** The last games that format 1 counted in its ratings. */
  rated: v.optional(v.array(v.string()), []),
});

/* The accounts are stored twice, so that damage to one copy loses nothing. */
export const ACCOUNTS = { name: 'accounts.json', format: 2, schema: Stored };
const BACKUP = { ...ACCOUNTS, name: `${ACCOUNTS.name}.backup` };

/** What identifies a user's seats to a hall; see `Accounts.identify`. */
export interface SeatKeys {
  /** The key under which their seats and their place in a tournament are stored. */
  key: string;
  /** The hash of their secret, until a key is bound to it. It marks their seats in games stored before links had keys. */
  secretHash?: string;
}

/** A hall's id and secret, and its members. They are saved in the background. */
export class Accounts {
  readonly hallId: string;
  readonly secret: string;
  readonly members: Members;
  /** The games that are already in the members' first ratings. */
  readonly rated: string[];
  readonly saving: Syncer;
  private readonly claims: Map<string, string>;

  /** `lastId` is for a hall that has lost its accounts. */
  constructor(store: Store, world: World, lastId: string | undefined, changed: () => void) {
    const stored = store.load(ACCOUNTS) ?? store.load(BACKUP);
    this.hallId = stored?.id ?? lastId ?? world.token(8);
    this.secret = stored?.secret ?? world.token(16);
    this.claims = new Map(Object.entries(stored?.claims ?? {}));
    this.rated = stored?.rated ?? [];
    const members = (stored?.accounts ?? []).map((each) => ({ ...each, id: each.id ?? world.token(8) }));
    this.members = new Members(world, members, () => {
      this.saving.request();
      changed();
    });
    this.saving = backgroundSaver(store, [ACCOUNTS, BACKUP], () => ({
      id: this.hallId,
      secret: this.secret,
      claims: Object.fromEntries(this.claims),
      accounts: this.members.all,
      rated: this.rated,
    }));
    this.saving.request();
  }

  /**
   * Seats are stored under their player's public key, but those from before links had keys are under the hash of a
   * secret. The first key to present that secret while it `holdsPlace` claims it, and is then known by the hash.
   */
  identify(key: string, secret: string | undefined, holdsPlace: (key: string) => boolean): SeatKeys {
    if (!secret) return { key };
    const secretHash = hash(secret);
    if (!this.claims.get(secretHash) && holdsPlace(secretHash)) {
      this.claims.set(secretHash, key);
      this.saving.request();
    }
    const claimant = this.claims.get(secretHash);
    if (!claimant) return { key, secretHash };
    return { key: claimant === key ? secretHash : key };
  }
}
