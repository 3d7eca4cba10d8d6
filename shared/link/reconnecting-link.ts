import { Alarm, defer, type Problem, type Time } from '../base';
import type { Address } from './address';
import { NO_LISTENER } from './channel';
import type { Endpoint } from './endpoint';
import type { Link } from './link';
import { type Message, parseProblem } from './message';

const REDIAL_MS = 250;
const REDIAL_AFTER_DENIAL_MS = 2000;

interface ReconnectingListener {
  /** Where to dial, the likeliest first. Never empty. */
  addresses(): Address[];
  /** A new link is open, and its first message is due. Unless this gives true, the link's messages are ignored. */
  opened(link: Link): boolean;
  message(message: Message): void;
  change(): void;
  /** The peer turned us away. Dialling goes on until `close` is called. */
  denied(reason: Problem): void;
}

/** Keeps a link to one peer: whenever it is lost, dials and greets again. */
export class ReconnectingLink {
  link: Link;
  private readonly alarm: Alarm;
  private closed = false;
  private redialMs = REDIAL_MS;

  constructor(
    private readonly time: Time,
    private readonly endpoint: Endpoint,
    private readonly listener: ReconnectingListener,
  ) {
    this.alarm = new Alarm(time, () => this.redial());
    this.link = this.dial();
  }

  redial(): void {
    if (this.closed) return;
    this.alarm.stop();
    this.link.listener = NO_LISTENER;
    this.link.close();
    this.link = this.dial();
    defer(() => this.listener.change());
  }

  /** Closes the present link, and dials again as after a denial. */
  hangUp(): void {
    this.redialMs = REDIAL_AFTER_DENIAL_MS;
    this.link.close();
  }

  /** What the peer still sends before the link is down is delivered. */
  close(): void {
    this.closed = true;
    this.alarm.stop();
    this.link.close();
  }

  private dial(): Link {
    const link = this.endpoint.dial(() => this.listener.addresses());
    let isWanted: boolean | undefined;
    this.redialMs = REDIAL_MS;
    const deny = (reason: Problem): void => {
      this.redialMs = REDIAL_AFTER_DENIAL_MS;
      this.listener.denied(reason);
    };
    link.listener = {
      message: (message) => {
        if (!isWanted) return;
        if (message[0] === 'Deny') deny(parseProblem(message));
        else this.listener.message(message);
      },
      change: () => {
        if (link.phase === 'open') isWanted ??= this.listener.opened(link);
        this.listener.change();
      },
      closed: (fault) => {
        if (fault) deny(fault);
        if (!this.closed) this.alarm.set(this.time.now() + this.redialMs);
        this.listener.change();
      },
    };
    return link;
  }
}
