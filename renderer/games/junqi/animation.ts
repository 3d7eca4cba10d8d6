import { useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import type { AnimationProgress } from './paint';
import type { JunqiScene } from './scene';

const FIGHT_MS = 380;

const travelMs = (stations: number): number => Math.min(620, 110 + 45 * stations);
const clamped = (part: number): number => Math.min(1, Math.max(0, part));
const eased = (part: number): number => part * part * (3 - 2 * part);

/**
 * Animates each new move, re-rendering the component on every frame until the end. If the piece was `dropped` on its
 * station by dragging, only the fight is animated.
 */
export function useMoveAnimation({ ply, last }: JunqiScene, dropped: boolean): AnimationProgress {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const shown = useRef({ ply, since: -Infinity });
  const durationMs = travelMs(last?.route.length ?? 0);
  if (shown.current.ply !== ply) {
    const reducesMotion = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const animated = ply === shown.current.ply + 1 && !reducesMotion;
    const skippedMs = dropped ? durationMs : 0;
    shown.current = { ply, since: animated ? performance.now() - skippedMs : -Infinity };
  }
  const elapsed = performance.now() - shown.current.since;
  const progress = {
    travel: eased(clamped(elapsed / durationMs)),
    fight: last?.verdict ? clamped((elapsed - durationMs) / FIGHT_MS) : 1,
  };
  useLayoutEffect(() => {
    if (progress.travel === 1 && progress.fight === 1) return;
    const frame = requestAnimationFrame(() => redraw(undefined));
    return () => cancelAnimationFrame(frame);
  });
  return progress;
}
