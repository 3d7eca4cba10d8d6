import fs from 'node:fs';
import path from 'node:path';
import { causeOf } from '../../shared/base/errors';
import type { Disk } from '../../shared/store/disk';

/** Journals and settings hold seat tokens and hidden layouts. */
const OWNER_ONLY = 0o600;

function unlessMissing<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch (error) {
    if (causeOf(error) === 'ENOENT') return otherwise;
    throw error;
  }
}

function withFile(file: string, flags: string | number, use: (descriptor: number) => void): void {
  const descriptor = fs.openSync(file, flags, OWNER_ONLY);
  try {
    use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

function syncPath(file: string, flags: string, sync: typeof fs.fdatasync, done: (error?: unknown) => void): void {
  let descriptor: number;
  try {
    descriptor = fs.openSync(file, flags);
  } catch (error) {
    // A file that has been removed meanwhile has nothing left to sync.
    setImmediate(done, causeOf(error) === 'ENOENT' ? undefined : error);
    return;
  }
  sync(descriptor, (error) => {
    fs.closeSync(descriptor);
    done(error ?? undefined);
  });
}

/** Gives `file` all of `content`, or throws and leaves it as it was, with no temporary file. */
function writeWhole(file: string, content: string): void {
  const temporary = `${file}.${process.pid}.tmp`;
  try {
    withFile(temporary, 'w', (descriptor) => {
      // A nearly full disk takes only part of a write. Unlike `writeSync`, this goes on until it is done or fails.
      fs.writeFileSync(descriptor, content);
      if (fs.existsSync(file)) fs.fsyncSync(descriptor);
    });
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

export function diskAt(folder: string): Disk {
  const locate = (name: string): string => path.join(folder, name);
  /** A new name survives a power cut only once its folder is synced. */
  const newlyNamed = new Set<string>();
  return {
    locate,
    list: (name) => unlessMissing(() => fs.readdirSync(locate(name)), []),
    read: (name) => unlessMissing<string | null>(() => fs.readFileSync(locate(name), 'utf8'), null),
    append(name, content) {
      // Without O_CREAT: a journal that has vanished must be written anew, not begun in the middle.
      withFile(locate(name), fs.constants.O_WRONLY | fs.constants.O_APPEND, (descriptor) => {
        fs.writeFileSync(descriptor, content);
      });
    },
    write(name, content) {
      const file = locate(name);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      // A symbolic link is kept, and the file that it points to is replaced.
      const target = unlessMissing(() => fs.realpathSync(file), file);
      writeWhole(target, content);
      newlyNamed.add(name);
    },
    rename(name, newName) {
      fs.renameSync(locate(name), locate(newName));
      newlyNamed.add(newName);
    },
    sync(name, done) {
      // Windows cannot sync a folder, and has no need to.
      const needsFolder = newlyNamed.delete(name) && process.platform !== 'win32';
      syncPath(locate(name), 'r+', fs.fdatasync, (error) => {
        if (error || !needsFolder) done(error);
        else syncPath(path.dirname(locate(name)), 'r', fs.fsync, done);
      });
    },
    remove: (name) => fs.rmSync(locate(name), { force: true }),
  };
}
