import fs from 'node:fs';
import path from 'node:path';
import { causeOf } from '../../shared/base/result';
import type { Disk } from '../../shared/store/store';
import { HeldFiles } from './held-files';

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

/** Node's `rm` silently removes nothing on Windows, in a path with Chinese in it. */
export const removeFile = (file: string): void => unlessMissing(() => fs.unlinkSync(file), undefined);

function closeAfter(descriptor: number, use: (descriptor: number) => void): void {
  try {
    use(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** Gives `file` all of `content`, or throws and leaves it as it was, with no temporary file. */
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
      // Without O_CREAT: a journal that has vanished must be written anew, not begun in the middle.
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
