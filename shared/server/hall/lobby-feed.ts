import type { Cancel, Time } from '../../base';
import { PIECE_BYTES } from '../../link/queues';
import { type Post, shortenPost } from '../../protocol/hall';
import type { User } from './user';

/** Posts are sent in rounds, with this pause between two. */
const ROUND_MS = 5;
/** The most lobby messages that one round sends. The messages of games are not counted. */
const ROUND_BUDGET = 80;
/** A round also ends after this long, so that a slow or busy machine spends less time on the lobby. */
const LONGEST_ROUND_MS = 2;
/** A reader is sent more only while this many segments, or fewer, are unacknowledged. */
const READER_WINDOW = 8;
/** A batch stops growing at about one datagram. */
const BATCH_CHARACTERS = PIECE_BYTES - 'Posts|[]'.length;
/** New posts wait this long, so that those made close together are sent in one batch. */
const GATHER_MS = 100;

interface PostEntry {
  version: number;
  kind: Post['kind'];
  /** The post as it is serialised in a batch. */
  json: string;
  /** A later post has taken its slot. */
  replaced: boolean;
}

interface Reader {
  /** The version of the last post that they were sent. */
  version: number;
  /** The kinds of post that they are sent, or null for all. */
  kinds: readonly Post['kind'][] | null;
}

/**
 * Sends the lobby to its readers, as the latest post in each slot. Nothing is queued for a reader, so one who is slow
 * or at a table later gets only the current posts. Each round has a budget, so that the lobby cannot delay a game.
 */
export class LobbyFeed {
  private version = 0;
  /** In order of version. */
  private entries: PostEntry[] = [];
  private readonly bySlot = new Map<string, PostEntry>();
  private readonly readers = new Map<User, Reader>();
  /** The readers who may lack posts, in the order in which they will be served. */
  private readonly turns = new Set<User>();
  /* Each is null while its timer is not set. */
  private cancelRound: Cancel | null = null;
  private cancelGathering: Cancel | null = null;

  constructor(private readonly time: Time) {}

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
    this.cancelGathering ??= this.time.after(GATHER_MS, () => {
      this.cancelGathering = null;
      for (const user of this.readers.keys()) this.wake(user);
    });
  }

  subscribe(user: User, kinds: Reader['kinds'] = null): void {
    this.readers.set(user, { version: 0, kinds });
    this.wake(user);
  }

  unsubscribe(user: User): void {
    this.readers.delete(user);
    this.turns.delete(user);
  }

  /** Queues a reader who lacks posts. One at a table cannot see the lobby, and catches up afterwards. */
  wake(user: User): void {
    const { peer } = user;
    peer.channel.background = user.room === null && !peer.isAtTable;
    const isBehind = (this.readers.get(user)?.version ?? this.version) < this.version;
    if (!isBehind || peer.isAtTable || !peer.channel.isUp) return;
    this.turns.add(user);
    this.scheduleRound();
  }

  stop(): void {
    this.cancelRound?.();
    this.cancelGathering?.();
  }

  private scheduleRound(): void {
    if (this.turns.size > 0) this.cancelRound ??= this.time.after(ROUND_MS, () => this.sendRound());
  }

  private sendRound(): void {
    const endsAt = this.time.now() + LONGEST_ROUND_MS;
    let budget = ROUND_BUDGET;
    this.cancelRound = null;
    const served: User[] = [];
    for (const user of this.turns) {
      if (budget <= 0 || this.time.now() >= endsAt) break;
      budget -= this.sendTo(user);
      served.push(user);
    }
    for (const user of served) this.turns.delete(user);
    // Those who are still behind go to the back of the queue.
    for (const user of served) this.wake(user);
    this.scheduleRound();
  }

  /** Returns the number of messages sent. */
  private sendTo(user: User): number {
    const { peer } = user;
    const reader = this.readers.get(user);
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
