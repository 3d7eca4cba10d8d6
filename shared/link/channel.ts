import { defer, type Problem } from '../base';
import type { Message } from './message';

export interface ChannelListener {
  message(message: Message): void;
  /** The channel opened, fell silent, came back, has room again, or answered a `check`. */
  change(): void;
  /** `fault` is set only when dialling again would not help. */
  closed(fault: Problem | null): void;
  /** Whether it has messages yet to send, for which a far end that wants to close should wait. */
  isHolding?(): boolean;
}

export const NO_LISTENER: ChannelListener = { message() {}, change() {}, closed() {} };

/**
 * Messages in both directions, delivered once and in order: over a `Link`, or within this process. Its listener is
 * never called from inside one of its methods.
 */
export interface Channel {
  listener: ChannelListener;
  /** The features that the far end listed when the channel opened. */
  readonly capabilities: readonly string[];
  /** Whether another message would leave at once. */
  readonly hasRoom: boolean;
  /** The monotonic time since which the far end has been silent, if it is. */
  readonly lostSince: number | null;
  /** The monotonic time of the far end's last sign of life. */
  readonly answeredAt: number;
  readonly roundTripMs: number;
  send(message: Message): void;
  /** Asks for a sign of life now, instead of at the next heartbeat. */
  check(): void;
  /** Closes once everything sent has arrived. */
  close(): void;
}

/** The two ends of a channel within this process. It is never silent and never full. */
export function localChannels(capabilities: readonly string[]): [Channel, Channel] {
  let open = true;
  const endTowards = (far: () => Channel): Channel => ({
    listener: NO_LISTENER,
    capabilities,
    hasRoom: true,
    lostSince: null,
    answeredAt: Infinity,
    roundTripMs: 0,
    send(message) {
      if (open) defer(() => far().listener.message(message));
    },
    check() {},
    close() {
      if (open) for (const end of ends) defer(() => end.listener.closed(null));
      open = false;
    },
  });
  const ends: [Channel, Channel] = [endTowards(() => ends[1]), endTowards(() => ends[0])];
  return ends;
}
