import type { Cancel, Time } from '../base/world';

/** A flood of datagrams slows the work that waits, and cannot stop it. */
const LONGEST_WAIT_MS = 100;

/**
 * Timers for work that no game waits for. One that is due rings only after a turn of the event loop in which no datagram
 * came, so that work which draws answers never runs while a move may be queued in the socket behind earlier ones.
 */
export class IdleTime implements Time {
  private datagrams = 0;

  constructor(private readonly time: Time) {}

  noteDatagram(): void {
    this.datagrams++;
  }

  now(): number {
    return this.time.now();
  }

  after(ms: number, run: () => void): Cancel {
    const { time } = this;
    const latest = time.now() + ms + LONGEST_WAIT_MS;
    const awaitTurn = (): void => {
      const before = this.datagrams;
      cancel = time.after(0, () => (this.datagrams === before || time.now() >= latest ? run() : awaitTurn()));
    };
    let cancel = time.after(ms, awaitTurn);
    return () => cancel();
  }
}
