import { oldestIfFull } from '../../base/bounded';
import { ok, type Result } from '../../base/result';
import { type Text, text } from '../../base/text';
import { KEPT_HALL_CHAT } from '../../protocol/hall';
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

  say(member: Member, typed: string, receipt: string | undefined): void {
    const isRepeat = receipt !== undefined && this.receipts.has(receipt);
    const posted = isRepeat ? ok(null) : this.post(member, typed);
    member.tellIfRefused(posted, receipt);
    if (!posted.ok || !receipt) return;
    const oldest = oldestIfFull(this.receipts, KEPT_RECEIPTS);
    if (oldest) this.receipts.delete(oldest);
    this.receipts.add(receipt);
    member.peer.send({ verb: 'Said', receipt });
  }

  private post({ chat, player: { id, name } }: Member, typed: string): Result<unknown> {
    const line = checkChat(typed);
    if (!line.ok) return line;
    if (!chat.take()) return TOO_FAST;
    const order = this.count++;
    this.lobby.post({ kind: 'chat', slot: order % KEPT_HALL_CHAT, order, id, name, text: line.value });
    this.log(text(`${name}: “${line.value}”`, `${name}：“${line.value}”`));
    return line;
  }
}
