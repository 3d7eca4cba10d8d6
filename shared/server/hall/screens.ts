import type { Time } from '../../base/world';
import { makeAddress } from '../../link/address';
import type { Link } from '../../link/link';
import type { EnterRequest } from '../../protocol/hall';
import { FULL } from '../../protocol/refusals';
import { Peer } from '../peer';
import type { LobbyFeed } from './lobby-feed';
import { Member } from './member';

const MAX_SCREENS = 16;
const NO_SLOT = -1;

/** Projectors. Each reads the lobby, and has no name, no place among the users, and no say. */
export class Screens {
  readonly all = new Set<Member>();

  constructor(
    private readonly time: Time,
    private readonly lobby: LobbyFeed,
    private readonly welcome: (screen: Member) => void,
  ) {}

  get addresses(): string[] {
    return [...this.all].map(({ peer }) => makeAddress(peer.channel.address));
  }

  answer(link: Link, { player }: EnterRequest): void {
    const { all, lobby } = this;
    const peer = new Peer(link);
    if (all.size >= MAX_SCREENS) {
      peer.deny(FULL);
      return;
    }
    const screen = new Member(this.time, peer, player, '', false, NO_SLOT);
    all.add(screen);
    peer.listener = {
      change: () => lobby.wake(screen),
      closed: () => {
        all.delete(screen);
        lobby.unsubscribe(screen);
      },
    };
    this.welcome(screen);
  }
}
