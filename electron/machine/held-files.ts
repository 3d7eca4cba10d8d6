import fs from 'node:fs';
import { causeOf } from '../../shared/base/result';

/*
 * Windows refuses to replace a file that anyone has open, and to open one that a scanner or an indexer holds.
 * Such a hold usually lasts milliseconds.
 */

const HELD_CODES = ['EPERM', 'EBUSY'];
const PAUSES_MS = [0, 10, 20, 40, 80, 150, 300];
/** A pause stops the event loop, so after waiting in vain there is none for this long. */
const NO_PAUSES_MS = 30_000;

type Done = (error?: unknown) => void;

const pause = (ms: number): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** Waits out other programs' brief holds on files, and ends our own: a sync keeps its file open. */
export class HeldFiles {
  private readonly syncs = new Set<{ file: string; finishNow: () => void }>();
  private gaveUpAt = -Infinity;

  /** Runs `step`, and again while it fails because a file is held. It must do nothing when it fails. */
  retry<T>(file: string, step: () => T): T {
    const mayPause = performance.now() - this.gaveUpAt > NO_PAUSES_MS;
    const pauses = mayPause ? [...PAUSES_MS] : [0];
    for (;;) {
      try {
        return step();
      } catch (error) {
        if (!HELD_CODES.includes(causeOf(error))) throw error;
        const ms = pauses.shift();
        if (ms === undefined && mayPause) this.gaveUpAt = performance.now();
        if (ms === undefined) throw error;
        // No pause would free our own hold, which ends on the event loop.
        for (const sync of this.syncs) if (sync.file === file) sync.finishNow();
        pause(ms);
      }
    }
  }

  /** Syncs a file or a folder off the event loop. */
  sync(file: string, flags: string, sync: typeof fs.fdatasync, done: Done): void {
    let descriptor: number;
    try {
      descriptor = this.retry(file, () => fs.openSync(file, flags));
    } catch (error) {
      // A file that has been removed meanwhile has nothing left to sync.
      setImmediate(done, causeOf(error) === 'ENOENT' ? undefined : error);
      return;
    }
    let outcome: unknown;
    const finish = (error?: unknown): void => {
      if (!this.syncs.delete(running)) return;
      outcome = error ?? undefined;
      fs.closeSync(descriptor);
    };
    const finishNow = (): void => {
      try {
        fs.fsyncSync(descriptor);
        finish();
      } catch (error) {
        finish(error);
      }
    };
    const running = { file, finishNow };
    this.syncs.add(running);
    // After `finishNow` this meets a closed or reused descriptor, which does no harm, and its result is ignored.
    sync(descriptor, (error) => {
      finish(error);
      done(outcome);
    });
  }
}
