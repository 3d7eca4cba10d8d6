import { hash } from '../../base/hash';
import type { Accounts } from './accounts';

/** Whom a hall takes a link for. */
export interface Caller {
  /** What holds their seats and their place in a tournament. */
  key: string;
  /** The hash of their secret, unless someone has claimed it. It opens the records of finished games that have no key. */
  secretHash?: string;
}

/**
 * A seat belongs to its player's public key. One that was stored before links had keys has the hash of a secret instead.
 * The first key to come with that secret claims it, and goes by that hash from then on.
 */
export class SeatKeys {
  constructor(
    private readonly accounts: Accounts,
    /** Whether a seat or a place in the tournament is kept under this key. */
    private readonly isKept: (key: string) => boolean,
  ) {}

  identify(key: string, secret: string | undefined): Caller {
    if (!secret) return { key };
    const { accounts } = this;
    const secretHash = hash(secret);
    if (!accounts.claimantOf(secretHash) && this.isKept(secretHash)) accounts.claim(secretHash, key);
    const claimant = accounts.claimantOf(secretHash);
    if (!claimant) return { key, secretHash };
    return { key: claimant === key ? secretHash : key };
  }
}
