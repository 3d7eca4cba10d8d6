import { type Result, type Time, TokenBucket } from '../../base';
import type { Link } from '../../link/link';
import { type EnterRequest, foldName, type RoomPlace } from '../../protocol/hall';
import type { GameRef, Player } from '../../table/header';
import type { SeatKeys } from '../club/accounts';
import type { Member } from '../club/members';
import type { Peer } from '../peer';
import { CHAT_RATE } from '../table-host';

/** Limits all messages but legal moves. A user who exceeds it is disconnected for flooding. */
const MESSAGE_RATE = { burst: 200, perSecond: 20 };

/** A user who is connected to the hall, or for whom a seat is kept. */
export interface Identity {
  player: Player;
  /** See `SeatKeys`. */
  key: string;
}

/** A user who asks to enter the hall. `player` has the name that they would have there, and `nickname` is the one given. */
export type Applicant = EnterRequest & SeatKeys & { nickname: string };

/** A user who is connected to the hall. */
export class User implements Identity {
  /** The number of the room that they are in. */
  room: number | null = null;
  /** They entered that room as a spectator. */
  watching = false;
  /** The game that they named on entering, so that its feed can resume. It is cleared once they are at a table. */
  lastSeen: GameRef | undefined;
  /** The member whom they have proved to be. */
  member: Member | null = null;
  /** The member whom they say that they are, until the organiser confirms it. */
  claim: Member | null = null;
  /** Another device has since given the name that they claim. */
  isDisputed = false;
  /** A phone whose player has yet to pick a name. */
  isUnnamed = false;
  /** The name that their device gives. */
  nickname: string;
  readonly messages: TokenBucket;
  readonly chat: TokenBucket;

  constructor(
    time: Time,
    readonly peer: Peer<Link>,
    /** Change it through `Roster.rename`. */
    public player: Player,
    readonly key: string,
    /** Their slot in the lobby's posts. */
    readonly slot: number,
  ) {
    this.nickname = player.name;
    this.messages = new TokenBucket(time, MESSAGE_RATE);
    this.chat = new TokenBucket(time, CHAT_RATE);
  }

  get foldedName(): string {
    return foldName(this.player.name);
  }

  /** They do not have the name that they will play under yet, and so are not entered in a tournament. */
  get awaitsName(): boolean {
    return this.isUnnamed || this.claim !== null;
  }

  tellPlace(place: RoomPlace): void {
    this.peer.send({ verb: 'Place', place });
  }

  tellIfRefused(done: Result<unknown>, about?: string): void {
    if (!done.ok) this.peer.send({ verb: 'Refuse', problem: done.problem, about });
  }
}
