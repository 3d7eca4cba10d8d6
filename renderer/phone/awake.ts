import NoSleep from 'nosleep.js';
import { useEffect } from 'preact/hooks';

const noSleep = new NoSleep();

/** Keeps the screen on while `isNeeded`. On plain HTTP that takes a playing video, which a browser starts only in a tap. */
export function useAwakeScreen(isNeeded: boolean): void {
  useEffect(() => {
    if (!isNeeded) return;
    // A refusal changes nothing: the next tap tries again.
    const keepOn = (): void => void noSleep.enable().catch(() => {});
    keepOn();
    addEventListener('pointerup', keepOn);
    return () => {
      removeEventListener('pointerup', keepOn);
      noSleep.disable();
    };
  }, [isNeeded]);
}
