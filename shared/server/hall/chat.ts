import * as v from 'valibot';
import { oldestIfFull } from '../../base/limits';
import { ok, type Result, refuse } from '../../base/result';
import { characters, plain, type Text, text } from '../../base/text';
import type { World } from '../../base/world';
import { KEPT_HALL_CHAT, type PostOf } from '../../protocol/hall';
import { Announcement, MAX_ANNOUNCEMENT } from '../../protocol/tournament';
import type { Store } from '../../store/store';
import { checkChat, TOO_FAST } from '../../table/ruling';
import type { LobbyFeed } from './lobby-feed';
import type { Member } from './member';

const KEPT_RECEIPTS = 1000;

/** The chat of a hall's lobby. A line that is sent again with the same receipt is posted once. */
export class HallChat {
  private count = 0;
  private readonly receipts = new Set<string>();

  constructor(
    private readonly lobby: LobbyFeed,
    private readonly log: (line: Text) => void,
  ) {}

  say(member: Member, typed: string, receipt: string): void {
    const posted = this.receipts.has(receipt) ? ok(null) : this.post(member, typed);
    member.tellIfRefused(posted, receipt);
    if (!posted.ok) return;
    const oldest = oldestIfFull(this.receipts, KEPT_RECEIPTS);
    if (oldest) this.receipts.delete(oldest);
    this.receipts.add(receipt);
    member.peer.send({ verb: 'Said', receipt });
  }

  /** Keeps an announcement among the lines, under the hall's name. */
  announce(name: string, words: string): void {
    this.add({ id: null, name, text: words });
  }

  private post({ chat, player: { id, name } }: Member, typed: string): Result<unknown> {
    const line = checkChat(typed);
    if (!line.ok) return line;
    if (!chat.take()) return TOO_FAST;
    this.add({ id, name, text: line.value });
    return line;
  }

  private add(line: Pick<PostOf<'chat'>, 'id' | 'name' | 'text'>): void {
    const order = this.count++;
    this.lobby.post({ kind: 'chat', slot: order % KEPT_HALL_CHAT, order, ...line });
    this.log(text(`${line.name}: “${line.text}”`, `${line.name}：“${line.text}”`));
  }
}

const FILE = { name: 'announcement.json', format: 1, schema: v.object({ announcement: v.nullable(Announcement) }) };

const TOO_LONG = refuse(
  'too-long',
  `An announcement holds at most ${MAX_ANNOUNCEMENT} characters.`,
  `公告最多 ${MAX_ANNOUNCEMENT} 个字。`,
);

/** The organiser's word to everyone, at a table too. It stands until the next, and is told to whoever comes in. */
export class Announcer {
  current: Announcement | null;

  constructor(
    private readonly world: World,
    private readonly store: Store,
    private readonly audience: () => Member[],
    private readonly announced: (words: string) => void,
  ) {
    this.current = store.load(FILE)?.announcement ?? null;
  }

  /** An empty one takes the last down. */
  announce(typed: string): Result<null> {
    const words = plain(typed).trim();
    if (characters(words) > MAX_ANNOUNCEMENT) return TOO_LONG;
    this.current = words ? { date: this.world.date(), text: words } : null;
    this.store.save(FILE, { announcement: this.current });
    for (const member of this.audience()) this.tell(member);
    if (words) this.announced(words);
    return ok(null);
  }

  welcome(member: Member): void {
    if (this.current) this.tell(member);
  }

  private tell({ peer }: Member): void {
    peer.send({ verb: 'Announce', announcement: this.current });
  }
}
