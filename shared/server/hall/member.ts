import { hash } from '../../base/hash';
import { TokenBucket } from '../../base/limits';
import type { Result } from '../../base/result';
import type { Time } from '../../base/world';
import type { Link } from '../../link/link';
import { type EnterRequest, foldName, type RoomPlace } from '../../protocol/hall';
import type { GameRef, Player } from '../../table/header';
import type { Peer } from '../peer';
import { CHAT_RATE } from '../table-host';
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

/** Messages of any kind but legal moves. Past this a user is flooding, and is put out. */
const MESSAGE_RATE = { burst: 200, perSecond: 20 };

/** Someone who has a place in the hall: in it now, or in a seat that is kept for them. */
export interface Identity {
  player: Player;
  /** See `SeatKeys`. */
  key: string;
}

/** Someone who asks to come in. */
export type Applicant = EnterRequest & Caller;

/** Someone who is in the hall now. */
export class Member implements Identity {
  /** The number of the room that they are in. */
  room: number | null = null;
  /** They went to that room to look on. */
  watching = false;
  /** The game that they had when they came, until they are at a table. */
  lastSeen: GameRef | undefined;
  readonly foldedName: string;
  readonly messages: TokenBucket;
  readonly chat: TokenBucket;

  constructor(
    time: Time,
    readonly peer: Peer<Link>,
    readonly player: Player,
    readonly key: string,
    public registered: boolean,
    /** Their slot in the lobby's posts. */
    readonly slot: number,
  ) {
    this.foldedName = foldName(player.name);
    this.messages = new TokenBucket(time, MESSAGE_RATE);
    this.chat = new TokenBucket(time, CHAT_RATE);
  }

  tellPlace(place: RoomPlace): void {
    this.peer.send({ verb: 'Place', place });
  }

  tellIfRefused(done: Result<unknown>, about?: string): void {
    if (!done.ok) this.peer.send({ verb: 'Refuse', problem: done.problem, about });
  }
}
