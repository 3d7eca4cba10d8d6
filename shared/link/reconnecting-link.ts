import { Alarm } from '../base/alarm';
import type { Problem } from '../base/result';
import type { Time } from '../base/world';
import type { Address } from './address';
import type { Endpoint } from './endpoint';
import { type Link, NO_LISTENER } from './link';
import { type Message, parseProblem } from './message';

const REDIAL_MS = 250;
const REDIAL_AFTER_DENIAL_MS = 2000;

export interface TetherListener {
  /** Where to dial, the likeliest first. Never empty. */
  addresses(): Address[];
  /** The first message on each fresh link. */
  greeting(link: Link): Message;
  message(message: Message): void;
  change(): void;
  /** The peer turned us away. The tether tries again unless it is closed. */
  denied(reason: Problem): void;
}

/** Keeps a link to one peer: whenever it is lost, dials and greets again. */
export class ReconnectingLink {
  link: Link;
  private readonly alarm: Alarm;
  private closed = false;

  constructor(
    private readonly time: Time,
    private readonly endpoint: Endpoint,
    private readonly listener: TetherListener,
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
    this.listener.change();
  }

  /** What the peer still sends before the link is down is delivered. */
  close(): void {
    this.closed = true;
    this.alarm.stop();
    this.link.close();
  }

  private dial(): Link {
    const link = this.endpoint.dial(() => this.listener.addresses());
    let greeted = false;
    let wait = REDIAL_MS;
    const deny = (reason: Problem): void => {
      wait = REDIAL_AFTER_DENIAL_MS;
      this.listener.denied(reason);
    };
    link.listener = {
      message: (message) => (message[0] === 'Deny' ? deny(parseProblem(message)) : this.listener.message(message)),
      change: () => {
        if (!greeted && link.phase === 'open') {
          greeted = true;
          link.send(this.listener.greeting(link));
        }
        this.listener.change();
      },
      closed: (fault) => {
        if (fault) deny(fault);
        if (!this.closed) this.alarm.set(this.time.now() + wait);
        this.listener.change();
      },
    };
    return link;
  }
}
