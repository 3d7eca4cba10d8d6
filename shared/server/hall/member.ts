import type { Result } from '../../base/result';
import { TokenBucket } from '../../base/token-bucket';
import type { Time } from '../../base/world';
import type { Link } from '../../link/link';
import { type EnterRequest, foldName, type RoomPlace } from '../../protocol/hall';
import type { GameRef, Player } from '../../table/header';
import type { Peer } from '../peer';
import { CHAT_RATE } from '../table-host';
import type { Caller } from './seat-keys';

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
