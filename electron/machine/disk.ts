import fs from 'node:fs';
import path from 'node:path';
import { causeOf } from '../../shared/base';
import type { Disk } from '../../shared/store/store';

const HELD_CODES = ['EPERM', 'EBUSY'];
const PAUSES_MS = [0, 10, 20, 40, 80, 150, 300];
/** A pause blocks the event loop, so once a file has stayed held through all of them, none is made for this long. */
const NO_PAUSES_MS = 30_000;

type Done = (error?: unknown) => void;

const pause = (ms: number): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/**
 * Windows refuses to replace a file that is open, and to open one that a virus scanner or an indexer holds, usually for
 * milliseconds. This retries such steps, and first finishes any sync of our own that has the file open.
 */
class HeldFiles {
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
        // Our own sync closes its file in a callback, which cannot run during a pause.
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
    // After `finishNow` the descriptor may be closed or reused. Syncing it is harmless, and the result is ignored.
    sync(descriptor, (error) => {
      finish(error);
      done(outcome);
    });
  }
}

/** The files' mode, as journals and settings hold seat tokens and hidden layouts. */
export const OWNER_ONLY = 0o600;

function unlessMissing<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch (error) {
    if (causeOf(error) === 'ENOENT') return otherwise;
    throw error;
  }
}

/** Node's `rm` silently removes nothing on Windows, in a path with Chinese in it. */
export const removeFile = (file: string): void => unlessMissing(() => fs.unlinkSync(file), undefined);

function closeAfter(descriptor: number, use: (descriptor: number) => void): void {
  try {
    use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Replaces `file` atomically, or throws and leaves it as it was, with no temporary file. */
function writeWhole(file: string, content: string, rename: (from: string, to: string) => void): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    closeAfter(fs.openSync(temporary, 'w', OWNER_ONLY), (descriptor) => {
      // A nearly full disk takes only part of a write. Unlike `writeSync`, this goes on until it is done or fails.
      fs.writeFileSync(descriptor, content);
      if (fs.existsSync(file)) fs.fsyncSync(descriptor);
    });
    rename(temporary, file);
  } catch (error) {
    removeFile(temporary);
    throw error;
  }
}

export function diskAt(folder: string): Disk {
  const locate = (name: string): string => path.join(folder, name);
  /** A new name survives a power cut only once its folder is synced. */
  const newlyNamed = new Set<string>();
  const held = new HeldFiles();
  const using = <T>(name: string, step: (file: string) => T): T => held.retry(locate(name), () => step(locate(name)));
  return {
    locate,
    list: (name) => unlessMissing(() => fs.readdirSync(locate(name)), []),
    read: (name) => unlessMissing<string | null>(() => using(name, (file) => fs.readFileSync(file, 'utf8')), null),
    append(name, content) {
      // Without O_CREAT: a journal that has vanished must be written whole again, not start with this entry.
      const descriptor = using(name, (file) => fs.openSync(file, fs.constants.O_WRONLY | fs.constants.O_APPEND));
      closeAfter(descriptor, () => fs.writeFileSync(descriptor, content));
    },
    write(name, content) {
      const file = locate(name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      // A symbolic link is kept, and the file that it points to is replaced.
      const target = unlessMissing(() => fs.realpathSync(file), file);
      writeWhole(target, content, (from, to) => using(name, () => fs.renameSync(from, to)));
      newlyNamed.add(name);
    },
    rename(name, newName) {
      using(newName, (file) => fs.renameSync(locate(name), file));
      newlyNamed.add(newName);
    },
    sync(name, done) {
      // Windows cannot sync a folder, and has no need to.
      const needsFolder = newlyNamed.delete(name) && process.platform !== 'win32';
      held.sync(locate(name), 'r+', fs.fdatasync, (error) => {
        if (error || !needsFolder) done(error);
        else held.sync(path.dirname(locate(name)), 'r', fs.fsync, done);
      });
    },
    remove: (name) => using(name, removeFile),
  };
}
