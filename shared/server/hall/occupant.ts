import type { Bot } from '../../games/bot';
import { foldName } from '../../protocol/hall';
import type { Player } from '../../table/header';
import type { Peer } from '../peer';
import type { Sitter } from '../seating';
import type { Identity, Member } from './member';

/** Whoever has a seat in a room. */
export class Occupant implements Sitter {
  readonly player: Player;
  key: string;
  readonly foldedName: string;

  constructor(
    { player, key }: Identity,
    public ready: boolean,
    /** null while they are gone and the seat is kept, and for the computer. */
    public member: Member | null,
    readonly bot?: Bot,
  ) {
    this.player = player;
    this.key = key;
    this.foldedName = foldName(player.name);
  }

  get peer(): Peer | null {
    return this.member?.peer ?? null;
  }

  get phone(): boolean {
    return this.member?.peer.channel.address.browser === true;
  }
}
