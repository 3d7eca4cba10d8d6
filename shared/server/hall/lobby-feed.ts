import type { Message } from '../../link/message';
import type { Post } from '../../protocol/hall';
import type { Outlet } from '../event-log';

/**
 * The lobby, as the latest post in each slot. A reader is only a version number, so one who is slow or away at a table
 * costs nothing, and later gets just what is current.
 */
export class LobbyFeed {
  private version = 0;
  /** In order of version. */
  private readonly posts = new Map<string, { version: number; message: Message }>();

  post(post: Post): void {
    const key = `${post.kind}:${post.slot}`;
    const json = JSON.stringify(post);
    if (this.posts.get(key)?.message[1] === json) return;
    this.posts.delete(key);
    this.posts.set(key, { version: ++this.version, message: ['Post', json] });
  }

  /** Sends what is newer than `seen`, as far as there is room, and gives the version reached. */
  tell(outlet: Outlet, seen: number): number {
    let reached = seen;
    if (seen === this.version) return seen;
    for (const { version, message } of this.posts.values()) {
      if (version <= seen) continue;
      if (!outlet.hasRoom) break;
      outlet.send(message);
      reached = version;
    }
    return reached;
  }
}
