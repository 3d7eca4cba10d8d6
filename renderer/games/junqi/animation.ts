import { useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import type { Motion } from './paint';
import type { Scene } from './scene';

const CLASH_MS = 380;

const travelMs = (stations: number): number => Math.min(620, 110 + 45 * stations);
const clamped = (part: number): number => Math.min(1, Math.max(0, part));
const eased = (part: number): number => part * part * (3 - 2 * part);

/**
 * Animates each new move, drawing the component on every frame until it has ended. A piece that was `dropped` on its
 * station has made its journey already.
 */
export function useMotion({ ply, last }: Scene, dropped: boolean): Motion {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const shown = useRef({ ply, since: -Infinity });
  const journey = travelMs(last?.route.length ?? 0);
  if (shown.current.ply !== ply) {
    const animated = ply === shown.current.ply + 1 && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    shown.current = { ply, since: animated ? performance.now() - (dropped ? journey : 0) : -Infinity };
  }
  const elapsed = performance.now() - shown.current.since;
  const motion = {
    travel: eased(clamped(elapsed / journey)),
    clash: last?.verdict ? clamped((elapsed - journey) / CLASH_MS) : 1,
  };
  useLayoutEffect(() => {
    if (motion.travel === 1 && motion.clash === 1) return;
    const frame = requestAnimationFrame(() => redraw(undefined));
    return () => cancelAnimationFrame(frame);
  });
  return motion;
}
