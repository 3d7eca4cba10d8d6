import { PROFILE_FILE } from '../../shared/app/preferences';
import type { Disk } from '../../shared/store/store';
import { t } from '../base/language';
import { recall, remember } from './tab';

/** A browser that refuses storage throws at the very mention of it. It then has no files, and every write fails. */
function readable(): Storage | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

function read(name: string): string | null {
  const stored = readable()?.getItem(name) ?? null;
  if (name !== PROFILE_FILE) return stored;
  const profile = stored ?? recall().profile;
  remember({ profile });
  return profile ?? null;
}

/** `causeOf` reads `code`, which in a DOMException is a bare number. */
function change(apply: (storage: Storage) => void): void {
  try {
    apply(localStorage);
  } catch (error) {
    throw Object.assign(new Error(), { code: (error as Error).name });
  }
}

function existing(name: string): string {
  const content = read(name);
  if (content === null) throw Object.assign(new Error(), { code: 'ENOENT' });
  return content;
}

function write(name: string, content: string): void {
  if (name === PROFILE_FILE) remember({ profile: content });
  change((storage) => storage.setItem(name, content));
}

const remove = (name: string): void => change((storage) => storage.removeItem(name));

/** One item of localStorage for each file. The browser decides when they reach the flash memory. */
export const browserDisk: Disk = {
  list: (folder) =>
    Object.keys(readable() ?? {}).flatMap((name) =>
      name.startsWith(`${folder}/`) ? name.slice(folder.length + 1) : [],
    ),
  read,
  append: (name, content) => write(name, existing(name) + content),
  write,
  rename(name, newName) {
    write(newName, existing(name));
    remove(name);
  },
  remove,
  sync: (_name, done) => queueMicrotask(done),
  locate: (name) => t(`This browser’s copy of ${name}`, `此浏览器中的 ${name}`),
};
