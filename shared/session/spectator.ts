import type { Context } from '../app/engine';
import { parseJson } from '../base/schema';
import { Address, isLoopback } from '../link/address';
import type { Message } from '../link/message';
import { makeGreeting } from '../protocol/greeting';
import { Visit } from './visit';

/** Watches a direct game. Asked at the guest's address, it is sent on to the host's. */
export class SpectatorSession extends Visit {
  private redirected = false;

  constructor(context: Context, addresses: Address[]) {
    super(context, addresses, 'watch');
  }

  protected greeting(): Message {
    return makeGreeting({ verb: 'Watch', name: this.context.me().name });
  }

  protected override receive(message: Message): void {
    const host = message[0] === 'Elsewhere' && !this.redirected && parseJson(Address, message[1]);
    if (!host) {
      super.receive(message);
      return;
    }
    // To the guest, a host on its own machine is at a loopback address.
    const sharesMachine = isLoopback(host.host);
    this.addresses = [{ host: sharesMachine ? this.tether.link.address.host : host.host, port: host.port }];
    this.redirected = true;
    this.tether.redial();
  }
}
