import { oldestIfFull } from '../../base/bounded';
import { ok, type Result } from '../../base/result';
import { type Text, text } from '../../base/text';
import { KEPT_HALL_CHAT, type PostOf } from '../../protocol/hall';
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
