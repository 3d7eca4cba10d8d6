import { Alarm, type Time } from '../../base/world';
import { PIECE_BYTES } from '../../link/queues';
import { type Post, shortenPost } from '../../protocol/hall';
import type { Member } from './member';

/** The pause between two rounds. */
const ROUND_MS = 5;
/** The lobby's share of the hall's sending, in messages a round. Games are never counted against it. */
const ROUND_BUDGET = 80;
/** A round also ends after this long, so that a slow or busy machine gives the lobby less. */
const LONGEST_ROUND_MS = 2;
/** A reader is sent more only while this many segments, or fewer, are unacknowledged. */
const READER_WINDOW = 8;
/** A batch stops growing at about one datagram. */
const BATCH_CHARACTERS = PIECE_BYTES - 'Posts|[]'.length;
/** New posts wait this long, so that those of a busy moment travel together. */
const GATHER_MS = 100;

interface PostEntry {
  version: number;
  kind: Post['kind'];
  /** As it stands in a batch. */
  json: string;
  /** A later post has taken its slot. */
  replaced: boolean;
}

interface Reader {
  /** The last that they have been sent. */
  version: number;
  /** The kinds of post that they are sent, or null for all. */
  kinds: readonly Post['kind'][] | null;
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
  private readonly readers = new Map<Member, Reader>();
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
    const json = JSON.stringify(shortenPost(post));
    const earlier = this.bySlot.get(slot);
    if (earlier?.json === json) return;
    if (earlier) earlier.replaced = true;
    const entry = { version: ++this.version, kind: post.kind, json, replaced: false };
    this.bySlot.set(slot, entry);
    this.entries.push(entry);
    if (this.entries.length > 2 * this.bySlot.size) this.entries = this.entries.filter(({ replaced }) => !replaced);
    if (!this.gatheringDue) this.gathering.set(this.time.now() + GATHER_MS);
    this.gatheringDue = true;
  }

  subscribe(member: Member, kinds: Reader['kinds'] = null): void {
    this.readers.set(member, { version: 0, kinds });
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
    const isBehind = (this.readers.get(member)?.version ?? this.version) < this.version;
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
    const endsAt = this.time.now() + LONGEST_ROUND_MS;
    let budget = ROUND_BUDGET;
    this.roundDue = false;
    const served: Member[] = [];
    for (const member of this.turns) {
      if (budget <= 0 || this.time.now() >= endsAt) break;
      budget -= this.sendTo(member);
      served.push(member);
    }
    for (const member of served) this.turns.delete(member);
    // Those who are still behind go to the back of the queue.
    for (const member of served) this.wake(member);
    this.scheduleRound();
  }

  /** Gives the number of messages sent. */
  private sendTo(member: Member): number {
    const { peer } = member;
    const reader = this.readers.get(member);
    if (!reader) return 0;
    let index = this.firstAfter(reader.version);
    let sent = 0;
    const mayGoOn = (): boolean => !peer.isAtTable && peer.hasRoom && peer.channel.backlog < READER_WINDOW;
    while (index < this.entries.length && sent < READER_WINDOW && mayGoOn()) {
      const batch: string[] = [];
      for (let characters = 0; index < this.entries.length; index++) {
        const { replaced, kind, json } = this.entries[index];
        if (replaced || reader.kinds?.includes(kind) === false) continue;
        characters += json.length + 1;
        if (batch.length > 0 && characters > BATCH_CHARACTERS) break;
        batch.push(json);
      }
      reader.version = this.entries[index - 1].version;
      if (batch.length === 0) break;
      peer.sendEncoded(['Posts', `[${batch.join()}]`]);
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
