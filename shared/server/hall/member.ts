import type { Result } from '../../base/result';
import { TokenBucket } from '../../base/token-bucket';
import type { Time } from '../../base/world';
import type { Viewer } from '../../games/seat';
import type { Link } from '../../link/link';
import { makeProblem } from '../../link/message';
import type { RoomPlace } from '../../protocol/hall';
import type { Player } from '../../table/header';
import { type Attendee, CHATTER, type Referee } from '../referee';
import type { Room } from './room';

/** Messages of any kind but legal moves. Past this a user is flooding, and is put out. */
const MESSAGES = { burst: 200, perSecond: 20 };

/** Someone who is in the hall now. */
export class Member {
  room: Room | null = null;
  attendee: Attendee | null = null;
  /** The version of the lobbyFeed that they have. */
  seen = 0;
  /** The game that they had when they came, until they are at a table. */
  lastSeen: string | undefined;
  readonly messages: TokenBucket;
  readonly chatter: TokenBucket;

  constructor(
    time: Time,
    readonly link: Link,
    readonly player: Player,
    /** The hash of their secret key. */
    readonly key: string,
    public registered: boolean,
    /** Their slot in the lobbyFeed. */
    readonly slot: number,
  ) {
    this.messages = new TokenBucket(time, MESSAGES);
    this.chatter = new TokenBucket(time, CHATTER);
  }

  tellPlace(place: RoomPlace): void {
    this.link.send(['Place', JSON.stringify(place)]);
  }

  tellIfRefused(done: Result<unknown>): void {
    if (!done.ok) this.link.send(makeProblem('Refuse', done.problem));
  }

  attend(referee: Referee | null, seat: Viewer = null): void {
    this.attendee?.dismiss();
    this.attendee = referee?.admit(this.link, seat, this.player.name, this.lastSeen) ?? null;
    if (referee) this.lastSeen = undefined;
  }
}
