import type { Random } from './random';

export type Cancel = () => void;

export const ENCODINGS = ['gbk', 'utf8'] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** How every machine stretches a password. */
export const SCRYPT = { N: 2 ** 15, r: 8, p: 1, dkLen: 32 };

export interface Time {
  /** Monotonic milliseconds: never set back, and unrelated to the calendar. */
  now(): number;
  after(ms: number, run: () => void): Cancel;
}

export interface Codec {
  encode(content: string, encoding: Encoding): Uint8Array;
  /** null when the bytes are not valid in that encoding. */
  decode(bytes: Uint8Array, encoding: Encoding): string | null;
}

/** An X25519 key pair. */
export interface KeyPair {
  publicKey: Uint8Array;
  /** The secret shared with the owner of `publicKey`. It throws if that is no usable key. */
  agree(publicKey: Uint8Array): Uint8Array;
}

/** All that pure code needs from outside, sockets and files aside. The simulation passes in a virtual one. */
export interface World extends Time, Codec {
  /** Calendar milliseconds, for dating records only. */
  date(): number;
  random: Random;
  /** Unguessable: twice `bytes` hex digits. */
  token(bytes: number): string;
  /** Stretches a password with scrypt. */
  stretch(password: string, salt: string): Promise<Uint8Array>;
  /** The pair that has this private key of 32 bytes, or with none, a new pair. */
  keyPair(privateKey?: Uint8Array): KeyPair;
  toBase64(bytes: Uint8Array): string;
  fromBase64(base64: string): Uint8Array;
}

/** A timer that rings at most once for the moment it was last set to. */
export class Alarm {
  private cancel: Cancel | null = null;

  constructor(
    private readonly time: Time,
    private readonly ring: () => void,
  ) {}

  get isSet(): boolean {
    return this.cancel !== null;
  }

  /** `Infinity` turns it off. */
  set(at: number): void {
    this.stop();
    if (at === Infinity) return;
    this.cancel = this.time.after(Math.max(0, at - this.time.now()), () => {
      this.cancel = null;
      this.ring();
    });
  }

  stop(): void {
    this.cancel?.();
    this.cancel = null;
  }
}

export function every(time: Time, ms: number, run: () => void): Cancel {
  const alarm: Alarm = new Alarm(time, () => {
    alarm.set(time.now() + ms);
    run();
  });
  alarm.set(time.now());
  return () => alarm.stop();
}

const TICK_MS = 500;
/** A longer gap between two readings of the clock means that this process was not running. */
const LONGEST_GAP_MS = 1500;
/** A peer that has not answered for this long counts as gone. */
export const SILENT_MS = 3500;

export interface AwakeWorld extends World {
  /** When the last sleep ended that was long enough for a peer to have missed us. */
  wokeAt(): number;
  /** Cancels every timer, and sets no more, so that nothing keeps the process alive. */
  stop: Cancel;
}

/**
 * A world whose monotonic clock stands still while the machine sleeps or the process is stalled. Silence, absence and
 * thinking time are all measured by it, so that our own sleep is never counted against anyone.
 */
export function awakeWorld(world: World): AwakeWorld {
  let readAt = world.now();
  let sleptMs = 0;
  let wokeAt = -Infinity;
  let stopped = false;
  const timers = new Set<Cancel>();

  function now(): number {
    const reading = world.now();
    const gap = reading - readAt;
    readAt = reading;
    if (gap > LONGEST_GAP_MS) {
      sleptMs += gap - TICK_MS;
      if (gap > SILENT_MS) wokeAt = reading - sleptMs;
    }
    return reading - sleptMs;
  }

  function after(ms: number, run: () => void): Cancel {
    if (stopped) return () => {};
    const due = now() + ms;
    const ring = (): void => {
      const leftMs = due - now();
      if (leftMs > 1) {
        cancelTimer = world.after(leftMs, ring);
        return;
      }
      timers.delete(cancel);
      run();
    };
    let cancelTimer = world.after(ms, ring);
    const cancel = (): void => {
      timers.delete(cancel);
      cancelTimer();
    };
    timers.add(cancel);
    return cancel;
  }

  const stopTicking = every(world, TICK_MS, now);

  function stop(): void {
    stopped = true;
    stopTicking();
    for (const cancel of timers) cancel();
  }

  return { ...world, now, after, wokeAt: () => wokeAt, stop };
}
