import { problem } from '../base';
import type { Link } from '../link/link';
import { canPlay, YOURS_TOO_OLD } from '../protocol/capabilities';
import type { GreetingOf } from '../protocol/greeting';
import { NOT_WATCHABLE } from '../protocol/refusals';
import { Peer } from '../server/peer';
import type { TableHost } from '../server/table-host';

const MAX_SPECTATORS = 32;
const FULL = problem('full', 'That game is full of spectators.', '该对局的观众已满。');

/** Those who watch a game that this machine referees. */
export class Spectators {
  private readonly peers = new Set<Peer<Link>>();

  constructor(
    private readonly host: TableHost,
    /** Whether every player lets others watch. */
    private readonly isAllowed: () => boolean,
  ) {}

  admit(link: Link, { name, game }: GreetingOf<'Watch'>): void {
    // Someone who has restarted takes the place of their old link, which would otherwise be listed for a minute.
    for (const { channel } of this.peers) if (channel.farEnd.key === link.farEnd.key) channel.end();
    if (!this.isAllowed()) {
      link.deny(NOT_WATCHABLE);
    } else if (!canPlay(link, this.host.table.header.settings)) {
      link.deny(YOURS_TOO_OLD);
    } else if (this.peers.size >= MAX_SPECTATORS) {
      link.deny(FULL);
    } else {
      const peer = new Peer(link);
      peer.listener = { closed: () => this.peers.delete(peer) };
      this.peers.add(peer);
      this.host.watch(peer, name, game);
    }
  }

  /** Sends them away if a player no longer lets them watch. */
  applyPreferences(): void {
    if (this.isAllowed()) return;
    for (const peer of this.peers) peer.deny(NOT_WATCHABLE);
    this.peers.clear();
  }

  close(): void {
    for (const peer of this.peers) peer.close();
  }
}
