import { Alarm } from '../../base/alarm';
import type { Time } from '../../base/world';
import { MAX_DATAGRAM_BYTES, type Message } from '../../link/message';
import { supports } from '../../protocol/capabilities';
import { type BatchedPost, LATER_POSTS, type Post, shortenPost } from '../../protocol/hall';
import { makeServerMessage } from '../../protocol/messages';
import type { Member } from './member';

const ROUND_MS = 10;
/** The lobby's share of the hall's sending, in messages a round. Games are never counted against it. */
const ROUND_BUDGET = 80;
/** The share of that for clients that take one post to a message. */
const UNBATCHED_BUDGET = 20;
/** A reader is sent more only while this many segments, or fewer, are unacknowledged. */
const READER_WINDOW = 8;
/** A batch stops growing at about one datagram. */
const BATCH_CHARACTERS = MAX_DATAGRAM_BYTES - 100;
/** New posts wait this long, so that those of a busy moment travel together. */
const GATHER_MS = 100;

interface PostEntry {
  version: number;
  message: Message;
  short: BatchedPost;
  characters: number;
  /** An older copy would not understand it. */
  isLater: boolean;
  /** A later post has taken its slot. */
  replaced: boolean;
}

/**
 * The lobby, as the latest post in each slot. A reader is only a version number, so one who is slow or at a table costs
 * nothing, and later gets just what is current. Readers take turns at a fixed budget, so a rush cannot delay a game.
 */
export class LobbyFeed {
  private version = 0;
  /** In order of version. */
  private entries: PostEntry[] = [];
  private readonly bySlot = new Map<string, PostEntry>();
  /** The version that each has been sent. */
  private readonly readers = new Map<Member, number>();
  /** The readers who may be owed something, in the order of their turns. */
  private readonly turns = new Set<Member>();
  private readonly round: Alarm;
  private roundDue = false;
  private readonly gathering: Alarm;
  private gatheringDue = false;

  constructor(private readonly time: Time) {
    this.round = new Alarm(time, () => this.sendRound());
    this.gathering = new Alarm(time, () => {
      this.gatheringDue = false;
      for (const member of this.readers.keys()) this.wake(member);
    });
  }

  post(post: Post): void {
    const slot = `${post.kind}:${post.slot}`;
    const message = makeServerMessage({ verb: 'Post', post });
    const earlier = this.bySlot.get(slot);
    if (earlier?.message[1] === message[1]) return;
    if (earlier) earlier.replaced = true;
    const short = shortenPost(post);
    const characters = JSON.stringify(short).length + 1;
    const isLater = LATER_POSTS.includes(post.kind);
    const entry = { version: ++this.version, message, short, characters, isLater, replaced: false };
    this.bySlot.set(slot, entry);
    this.entries.push(entry);
    if (this.entries.length > 2 * this.bySlot.size) this.entries = this.entries.filter(({ replaced }) => !replaced);
    if (!this.gatheringDue) this.gathering.set(this.time.now() + GATHER_MS);
    this.gatheringDue = true;
  }

  subscribe(member: Member): void {
    this.readers.set(member, 0);
    this.wake(member);
  }

  unsubscribe(member: Member): void {
    this.readers.delete(member);
    this.turns.delete(member);
  }

  /** Gives a reader a turn if they are behind. Someone at a table cannot see the lobby, and catches up afterwards. */
  wake(member: Member): void {
    const { peer } = member;
    peer.channel.background = member.room === null && !peer.isAtTable;
    const isBehind = (this.readers.get(member) ?? this.version) < this.version;
    if (!isBehind || peer.isAtTable || !peer.channel.isUp) return;
    this.turns.add(member);
    this.scheduleRound();
  }

  stop(): void {
    this.round.stop();
    this.gathering.stop();
  }

  private scheduleRound(): void {
    if (this.roundDue || this.turns.size === 0) return;
    this.roundDue = true;
    this.round.set(this.time.now() + ROUND_MS);
  }

  private sendRound(): void {
    let budget = ROUND_BUDGET;
    let unbatchedBudget = UNBATCHED_BUDGET;
    this.roundDue = false;
    const served: Member[] = [];
    for (const member of this.turns) {
      if (budget <= 0) break;
      const takesBatches = supports(member.peer.channel, 'batches');
      if (!takesBatches && unbatchedBudget <= 0) continue;
      const sent = this.sendTo(member, takesBatches);
      budget -= sent;
      if (!takesBatches) unbatchedBudget -= sent;
      served.push(member);
    }
    for (const member of served) this.turns.delete(member);
    // Those who are still behind go to the back of the queue.
    for (const member of served) this.wake(member);
    this.scheduleRound();
  }

  /** Gives the number of messages sent. */
  private sendTo(member: Member, inBatches: boolean): number {
    const { peer } = member;
    let index = this.firstAfter(this.readers.get(member) ?? 0);
    let sent = 0;
    const takesLater = supports(peer.channel, 'tournaments');
    const mayGoOn = (): boolean => !peer.isAtTable && peer.hasRoom && peer.channel.backlog < READER_WINDOW;
    while (index < this.entries.length && sent < READER_WINDOW && mayGoOn()) {
      const batch: PostEntry[] = [];
      for (let characters = 0; index < this.entries.length; index++) {
        const entry = this.entries[index];
        if (entry.replaced || (entry.isLater && !takesLater)) continue;
        characters += entry.characters;
        if (batch.length > 0 && (!inBatches || characters > BATCH_CHARACTERS)) break;
        batch.push(entry);
      }
      this.readers.set(member, this.entries[index - 1].version);
      if (batch.length === 0) break;
      if (inBatches) peer.send({ verb: 'Posts', batch: batch.map(({ short }) => short) });
      else peer.sendEncoded(batch[0].message);
      sent++;
    }
    return sent;
  }

  /** The index of the first entry later than `version`. */
  private firstAfter(version: number): number {
    let [low, high] = [0, this.entries.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.entries[middle].version > version) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
