import * as v from 'valibot';
import { characters, DONE, evictIfFull, plain, type Result, refuse, text } from '../../base';
import { KEPT_HALL_CHAT, type PostOf } from '../../protocol/hall';
import { CHAT_OFF } from '../../protocol/refusals';
import { Announcement, MAX_ANNOUNCEMENT } from '../../protocol/tournament';
import { checkChat, TOO_FAST } from '../../table/ruling';
import type { HallContext } from './context';
import type { User } from './user';

const KEPT_RECEIPTS = 1000;

const FILE = { name: 'announcement.json', format: 1, schema: v.object({ announcement: v.nullable(Announcement) }) };

const TOO_LONG = refuse(
  'too-long',
  `An announcement holds at most ${MAX_ANNOUNCEMENT} characters.`,
  `公告最多 ${MAX_ANNOUNCEMENT} 个字。`,
);

/** The chat of a hall's lobby, and the organiser's announcements. */
export class HallChat {
  /** It is sent to everyone, at a table too, and to each user who enters later, until it is replaced. */
  announcement: Announcement | null;
  private count = 0;
  private readonly receipts = new Set<string>();

  constructor(
    private readonly hall: HallContext,
    private readonly hallName: string,
    private readonly audience: () => User[],
  ) {
    this.announcement = hall.store.load(FILE)?.announcement ?? null;
  }

  /** A line that is sent again with the same receipt is posted once. */
  say(user: User, typed: string, receipt: string): void {
    const posted = this.receipts.has(receipt) ? DONE : this.post(user, typed);
    user.tellIfRefused(posted, receipt);
    if (!posted.ok) return;
    evictIfFull(this.receipts, KEPT_RECEIPTS);
    this.receipts.add(receipt);
    user.peer.send({ verb: 'Said', receipt });
  }

  /** Replaces the announcement, and adds it to the chat under the hall's name. An empty text removes it. */
  announce(typed: string): Result<null> {
    const words = plain(typed).trim();
    if (characters(words) > MAX_ANNOUNCEMENT) return TOO_LONG;
    const announcement = words ? { date: this.hall.world.date(), text: words } : null;
    this.announcement = announcement;
    this.hall.store.save(FILE, { announcement });
    for (const { peer } of this.audience()) peer.send({ verb: 'Announce', announcement });
    if (words) this.add({ id: null, name: this.hallName, text: words });
    else this.hall.log(text('The announcement is taken down', '公告已撤下'));
    return DONE;
  }

  /** Turns the chat of the lobby and of every table on or off. */
  allow(allowed: boolean): Result<null> {
    this.hall.club.change({ allowsChat: allowed });
    for (const { peer } of this.audience()) peer.send({ verb: 'Chat', allowed });
    this.hall.log(allowed ? text('Chat is on', '聊天已开启') : text('Chat is off', '聊天已关闭'));
    return DONE;
  }

  welcome({ peer }: User): void {
    if (!this.hall.club.settings.allowsChat) peer.send({ verb: 'Chat', allowed: false });
    if (this.announcement) peer.send({ verb: 'Announce', announcement: this.announcement });
  }

  private post({ chat, player: { id, name } }: User, typed: string): Result<unknown> {
    const line = checkChat(typed);
    if (!line.ok) return line;
    if (!this.hall.club.settings.allowsChat) return CHAT_OFF;
    if (!chat.take()) return TOO_FAST;
    this.add({ id, name, text: line.value });
    return line;
  }

  private add(line: Pick<PostOf<'chat'>, 'id' | 'name' | 'text'>): void {
    const order = this.count++;
    this.hall.lobby.post({ kind: 'chat', slot: order % KEPT_HALL_CHAT, order, ...line });
    this.hall.log(text(`${line.name}: “${line.text}”`, `${line.name}：“${line.text}”`));
  }
}
