import { bytesToHex } from '@noble/hashes/utils.js';

/** What the player was last doing in this tab, to be taken up again after a reload. */
export type Intent = 'join' | 'watch' | 'rest';

/** What a tab remembers by itself. It outlasts a reload, and the clearing or filling of the site's storage. */
export interface TabMemory {
  intent?: Intent;
  /** A copy of the profile, so that the player is still the same person. */
  profile?: string;
}

export const recall = (): TabMemory => history.state ?? {};

export function remember(changes: TabMemory): void {
  const isNews = Object.entries(changes).some(([key, value]) => recall()[key as keyof TabMemory] !== value);
  if (isNews) history.replaceState({ ...recall(), ...changes }, '');
}

const OWNER_KEY = 'tab';

/**
 * Tabs share their storage, so only the newest may run. Plain HTTP has no Web Locks, and a frozen tab hears no event,
 * so a tab asks before each thing that it does. With no storage, tabs share nothing and all may run.
 */
export class TabLock {
  private readonly id = bytesToHex(crypto.getRandomValues(new Uint8Array(8)));
  private isLost = false;

  constructor(private readonly lost: () => void) {
    try {
      localStorage.setItem(OWNER_KEY, this.id);
    } catch {
      // The disk reports a storage that is full or refused.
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
