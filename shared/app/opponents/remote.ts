import { type ConnectionView, viewLink } from '../../client/connection';
import type { DirectHost } from '../../server/direct-host';
import type { Opponent } from './opponent';

/** The guest of a direct game. */
export class RemoteOpponent implements Opponent {
  constructor(readonly direct: DirectHost) {}

  get status(): ConnectionView {
    const { guestLink, fault } = this.direct;
    return guestLink ? viewLink(guestLink) : { link: 'reconnecting', fault };
  }

  close(): void {
    this.direct.close();
  }
}
