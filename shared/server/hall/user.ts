import { type Result, type Time, TokenBucket } from '../../base';
import type { Link } from '../../link/link';
import { type EnterRequest, foldName, type RoomPlace } from '../../protocol/hall';
import type { GameRef, Player } from '../../table/header';
import type { Peer } from '../peer';
import { CHAT_RATE } from '../table-host';

/** What identifies a user's seats to a hall; see `Accounts.identify`. */
export interface SeatKeys {
  /** The key under which their seats and their place in a tournament are stored. */
  key: string;
  /** The hash of their secret, unless it is claimed. It opens finished games that were stored without a public key. */
  secretHash?: string;
}

/** Limits all messages but legal moves. A user who exceeds it is disconnected for flooding. */
const MESSAGE_RATE = { burst: 200, perSecond: 20 };

/** A user who is connected to the hall, or for whom a seat is kept. */
export interface Identity {
  player: Player;
  /** See `SeatKeys`. */
  key: string;
}

/** A user who asks to enter the hall. */
export type Applicant = EnterRequest & SeatKeys;

/** A user who is connected to the hall. */
export class User implements Identity {
  /** The number of the room that they are in. */
  room: number | null = null;
  /** They entered that room as a spectator. */
  watching = false;
  /** The game that they named on entering, so that its feed can resume. It is cleared once they are at a table. */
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
