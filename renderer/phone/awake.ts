import type NoSleep from 'nosleep.js';
import { useEffect, useState } from 'preact/hooks';
import { loadExtras } from './old-browsers';

/** Keeps the screen on while `isNeeded`. On plain HTTP that takes a playing video, which a browser starts only in a tap. */
export function useAwakeScreen(isNeeded: boolean): void {
  const [noSleep, setNoSleep] = useState<NoSleep | null>(null);
  useEffect(() => {
    if (!isNeeded) return;
    // A failure changes nothing: the next tap tries again.
    const keepOn = (): void => {
      const attempt = noSleep ? noSleep.enable() : loadExtras().then((extras) => setNoSleep(new extras.NoSleep()));
      attempt.catch(() => {});
    };
    keepOn();
    addEventListener('pointerup', keepOn);
    return () => {
      removeEventListener('pointerup', keepOn);
      noSleep?.disable();
    };
  }, [isNeeded, noSleep]);
}
