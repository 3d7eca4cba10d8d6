import * as v from 'valibot';
import { ok, type Result, refuse } from '../../base/result';
import { characters, plain } from '../../base/text';
import type { World } from '../../base/world';
import { Announcement, MAX_ANNOUNCEMENT } from '../../protocol/tournament';
import type { Store } from '../../store/store';
import type { Member } from './member';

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
