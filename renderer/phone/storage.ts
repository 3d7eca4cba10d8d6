import { bytesToHex } from '@noble/hashes/utils.js';
import { PROFILE_FILE } from '../../shared/app/preferences';
import { parseJson } from '../../shared/base';
import { Intent, type TabMemory } from '../../shared/features/handset';
import type { Disk } from '../../shared/store/store';
import { t } from '../base/language';

/** Kept in the tab's history entry, which survives a reload and does not depend on the site's storage. */
interface TabState {
  /** An `Intent`, as JSON. */
  intent?: string;
  /** A copy of the profile, so that the player keeps their identity if the storage is cleared or full. */
  profile?: string;
}

const recall = (): TabState => history.state ?? {};

function remember(changes: TabState): void {
  const hasChanged = Object.entries(changes).some(([key, value]) => recall()[key as keyof TabState] !== value);
  if (hasChanged) history.replaceState({ ...recall(), ...changes }, '');
}

let isLeaving = false;

export const tabMemory: TabMemory = {
  recall: () => parseJson(Intent, recall().intent),
  remember: (intent) => isLeaving || remember({ intent: JSON.stringify(intent) }),
};

/** Loads the page as a new tab would. */
export function startAfresh(): void {
  isLeaving = true;
  history.replaceState({ profile: recall().profile }, '');
  location.reload();
}

const OWNER_KEY = 'tab';

/**
 * Tabs share their storage, so only the newest may run. Plain HTTP has no Web Locks, and a frozen tab gets no events,
 * so a tab checks `isHeld` before each action. Without storage, tabs share nothing and all may run.
 */
export class TabLock {
  private readonly id = bytesToHex(crypto.getRandomValues(new Uint8Array(8)));
  private isLost = false;

  constructor(private readonly lost: () => void) {
    try {
      localStorage.setItem(OWNER_KEY, this.id);
    } catch {
      // `browserDisk` reports full or refused storage when it next writes.
    }
    addEventListener('storage', this.isHeld);
  }

  readonly isHeld = (): boolean => {
    const isTaken = !this.isLost && this.owner() !== this.id;
    if (isTaken) {
      this.isLost = true;
      this.lost();
    }
    return !this.isLost;
  };

  private owner(): string {
    try {
      return localStorage.getItem(OWNER_KEY) ?? this.id;
    } catch {
      return this.id;
    }
  }
}

/** If the browser refuses storage, even reading `localStorage` throws. The disk is then empty, and writes fail. */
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

/** Rethrows a failure with its name as `code`, which `causeOf` reads. A DOMException's own `code` is only a number. */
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

/** One item of localStorage for each file. `sync` does nothing, as a page cannot make the browser flush them. */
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
